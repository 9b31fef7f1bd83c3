"""Score a tagger's hits against gold hits, with confidence intervals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from conll2011 import significance
from conll2011.document import Document
from conll2011.significance.inference import ALPHA
from conll2011.support.seed import DEFAULT_SEED
from j2n import gold
from j2n.tagger import Hit, Reading, Tagger
from j2n.tagging import run_tagger


class Outcome(NamedTuple):
    """A word that the tagger or the gold labels call a nominal adjective."""

    document_id: str
    words: tuple[str, ...]
    """Of the word's sentence."""
    expected: Hit | None
    predicted: Hit | None

    @property
    def hit(self) -> Hit:
        """Return either hit, for its position."""
        hit = self.expected or self.predicted
        assert hit is not None
        return hit

    @property
    def error(self) -> str | None:
        if self.predicted is None:
            return "missed"
        if self.expected is None:
            return "false alarm"
        if self.expected.reading not in (None, self.predicted.reading):
            return f"{self.expected.reading} read as {self.predicted.reading}"
        if self.expected.number and self.predicted.number not in (None, self.expected.number):
            return f"{self.expected.number} read as {self.predicted.number}"
        return None


class Score(NamedTuple):
    """A proportion from 0 to 1, with its 95% interval. All three are None where `total` is 0."""

    measure: str
    value: float | None
    low: float | None
    high: float | None
    total: int
    """The number of words in the denominator."""


def label_by_gold_rule(documents: Iterable[Document]) -> Iterator[tuple[Document, list[Hit]]]:
    """Yield each document of a treebank with its nominal adjectives."""
    for document in documents:
        hits = [
            Hit(index, token)
            for index, sentence in enumerate(document.sentences)
            for token in gold.nominal_adjectives(sentence)
        ]
        yield document, hits


def collect_outcomes(
    tagger: Tagger, labelled_documents: Iterable[tuple[Document, Sequence[Hit]]]
) -> list[Outcome]:
    """Run the tagger on each document, and pair its hits with the gold ones."""
    outcomes = []
    for document, hits in labelled_documents:
        expected = {hit[:2]: hit for hit in hits}
        predicted = {hit[:2]: hit for hit in run_tagger(tagger, document.sentences)}
        outcomes += [
            Outcome(
                document.id,
                document.sentences[position[0]].words,
                expected.get(position),
                predicted.get(position),
            )
            for position in sorted(expected | predicted)
        ]
    return outcomes


def compute_detection_scores(outcomes: Sequence[Outcome], *, seed: int = DEFAULT_SEED) -> list[Score]:
    """Return precision, recall and F1."""

    def is_correct(outcome: Outcome) -> bool:
        return bool(outcome.expected and outcome.predicted)

    predicted = [outcome for outcome in outcomes if outcome.predicted]
    expected = [outcome for outcome in outcomes if outcome.expected]
    # F1 is the proportion of correct outcomes in the concatenation of both lists.
    return [
        compute_proportion("precision", predicted, is_correct, seed),
        compute_proportion("recall", expected, is_correct, seed),
        compute_proportion("F1", predicted + expected, is_correct, seed)._replace(total=len(outcomes)),
    ]


def compute_reading_scores(
    outcomes: Sequence[Outcome], *, include_number: bool = True, seed: int = DEFAULT_SEED
) -> list[Score]:
    """Return, for each gold reading, recall and the accuracy of reading and number on detected words."""
    scores = []
    for reading in (*Reading, None):
        name = reading or "all"
        expected = [
            outcome
            for outcome in outcomes
            if outcome.expected and reading in (None, outcome.expected.reading)
        ]
        predicted = [outcome for outcome in expected if outcome.predicted]
        scores += [
            compute_proportion(
                f"{name}: recall", expected, lambda outcome: outcome.predicted is not None, seed
            ),
            compute_proportion(f"{name}: reading right", predicted, _create_field_matcher("reading"), seed),
        ]
        if include_number:
            numbered = [outcome for outcome in predicted if outcome.predicted and outcome.predicted.number]
            measure = f"{name}: number right, where given"
            scores.append(compute_proportion(measure, numbered, _create_field_matcher("number"), seed))
    return scores


def _create_field_matcher(field: str) -> Callable[[Outcome], bool]:
    return lambda outcome: bool(getattr(outcome.expected, field) == getattr(outcome.predicted, field))


def compute_proportion(
    measure: str, outcomes: Sequence[Outcome], is_correct: Callable[[Outcome], bool], seed: int
) -> Score:
    """Resample whole sentences, since the outcomes in "the sick and wounded" are correlated."""
    if not outcomes:
        return Score(measure, None, None, None, 0)
    counts_by_sentence: dict[tuple[str, int], list[int]] = {}
    for outcome in outcomes:
        counts = counts_by_sentence.setdefault((outcome.document_id, outcome.hit.sentence), [0, 0])
        counts[0] += is_correct(outcome)
        counts[1] += 1
    value = sum(map(is_correct, outcomes)) / len(outcomes)
    if value in (0, 1):
        # Every resample would be the same, so this is the exact binomial (Clopper-Pearson) interval.
        bound = (ALPHA / 2) ** (1 / len(counts_by_sentence))
        low, high = (bound, 1.0) if value else (0.0, 1 - bound)
    else:
        low, high = significance.interval(list(counts_by_sentence.values()), significance.accuracy, seed=seed)
    return Score(measure, value, low, high, len(outcomes))
