"""Compare an HMM POS tagger with and without the JN tag (the J2N paper, section 5.1)."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from conll2011.document import Sentence
from j2n import registry
from j2n.gold import ADJECTIVE_TAGS
from j2n.sequence.hmm import Hmm
from j2n.sequence.jn_tag import JN
from j2n.studies import labels, plots, samples
from j2n.studies.measures import (
    WITH_JN,
    WITHOUT_JN,
    Measure,
    build_confusion_rows,
    build_prf_measures,
    build_score_rows,
    compute_scores,
    count_matches,
    describe_jn_effect,
    iter_method_notes,
)
from j2n.studies.tables import StudyReport, Table

FILE_NAMES = ("pos.csv", "pos-confusions.csv", "pos.svg")

_PAPER_ACCURACY = (94.83, 94.80)
_PAPER_PRECISION_RECALL_F1 = {
    "JJ": ([100.0], [74.0], [85.0]),
    "JJS": ([100.0], [100.0], [100.0]),
    JN: ([94.0], [52.0], [67.0]),
}

_ADJECTIVES = ADJECTIVE_TAGS | {JN}


class Outcome(NamedTuple):
    """One arm's prediction for one test word."""

    word: str
    gold: str
    predicted: str
    unknown: bool
    nominal: bool


Outcomes = Sequence[Sequence[Outcome]]


def run_pos_study(sample: samples.Sample, tagger: registry.TaggerSpec | None, seed: int) -> StudyReport:
    labelled = labels.label_corpus(sample.sentences, tagger)
    jn_sentences = [labelled.with_jn[index] for index in sample.test_indexes]
    without_jn = predict_folds(sample._replace(sentences=labelled.without_jn), jn_sentences)
    with_jn = predict_folds(sample._replace(sentences=labelled.with_jn), jn_sentences)
    scores = compute_scores(iter_measures(without_jn, with_jn), seed)

    notes = [
        describe_jn_effect(scores, "accuracy"),
        *labelled.notes,
        sample.description,
        "With JN there is one more distinction to make; merging JJ, JJS and JN gives both arms one task.",
        "As in the paper, JJ and JJS are scored on the nominal adjectives alone. Its figures are for WSJ.",
        *iter_method_notes(scores, seed),
    ]
    score_rows = build_score_rows(scores, "paper", labels=labelled.source)
    confusion_rows = [
        *build_confusion_rows(WITHOUT_JN, _iter_jn_outcomes(without_jn)),
        *build_confusion_rows(WITH_JN, _iter_jn_outcomes(with_jn)),
    ]
    confusion_title = "The tags given to nominal adjectives, and the words taken for one"
    tables = [
        Table("pos", "HMM tagging, in percent", score_rows, notes, digits=2),
        Table("pos-confusions", confusion_title, confusion_rows, private=True),
    ]
    return StudyReport(tables, {"pos.svg": plots.plot_deltas(scores)})


def predict_folds(sample: samples.Sample, jn_sentences: Sequence[Sentence]) -> Outcomes:
    """Train and test on each fold. `jn_sentences` has the tested sentences with their JN tags."""
    predictions = []
    for train, test in sample.iter_splits():
        model = Hmm(train)
        predictions += [(model.vocabulary, *pair) for pair in zip(test, model.tag(test), strict=True)]
    return [
        [
            Outcome(word, gold, predicted, word not in vocabulary, jn_tag == JN)
            for word, gold, predicted, jn_tag in zip(
                sentence.words, sentence.tags or (), tags, jn_sentence.tags or (), strict=True
            )
        ]
        for (vocabulary, sentence, tags), jn_sentence in zip(predictions, jn_sentences, strict=True)
    ]


def iter_measures(without_jn: Outcomes, with_jn: Outcomes) -> Iterator[Measure]:
    def count_correct(
        is_counted: Callable[[Outcome], bool] = lambda _: True,
        is_correct: Callable[[Outcome], bool] = lambda outcome: outcome.gold == outcome.predicted,
    ) -> dict[str, list[tuple[int, int]]]:
        return {
            arm: [
                (sum(map(is_correct, filter(is_counted, words))), sum(map(is_counted, words)))
                for words in outcomes
            ]
            for arm, outcomes in ((WITHOUT_JN, without_jn), (WITH_JN, with_jn))
        }

    yield Measure("accuracy", count_correct(), published=_PAPER_ACCURACY)
    yield Measure("accuracy, adjectives merged", count_correct(is_correct=_is_correct_if_merged))
    yield Measure("accuracy on unknown words", count_correct(lambda outcome: outcome.unknown))
    yield Measure("accuracy on nominal adjectives", count_correct(lambda outcome: outcome.nominal))
    nominal = [[outcome for outcome in words if outcome.nominal] for words in without_jn]
    for name, arm, outcomes in (
        ("JJ", WITHOUT_JN, nominal),
        ("JJS", WITHOUT_JN, nominal),
        (JN, WITH_JN, with_jn),
    ):
        counts = count_matches(
            ({token for token, outcome in enumerate(words) if outcome.gold == name} for words in outcomes),
            (
                {token for token, outcome in enumerate(words) if outcome.predicted == name}
                for words in outcomes
            ),
        )
        yield from build_prf_measures(f"{name} {{}}", {arm: counts}, _PAPER_PRECISION_RECALL_F1[name])


def _is_correct_if_merged(outcome: Outcome) -> bool:
    return outcome.gold == outcome.predicted or {outcome.gold, outcome.predicted} <= _ADJECTIVES


def _iter_jn_outcomes(outcomes: Outcomes) -> Iterator[tuple[str, str, str]]:
    for words in outcomes:
        for word, gold, predicted, _, nominal in words:
            if nominal or predicted == JN:
                yield word, gold, predicted
