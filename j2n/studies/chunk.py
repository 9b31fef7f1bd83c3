"""Compare a MaxEnt noun-phrase chunker with and without the JN tag (the J2N paper, section 5.2)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from conll2011.corpus.propbank import read_propbank
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.support.status import logger
from j2n import registry
from j2n.sequence import bio
from j2n.sequence.chunker import Chunker
from j2n.sequence.jn_tag import find_jn_tokens
from j2n.studies import labels, noun_phrases, plots, samples
from j2n.studies.measures import (
    WITH_JN,
    WITHOUT_JN,
    Measure,
    build_prf_measures,
    build_score_rows,
    compute_scores,
    count_matches,
    describe_jn_effect,
    iter_method_notes,
)
from j2n.studies.tables import StudyReport, Table

FILE_NAMES = ("chunk.csv", "chunk.svg")

_PAPER_ACCURACY = (97.49, 97.51)
_PAPER_PRECISION_RECALL_F1 = ((93.28, 93.27), (93.84, 93.82), (93.56, 93.55))

Labelling = Sequence[Sequence[str]]
"""A BIO label for each word of each sentence."""


def run_chunk_study(sample: samples.Sample, tagger: registry.TaggerSpec | None, seed: int) -> StudyReport:
    labelled = labels.label_corpus(sample.sentences, tagger)
    layers, chunks = zip(*map(derive_gold_chunks, sample.sentences), strict=True)
    arms = {
        arm: [replace(sentence, chunks=column) for sentence, column in zip(sentences, chunks, strict=True)]
        for arm, sentences in ((WITHOUT_JN, labelled.without_jn), (WITH_JN, labelled.with_jn))
    }
    predicted = {
        arm: _predict_folds(arm, sample._replace(sentences=sentences)) for arm, sentences in arms.items()
    }
    gold = [arms[WITH_JN][index] for index in sample.test_indexes]
    scores = compute_scores(iter_measures(gold, predicted), seed)

    origins = ", ".join(f"{layer} in {count:,} sentences" for layer, count in Counter(layers).items())
    notes = [describe_jn_effect(scores, "F1"), *labelled.notes]
    notes += [f"Noun phrases: from {origins}.", sample.description]
    if labelled.needs is None:
        notes.append("The chunker is given gold JN tags, which mark phrase ends: a gain is an upper bound.")
    notes += ["The paper's figures are for WSJ.", *iter_method_notes(scores, seed)]
    rows = build_score_rows(scores, "paper", labels=labelled.source)
    table = Table("chunk", "Noun-phrase chunking, in percent", rows, notes, digits=2)
    return StudyReport([table], {"chunk.svg": plots.plot_deltas(scores)})


def derive_gold_chunks(sentence: Sentence) -> tuple[str, tuple[str, ...]]:
    """Return the name of the sentence's best layer for noun phrases, and their BIO labels."""
    tags = sentence.tags or ()
    phrases: Iterable[bio.Phrase]
    if sentence.chunks:
        layer, phrases = "chunks", bio.decode_phrases(sentence.chunks)
    elif sentence.parse:
        layer, phrases = "trees", noun_phrases.from_tree(sentence.parse, tags)
    else:
        layer, phrases = "dependencies", noun_phrases.from_dependencies(sentence.dependencies or (), tags)
    return layer, bio.encode_labels(phrases, len(sentence))


def iter_measures(gold: Sequence[Sentence], predicted: Mapping[str, Labelling]) -> Iterator[Measure]:
    """Yield the study's measures. `gold` has the test sentences with JN tags and gold chunks."""
    gold_labels = [sentence.chunks or () for sentence in gold]
    all_tokens = [range(len(sentence)) for sentence in gold]
    jn_tokens = [find_jn_tokens(sentence) for sentence in gold]

    def count_correct(tokens: Sequence[Sequence[int]]) -> dict[str, list[tuple[int, int]]]:
        return {
            arm: [
                (sum(expected[token] == actual[token] for token in counted), len(counted))
                for expected, actual, counted in zip(gold_labels, predicted_labels, tokens, strict=True)
            ]
            for arm, predicted_labels in predicted.items()
        }

    def count_phrases(tokens: Sequence[Sequence[int]]) -> dict[str, list[tuple[int, int, int, int]]]:
        return {
            arm: count_matches(
                map(_find_phrases_containing, gold_labels, tokens),
                map(_find_phrases_containing, predicted_labels, tokens),
            )
            for arm, predicted_labels in predicted.items()
        }

    yield Measure("accuracy", count_correct(all_tokens), published=_PAPER_ACCURACY)
    yield from build_prf_measures("{}", count_phrases(all_tokens), _PAPER_PRECISION_RECALL_F1)
    in_phrases = [
        [token for first, last in jn_phrases for token in range(first, last + 1)]
        for jn_phrases in map(_find_phrases_containing, gold_labels, jn_tokens)
    ]
    yield Measure("accuracy, JN phrases", count_correct(in_phrases))
    yield from build_prf_measures("{}, JN phrases", count_phrases(jn_tokens))


def _find_phrases_containing(chunks: Sequence[str], tokens: Sequence[int]) -> set[bio.Phrase]:
    token_set = set(tokens)
    return {
        (first, last)
        for first, last in bio.decode_phrases(chunks)
        if not token_set.isdisjoint(range(first, last + 1))
    }


def _predict_folds(arm: str, sample: samples.Sample) -> Labelling:
    predicted: list[tuple[str, ...]] = []
    for fold, (train, test) in enumerate(sample.iter_splits(), 1):
        logger.info(
            "training the chunker %s on %d sentences (fold %d of %d)",
            arm,
            len(train),
            fold,
            len(sample.folds),
        )
        predicted += Chunker(train).predict_chunks(test)
    return predicted


def ensure_phrase_structure(documents: Sequence[Document], propbank: Path | None) -> Sequence[Document]:
    """Add the trees of `propbank`, or else require chunks, trees or dependencies in every sentence."""
    if propbank:
        joined = read_propbank(propbank, documents)
        for note in joined.notes:
            logger.info(note)
        return joined.documents
    for document in documents:
        if not all(s.chunks or s.parse or s.dependencies for s in samples.list_sentences([document])):
            problem = f"{document.id} has no chunks, trees or dependencies to give its noun phrases"
            raise UserError(f"{document.origin}: {problem}")
    return documents
