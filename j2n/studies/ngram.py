"""Train default, unigram, bigram and trigram taggers, each backing off to the one before, and score them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from conll2011.document import Sentence
from j2n.corpora import brown
from j2n.studies import samples
from j2n.studies.measures import (
    Measure,
    build_confusion_rows,
    build_score_rows,
    compute_scores,
    iter_method_notes,
)
from j2n.studies.tables import StudyReport, Table

FILE_NAMES = ("ngram.csv", "ngram-mistakes.csv")
TAGGERS = ("default", "unigram", "bigram", "trigram")

_LECTURE_ACCURACIES = (18.54, 95.24, 96.44, 96.64)
_MAX_CONFUSIONS = 10

Outcomes = list[list[tuple[str, str, str]]]
"""For each sentence, each word with its gold and its predicted tag."""


def run_ngram_study(sample: samples.Sample, seed: int, *, show_leak: bool) -> StudyReport:
    outcomes = predict_folds(sample.iter_splits())
    counts = {name: _count_correct(outcomes[name]) for name in TAGGERS}
    scores = compute_scores([Measure("accuracy", counts, published=_LECTURE_ACCURACIES)], seed)
    rows = build_score_rows(scores, "lecture")
    if show_leak:
        leaked = predict_folds((train + test, test) for train, test in sample.iter_splits())
        rows = [
            {**row, "trained_on_test": _compute_accuracy(leaked[name])}
            for row, name in zip(rows, TAGGERS, strict=True)
        ]

    notes = [
        sample.description,
        "The lecture's figures are for Brown, and come out only when the test tenth is also trained on.",
        *iter_method_notes(scores, seed),
    ]
    confusions = {
        name: build_confusion_rows(name, _iter_errors(outcomes[name]))[:_MAX_CONFUSIONS] for name in TAGGERS
    }
    confusion_table = Table(
        "ngram-mistakes",
        "The most frequent mistakes",
        [row for name in TAGGERS for row in confusions[name]],
        printed_rows=confusions["trigram"],
        private=True,
    )
    return StudyReport(
        [Table("ngram", "Back-off taggers, in percent", rows, notes, digits=2), confusion_table]
    )


def _iter_errors(outcomes: Outcomes) -> Iterator[tuple[str, str, str]]:
    return (
        (word, gold, predicted) for words in outcomes for word, gold, predicted in words if gold != predicted
    )


def predict_folds(splits: Iterable[tuple[Sequence[Sentence], Sequence[Sentence]]]) -> dict[str, Outcomes]:
    """Train nltk's taggers on each split's training sentences and tag its test sentences."""
    from nltk.tag import DefaultTagger, NgramTagger

    outcomes: dict[str, Outcomes] = {name: [] for name in TAGGERS}
    for train, test in splits:
        pairs = [list(zip(sentence.words, sentence.tags or (), strict=True)) for sentence in train]
        [(default_tag, _)] = Counter(tag for sentence in train for tag in sentence.tags or ()).most_common(1)
        tagger = DefaultTagger(default_tag)
        for order, name in enumerate(TAGGERS):
            if order:
                tagger = NgramTagger(order, pairs, backoff=tagger)
            outcomes[name] += [
                [
                    (word, gold, predicted)
                    for (word, predicted), gold in zip(
                        tagger.tag(sentence.words), sentence.tags or (), strict=True
                    )
                ]
                for sentence in test
            ]
    return outcomes


def read_brown_sample(files: Sequence[Path], fold_count: int | None, seed: int) -> samples.Sample:
    """Divide Brown into `fold_count` folds, or else into its first nine tenths and its last tenth."""
    documents = list(map(brown.read_brown_file, files))
    if fold_count:
        return samples.split_cross_validation(documents, fold_count, seed)
    sentences = samples.list_sentences(documents)
    train_count = round(0.9 * len(sentences))
    rule = "the first nine tenths of Brown and its last tenth"
    return samples.split_holdout(sentences[:train_count], sentences[train_count:], rule)


def _count_correct(outcomes: Outcomes) -> list[tuple[int, int]]:
    return [(sum(gold == predicted for _, gold, predicted in words), len(words)) for words in outcomes]


def _compute_accuracy(outcomes: Outcomes) -> float:
    correct, total = map(sum, zip(*_count_correct(outcomes), strict=True))
    return float(100 * correct / total)
