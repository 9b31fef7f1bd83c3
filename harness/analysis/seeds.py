"""Summarise the spread of scores over arms that differ only in their seed."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.scoring.link_counts import TARGET_CLASS
from harness.scoring.options import PRIMARY_METRIC


class SeedSpread(NamedTuple):
    """The deltas of one seed group on one score, each against its arm's baseline."""

    group: str
    score: str
    """`conll`, or `target` for the F1 of target links."""
    seeds: int
    mean_delta_f1: float
    standard_deviation: float | None
    """Sample standard deviation; None for a single seed."""
    min_delta_f1: float
    max_delta_f1: float


@cache_analysis
def compute_seed_spreads(comparison: AnalyzedComparison) -> list[SeedSpread]:
    groups: dict[str, list[str]] = defaultdict(list)
    for arm in comparison.arms[1:]:
        if arm.seed_group is not None:
            groups[arm.seed_group].append(arm.name)
    if not groups:
        return []
    tests = {PRIMARY_METRIC: comparison.scoreboard.tests, TARGET_CLASS: comparison.link_scoreboard.tests}
    return [
        _summarize_deltas(group, score, [tests[score][name].delta for name in arm_names])
        for group, arm_names in groups.items()
        for score in tests
        if tests[score]
    ]


def _summarize_deltas(group: str, score: str, deltas: Sequence[float]) -> SeedSpread:
    deviation = stdev(deltas) if len(deltas) > 1 else None
    return SeedSpread(group, score, len(deltas), fmean(deltas), deviation, min(deltas), max(deltas))
