"""Score a tagger on the natural set. Only the sampled candidates count, since no other word has a label."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from j2n.evaluation.scores import (
    Outcome,
    Score,
    compute_detection_scores,
    compute_proportion,
    compute_reading_scores,
)
from j2n.natural.labels import LocatedCandidate
from j2n.tagger import Hit, Reading, Tagger
from j2n.tagging import run_tagger

_CONFIDENCE_BOUNDS = (0.0, 0.8, 0.95, 1.0)


def score_natural_set(
    tagger: Tagger, candidates: Sequence[LocatedCandidate], seed: int
) -> tuple[list[Outcome], list[Score]]:
    all_outcomes = _collect_natural_outcomes(tagger, candidates)
    pairs = [(row, outcome) for row, outcome in zip(candidates, all_outcomes, strict=True) if outcome]
    outcomes = [outcome for _, outcome in pairs]
    people = [
        outcome for outcome in outcomes if outcome.expected and outcome.expected.reading is Reading.PEOPLE
    ]
    scores = [
        *compute_detection_scores(outcomes, seed=seed),
        compute_proportion("people: found and read as such", people, lambda outcome: not outcome.error, seed),
        # The natural set has no labels for grammatical number.
        *compute_reading_scores(outcomes, include_number=False, seed=seed),
    ]
    for collection in dict.fromkeys(row.collection for row in candidates):
        subset = [outcome for row, outcome in pairs if row.collection == collection]
        scores.append(compute_detection_scores(subset, seed=seed)[-1]._replace(measure=f"{collection}: F1"))
    return outcomes, scores + _compute_calibration_scores(outcomes, seed)


def _collect_natural_outcomes(tagger: Tagger, candidates: Sequence[LocatedCandidate]) -> list[Outcome | None]:
    """Return an outcome for each candidate, or None if neither its label nor the tagger marks it."""
    if tagger.needs - {Layer.POS}:
        raise UserError("the natural set suits only taggers that need words or POS tags")
    unique_words = dict.fromkeys(row.sentence.words for row in candidates)
    sentence_indexes = {words: index for index, words in enumerate(unique_words)}
    sentences = [Sentence(words) for words in sentence_indexes]
    if tagger.needs:
        from corenlp.server import Server
        from j2n.text.annotation import add_tags

        with Server() as server:
            sentences = add_tags(server, sentences)
    hits = {hit[:2]: hit for hit in run_tagger(tagger, sentences)}
    outcomes = []
    for row in candidates:
        index = sentence_indexes[row.sentence.words]
        expected = (
            Hit(row.sentence_index, row.token, row.candidate.reading) if row.candidate.reading else None
        )
        hit = hits.get((index, row.token))
        predicted = hit._replace(sentence=row.sentence_index) if hit else None
        outcome = Outcome(row.candidate.file, row.sentence.words, expected, predicted)
        outcomes.append(outcome if expected or predicted else None)
    return outcomes


def _compute_calibration_scores(outcomes: Sequence[Outcome], seed: int) -> list[Score]:
    """Return the precision of the hits in each range of confidence."""
    scores = []
    for low, high in pairwise(_CONFIDENCE_BOUNDS):
        hits = [
            (row, row.predicted)
            for row in outcomes
            if row.predicted and low < row.predicted.confidence <= high
        ]
        if hits:
            measure = (
                f"precision at confidence {low}-{high}, mean {mean(hit.confidence for _, hit in hits):.3f}"
            )
            scores.append(
                compute_proportion(measure, [row for row, _ in hits], lambda row: bool(row.expected), seed)
            )
    return scores
