"""Scores with intervals, and paired tests between the arms of a study, as rows of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from conll2011.significance import paired as significance
from conll2011.significance.inference import ALPHA, MIN_CHANGED_FOR_INTERVAL, MIN_CHANGED_FOR_TEST, PairedTest
from conll2011.significance.resampling import Array
from conll2011.support.tables import CellValue
from j2n.studies.tables import Row

WITHOUT_JN, WITH_JN = "without JN", "with JN"

_MAX_EXAMPLE_WORDS = 3


class Measure(NamedTuple):
    name: str
    counts: Mapping[str, ArrayLike]
    """For each arm, a row of counts for each sentence. Each arm is tested against the one before it."""
    statistic: significance.Statistic = significance.accuracy
    published: Sequence[float] = ()
    """The published value for each arm."""


class Score(NamedTuple):
    """One arm's value of a measure, in percent."""

    measure: str
    arm: str
    out_of: int
    value: float | None
    """None if `out_of` is 0."""
    interval: tuple[float, float] | None
    test: PairedTest | None
    published: float | None


def count_matches(
    gold: Iterable[Set[object]], predicted: Iterable[Set[object]]
) -> list[tuple[int, int, int, int]]:
    """Return each sentence's counts for precision, recall and F1."""
    return [
        (
            len(gold_items & predicted_items),
            len(gold_items),
            len(gold_items & predicted_items),
            len(predicted_items),
        )
        for gold_items, predicted_items in zip(gold, predicted, strict=True)
    ]


def build_prf_measures(
    name: str, counts: Mapping[str, ArrayLike], published: Sequence[Sequence[float]] = ((), (), ())
) -> list[Measure]:
    """Build precision, recall and F1 from `count_matches` counts. `name` is a template with `{}`."""
    statistics = {"precision": significance.precision, "recall": significance.recall, "F1": significance.f1}
    return [
        Measure(name.format(word), counts, statistic, published_values)
        for (word, statistic), published_values in zip(statistics.items(), published, strict=True)
    ]


def compute_scores(measures: Iterable[Measure], seed: int) -> list[Score]:
    return [score for measure in measures for score in _iter_arm_scores(measure, seed)]


def _iter_arm_scores(measure: Measure, seed: int) -> Iterator[Score]:
    def compute_percent(summed: Array) -> Array:
        return 100 * measure.statistic(summed)

    previous = None
    for index, (arm, rows) in enumerate(measure.counts.items()):
        counts = np.asarray(rows, dtype=np.float64)
        summed = counts.sum(axis=0)
        out_of = int(summed[3 if measure.statistic is significance.precision else 1])
        published = measure.published[index] if measure.published else None
        if not out_of:
            yield Score(measure.name, arm, 0, None, None, None, published)
            previous = None
            continue
        test = (
            None
            if previous is None
            else significance.paired_test(previous, counts, compute_percent, seed=seed)
        )
        trials = counts[counts.any(axis=1)]
        interval = (
            significance.interval(trials, compute_percent, seed=seed)
            if out_of >= MIN_CHANGED_FOR_INTERVAL
            else None
        )
        yield Score(measure.name, arm, out_of, float(compute_percent(summed)), interval, test, published)
        previous = counts


def build_score_rows(scores: Iterable[Score], source: str, **constants: CellValue) -> list[Row]:
    """Return one table row per score. `source` names the column of published values."""
    rows: list[Row] = []
    for measure, arm, out_of, value, interval, test, published in scores:
        low, high = interval or (None, None)
        row: dict[str, CellValue] = {"measure": measure, "arm": arm, "out_of": out_of, "score": value}
        row |= {"score_low": low, "score_high": high, source: published}
        for field in ("delta", "ci_low", "ci_high", "p_value", "changed"):
            row[field] = getattr(test, field) if test else None
        rows.append({**row, **constants})
    return rows


def iter_resampling_notes(unit: str, seed: int) -> Iterator[str]:
    yield f"Intervals are 95% bootstraps over {unit} (seed {seed}); p comes from paired randomisation."
    yield "delta, ci_low, ci_high and p compare an arm with the one above. p is not corrected for other rows."


def iter_method_notes(scores: Sequence[Score], seed: int) -> Iterator[str]:
    yield from iter_resampling_notes("sentences", seed)
    if any(score.interval is None for score in scores):
        yield f"A score out of fewer than {MIN_CHANGED_FOR_INTERVAL} gets no interval, and means little."
    if any(score.test and not score.test.interval_reliable for score in scores):
        yield (
            f"A delta's interval is unreliable where fewer than {MIN_CHANGED_FOR_INTERVAL} sentences changed."
        )


def describe_jn_effect(scores: Iterable[Score], measure: str) -> str:
    """Summarise the paired test of `measure` in one sentence."""
    test = next((score.test for score in scores if score.measure == measure and score.test), None)
    if test is None or not test.testable:
        return (
            f"The JN tag changes {measure} in fewer than {MIN_CHANGED_FOR_TEST} sentences: too few to test."
        )
    details = f"{test.delta:+z.3f} points, p = {test.p_value:.4f}"
    if test.p_value >= ALPHA:
        return f"The JN tag makes no significant difference to {measure} ({details})."
    return f"The JN tag {'raises' if test.delta > 0 else 'lowers'} {measure} ({details})."


def build_confusion_rows(arm: str, outcomes: Iterable[tuple[str, str, str]]) -> list[Row]:
    """Count (word, gold tag, predicted tag) by tag pair, in descending order, with example words."""
    words: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, gold, predicted in outcomes:
        words[gold, predicted][word.lower()] += 1
    return [
        {
            "arm": arm,
            "gold": gold,
            "predicted": predicted,
            "count": counts.total(),
            "words": ", ".join(
                f"{word} ({n})" for word, n in counts.most_common(_MAX_EXAMPLE_WORDS) if n > 1
            ),
        }
        for (gold, predicted), counts in sorted(words.items(), key=lambda item: (-item[1].total(), item[0]))
    ]
