"""Paired tests and intervals for any score that is a function of additive counts.

Counts are arrays [units, k], where a unit is the independently sampled item: a source document for
coreference, a sentence for tagging. A statistic maps summed counts [..., k] to scores [...]. Each resample
sums the counts and then applies the statistic, as the corpus score does.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from conll2011.metrics import Counts, divide_or_zero, get_component_metrics, score
from conll2011.significance.inference import MAX_EXACT_TEST_UNITS, RESAMPLE_COUNT, PairedTest
from conll2011.significance.resampling import Array, draw_bootstrap_sums, draw_swap_sums, enumerate_swap_sums
from conll2011.support.seed import DEFAULT_SEED

Statistic = Callable[[Array], Array]

_RELATIVE_TOLERANCE = 1e-12
"""Numbers within this relative distance differ only by floating-point summation order."""


class Pair(NamedTuple):
    """Two systems' counts on the same units, and the score on which to compare them."""

    baseline: ArrayLike
    system: ArrayLike
    statistic: Statistic


def unstack_counts(summed: Array) -> Counts:
    """Return an array [..., 4] as `Counts` whose fields are arrays [...]."""
    return Counts(*np.moveaxis(summed, -1, 0))


def f1(summed: Array) -> Array:
    """Return F1 in [0, 1] of counts in the order of `Counts`: correct, gold, correct, predicted."""
    return np.asarray(unstack_counts(summed).f1)


def precision(summed: Array) -> Array:
    """Return the precision in [0, 1] of counts in the order of `Counts`."""
    return np.asarray(unstack_counts(summed).precision)


def recall(summed: Array) -> Array:
    """Return the recall in [0, 1] of counts in the order of `Counts`."""
    return np.asarray(unstack_counts(summed).recall)


def coreference_f1(metric: str) -> Statistic:
    """Return the statistic that maps the concatenated counts of `metric`'s components to F1 in [0, 100]."""
    parts = get_component_metrics([metric])

    def compute_f1(summed: Array) -> Array:
        counts = map(unstack_counts, np.split(summed, len(parts), axis=-1))
        return np.asarray(100 * score(metric, dict(zip(parts, counts, strict=True))))

    return compute_f1


def accuracy(summed: Array) -> Array:
    """Return the ratio in [0, 1] of counts (correct, total)."""
    correct, total = np.moveaxis(summed, -1, 0)
    return np.asarray(divide_or_zero(correct, total))


def paired_test(
    baseline: ArrayLike, system: ArrayLike, statistic: Statistic, *, seed: int = DEFAULT_SEED
) -> PairedTest:
    """Compare two systems: a two-sided randomisation test, and a 95% percentile-bootstrap interval."""
    return paired_tests([Pair(baseline, system, statistic)], seed=seed)[0]


def paired_tests(pairs: Sequence[Pair], *, seed: int = DEFAULT_SEED) -> list[PairedTest]:
    """Run `paired_test` on several pairs with the same units, drawing the resamples once."""
    resampled_deltas = draw_bootstrap_deltas(pairs, seed)
    return [complete_test(pair, deltas, seed) for pair, deltas in zip(pairs, resampled_deltas, strict=True)]


def draw_bootstrap_deltas(pairs: Sequence[Pair], seed: int) -> list[Array]:
    """Return each pair's delta in every paired bootstrap resample of the units."""
    tables = [to_paired_tables(pair.baseline, pair.system) for pair in pairs]
    resampled_sums = draw_bootstrap_sums([np.hstack([old, new - old]) for old, new in tables], seed)
    deltas = []
    for pair, sums in zip(pairs, resampled_sums, strict=True):
        baseline_sums, change_sums = np.hsplit(sums, 2)
        deltas.append(pair.statistic(baseline_sums + change_sums) - pair.statistic(baseline_sums))
    return deltas


def complete_test(pair: Pair, resampled_deltas: Array, seed: int) -> PairedTest:
    """Run the randomisation test of `pair`, and take the interval from `resampled_deltas`."""
    baseline, system = to_paired_tables(pair.baseline, pair.system)
    statistic = pair.statistic
    before, after = float(statistic(baseline.sum(axis=0))), float(statistic(system.sum(axis=0)))
    tolerance = _RELATIVE_TOLERANCE * max(abs(before), abs(after))
    low, high = _compute_percentile_interval(resampled_deltas)
    gains = effects(baseline, system, statistic)
    wins, losses = int((gains > tolerance).sum()), int((gains < -tolerance).sum())
    return PairedTest(
        delta=after - before,
        ci_low=low,
        ci_high=high,
        p_value=_compute_p_value(baseline, system, statistic, abs(after - before) - tolerance, seed),
        changed=int((baseline != system).any(axis=1).sum()),
        wins=wins,
        ties=len(baseline) - wins - losses,
        losses=losses,
    )


def interval(counts: ArrayLike, statistic: Statistic, *, seed: int = DEFAULT_SEED) -> tuple[float, float]:
    """Return the 95% percentile-bootstrap interval of one system's score."""
    (sums,) = draw_bootstrap_sums([_to_table(counts)], seed)
    return _compute_percentile_interval(statistic(sums))


def effects(baseline: ArrayLike, system: ArrayLike, statistic: Statistic) -> Array:
    """Return the effect of each unit's change on the corpus score.

    It is the mean of the gain from making that change alone and the loss from undoing it alone. A unit's
    own score would mislead: MUC is 0 on a document without links, whatever the response.
    """
    old, new = to_paired_tables(baseline, system)
    before, after, change = old.sum(axis=0), new.sum(axis=0), new - old
    gain_alone = statistic(before + change) - statistic(before)
    loss_alone = statistic(after) - statistic(after - change)
    return np.where(change.any(axis=1), (gain_alone + loss_alone) / 2, 0.0)


def _to_table(counts: ArrayLike) -> Array:
    table = np.ascontiguousarray(counts, dtype=np.float64)
    if table.ndim != 2 or not table.size or not np.isfinite(table).all():
        raise ValueError(f"counts must be finite numbers with one row for each unit, got shape {table.shape}")
    return table


def to_paired_tables(baseline: ArrayLike, system: ArrayLike) -> tuple[Array, Array]:
    """Return both as tables of one shape, with counts that differ only by rounding made equal."""
    old, new = _to_table(baseline), _to_table(system)
    if old.shape != new.shape:
        raise ValueError(f"paired counts must have one shape, got {old.shape} and {new.shape}")
    return old, np.where(np.abs(new - old) <= _RELATIVE_TOLERANCE * np.abs(old), old, new)


def _compute_p_value(
    baseline: Array, system: Array, statistic: Statistic, observed: float, seed: int
) -> float:
    """Return the share of swaps of units between the systems whose absolute delta is at least `observed`."""
    change = system - baseline
    # Swapping an unchanged unit has no effect.
    change = change[change.any(axis=1)]
    if len(change) < 2:
        return 1.0
    exact = len(change) <= MAX_EXACT_TEST_UNITS
    swap_sums = enumerate_swap_sums(change) if exact else draw_swap_sums(change, seed)
    deltas = statistic(system.sum(axis=0) - swap_sums) - statistic(baseline.sum(axis=0) + swap_sums)
    extreme_count = int((np.abs(deltas) >= observed).sum())
    return extreme_count / len(swap_sums) if exact else (extreme_count + 1) / (RESAMPLE_COUNT + 1)


def _compute_percentile_interval(scores: Array) -> tuple[float, float]:
    """Return the 2.5th and 97.5th percentiles. `np.percentile` would trigger a slow import."""
    low, high = np.interp([0.025, 0.975], np.linspace(0, 1, len(scores)), np.sort(scores))
    return float(low), float(high)
