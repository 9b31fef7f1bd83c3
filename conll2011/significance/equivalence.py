"""Confidence bounds on an effect, and an equivalence test, that hold when few or no units change.

A bootstrap draws only the changes that it observed, so its interval has width 0 when no unit changed. Here
each resample weights the n observed units and one hypothetical unit, which has the largest admissible effect,
by a flat Dirichlet distribution. If all changes have that size, the result is the Clopper-Pearson bound; if
many units change, it approaches the bootstrap's. No finite bound exists without a limit on one unit's effect.
"""

import numpy as np

from conll2011.significance.inference import ALPHA, RESAMPLE_COUNT, EffectBound
from conll2011.significance.paired import Pair, effects, to_paired_tables
from conll2011.significance.resampling import Array, draw_exponential_sums
from conll2011.support.seed import DEFAULT_SEED

_CRITICAL_RANK = int(ALPHA * RESAMPLE_COUNT)


def compute_effect_bound(
    pair: Pair, min_unit_limit: float, max_unit_limit: float, *, margin: float, seed: int = DEFAULT_SEED
) -> EffectBound:
    """Bound the effect of `pair.system`, and test it against `margin` with two one-sided tests.

    The bounds assume that no unit changes the corpus score by more than `min_unit_limit` or the largest
    observed effect, whichever is larger. `max_unit_limit` is the most that a unit can change it at all.
    """
    baseline, system = to_paired_tables(pair.baseline, pair.system)
    unit_effects = effects(baseline, system, pair.statistic)
    unit_limit = max(min_unit_limit, float(np.abs(unit_effects).max()))
    deltas, extra_weights = _draw_weighted_deltas(baseline, system, pair, seed)

    def draw_bounds(limit: float) -> tuple[Array, Array]:
        observed, hypothetical = (1 - extra_weights) * deltas, extra_weights * len(baseline) * limit
        return np.sort(observed - hypothetical), np.sort(observed + hypothetical)

    lows, highs = draw_bounds(unit_limit)
    worst_lows, worst_highs = draw_bounds(max(unit_limit, max_unit_limit))
    exceeding_count = max(int((lows <= -margin).sum()), int((highs >= margin).sum()))
    # With this rank, p_value < ALPHA exactly if both bounds are inside the margin.
    rank = _CRITICAL_RANK - 1
    return EffectBound(
        low=float(lows[rank]),
        high=float(highs[-1 - rank]),
        p_value=max(exceeding_count, 1) / RESAMPLE_COUNT,
        unit_limit=unit_limit,
        worst_case=float(max(-worst_lows[rank], worst_highs[-1 - rank])),
        standard_error=float(np.sqrt((unit_effects**2).sum())),
    )


def _draw_weighted_deltas(baseline: Array, system: Array, pair: Pair, seed: int) -> tuple[Array, Array]:
    """Return for each resample the delta of the weighted units, and the weight of the hypothetical unit."""
    unit_count = len(baseline)
    generator = np.random.default_rng(seed)
    sums = draw_exponential_sums(
        np.hstack([baseline, system - baseline, np.ones((unit_count, 1))]), generator
    )
    total_weights = sums[:, -1]
    baseline_sums, change_sums = np.hsplit(sums[:, :-1] * (unit_count / total_weights)[:, None], 2)
    deltas = pair.statistic(baseline_sums + change_sums) - pair.statistic(baseline_sums)
    extra_weights = generator.standard_exponential(RESAMPLE_COUNT)
    return deltas, extra_weights / (extra_weights + total_weights)
