"""Collect each arm's verdicts with the numbers behind them: bound, ceiling and required corpus size."""

from typing import NamedTuple

from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.scoring.link_counts import TARGET_CLASS
from harness.scoring.options import PRIMARY_METRIC
from harness.scoring.verdicts import BaseScoreboard


class Conclusion(NamedTuple):
    """One arm against its baseline on one score: a row of verdicts.csv."""

    arm: str
    baseline: str
    score: str
    """`conll`, or `target` for the F1 of target links."""
    finding: str
    delta_f1: float
    p_adjusted: float
    bound: float
    """95% upper confidence bound on the absolute effect."""
    document_limit: float
    """The assumption of `bound`: no source document moves the corpus score by more than this."""
    worst_case_bound: float
    """The bound without that assumption."""
    margin: float | None
    p_equivalence: float | None
    ceiling: float | None
    documents_for_detection: int | None
    tokens_for_detection: int | None
    documents_for_equivalence: int | None
    tokens_for_equivalence: int | None
    verdict: str


@cache_analysis
def compute_conclusions(comparison: AnalyzedComparison) -> list[Conclusion]:
    scoreboard, links = comparison.scoreboard, comparison.link_scoreboard
    conclusions = []
    for arm in scoreboard.tests:
        conclusions.append(_build_conclusion(scoreboard, arm, PRIMARY_METRIC, scoreboard.get_ceiling(arm)))
        if links.has_targets:
            conclusions.append(_build_conclusion(links, arm, TARGET_CLASS, None))
    return conclusions


def _build_conclusion(scoreboard: BaseScoreboard, arm: str, score: str, ceiling: float | None) -> Conclusion:
    bound = scoreboard.bounds[arm]
    sizes = {size.goal: (size.documents, size.tokens) for size in scoreboard.estimate_required_text(arm)}
    detection, equivalence = (sizes.get(goal, (None, None)) for goal in ("detection", "equivalence"))
    return Conclusion(
        arm=arm,
        baseline=scoreboard.baselines[arm],
        score=score,
        finding=str(scoreboard.get_finding(arm)),
        delta_f1=scoreboard.tests[arm].delta,
        p_adjusted=scoreboard.p_adjusted[arm],
        bound=bound.magnitude,
        document_limit=bound.unit_limit,
        worst_case_bound=bound.worst_case,
        margin=scoreboard.margin,
        p_equivalence=None if scoreboard.margin is None else bound.p_value,
        ceiling=ceiling,
        documents_for_detection=detection[0],
        tokens_for_detection=detection[1],
        documents_for_equivalence=equivalence[0],
        tokens_for_equivalence=equivalence[1],
        verdict=scoreboard.verdict(arm),
    )
