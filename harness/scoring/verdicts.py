"""Turn the tests of a family of arms into findings and verdicts, for any score."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import ceil, inf
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from conll2011.significance.inference import ALPHA, EffectBound, PairedTest, holm
from harness.scoring.options import ScoringOptions

if TYPE_CHECKING:
    from conll2011.significance.paired import Pair
    from conll2011.significance.resampling import Array

_MAX_SCORE = 100.0


class Finding(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    EQUIVALENT = "equivalent"
    NOT_SIGNIFICANT = "not significant"
    UNDERPOWERED = "too few changes for the correction"
    UNTESTABLE = "too few changes"


_VERDICT_TEMPLATES = {
    Finding.BETTER: "significantly better than {baseline} ({evidence})",
    Finding.WORSE: "significantly worse than {baseline} ({evidence})",
    Finding.EQUIVALENT: "equivalent to {baseline} at the margin of {margin:g}",
    Finding.NOT_SIGNIFICANT: "no significant difference from {baseline} ({evidence})",
    Finding.UNDERPOWERED: (
        "not significant, but so few changed documents could not pass the correction ({evidence})"
    ),
    Finding.UNTESTABLE: "too few changed documents to test",
}


class RequiredText(NamedTuple):
    """The approximate corpus size at which a test reaches 80% power, if the observed delta is exact."""

    goal: str
    """`detection` or `equivalence`."""
    documents: int
    tokens: int


@dataclass(frozen=True)
class BaseScoreboard(ABC):
    """The documents and arms of a scoreboard. A subclass adds the counts and the tests of one score."""

    score_name: ClassVar[str]

    documents: tuple[str, ...]
    """The id of each document."""
    sources: tuple[str, ...]
    """The name of each document's source. The parts of one source are one unit in the tests."""
    token_counts: tuple[int, ...]
    options: ScoringOptions
    """With the key's defaults resolved."""
    baselines: Mapping[str, str]
    """For each tested arm, the arm that it is tested against."""

    @property
    @abstractmethod
    def arms(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def tests(self) -> Mapping[str, PairedTest]:
        """The paired test of each tested arm, on the score of the verdicts."""

    @abstractmethod
    def build_pair(self, arm: str) -> "Pair":
        """Return the counts of `arm` and of its baseline by source document, with their statistic."""

    @abstractmethod
    def get_unit_limits(self, arm: str) -> tuple[float, float]:
        """Return the smallest limit on one document's effect that the bounds assume, and the worst case."""

    @cached_property
    def bounds(self) -> dict[str, EffectBound]:
        """The confidence bounds on each tested arm's effect."""
        return {arm: self._compute_bound(arm) for arm in self.tests}

    @property
    def margin(self) -> float | None:
        """The equivalence margin, or None if the score has none."""
        return None

    @property
    def baseline(self) -> str:
        """The first arm, which is the default baseline."""
        return self.arms[0]

    @cached_property
    def p_adjusted(self) -> dict[str, float]:
        return adjust_p_values(self.tests)

    def get_ceiling(self, arm: str) -> float | None:
        """Return the gain of `arm`'s baseline if every target link were correct, or None if unknown."""
        return None

    def get_finding(self, arm: str) -> Finding:
        test = self.tests[arm]
        if self.p_adjusted[arm] < ALPHA:
            return Finding.BETTER if test.delta > 0 else Finding.WORSE
        if self.margin is not None and self.bounds[arm].is_equivalent:
            return Finding.EQUIVALENT
        if not test.testable:
            return Finding.UNTESTABLE
        best_case = {**self.tests, arm: test._replace(p_value=test.smallest_p)}
        is_underpowered = adjust_p_values(best_case)[arm] >= ALPHA
        return Finding.UNDERPOWERED if is_underpowered else Finding.NOT_SIGNIFICANT

    def verdict(self, arm: str) -> str:
        """Return the finding and the bound on the effect as one sentence."""
        if arm == self.baseline:
            return "the baseline"
        evidence = f"p = {format_p_value(self.p_adjusted[arm])}"
        if len(self.tests) > 1:
            evidence += f" after Holm's correction for {len(self.tests)} comparisons"
        baseline = "the baseline" if self.baselines[arm] == self.baseline else self.baselines[arm]
        template = _VERDICT_TEMPLATES[self.get_finding(arm)]
        finding = template.format(baseline=baseline, evidence=evidence, margin=self.margin)
        bound = self.bounds[arm]
        condition = (
            f", if no document moves it by more than {bound.unit_limit:.3f}" if is_conditional(bound) else ""
        )
        size = f"{format_bound(bound.magnitude)} {self.score_name}"
        return f"{finding}; the effect is within {size} (95% bound{condition})"

    def estimate_required_text(self, arm: str) -> list[RequiredText]:
        """Return how much text would give a conclusive finding, or [] if the finding is conclusive."""
        # The `statistics` module is slow to import.
        from conll2011.significance.power import estimate_detection_scale, estimate_equivalence_scale

        if self.get_finding(arm) in (Finding.BETTER, Finding.WORSE, Finding.EQUIVALENT):
            return []
        delta, bound = self.tests[arm].delta, self.bounds[arm]
        scales = {"detection": estimate_detection_scale(delta, bound, len(self.tests))}
        if self.margin is not None:
            scales["equivalence"] = estimate_equivalence_scale(delta, bound, self.margin)
        sizes = len(set(self.sources)), sum(self.token_counts)
        return [
            RequiredText(goal, *(_round_up(max(scale * size, size + 1)) for size in sizes))
            for goal, scale in scales.items()
            if scale is not None
        ]

    def _compute_bound(self, arm: str) -> EffectBound:
        from conll2011.significance.equivalence import compute_effect_bound

        pair, limits = self.build_pair(arm), self.get_unit_limits(arm)
        bound = compute_effect_bound(pair, *limits, margin=self.margin or inf, seed=self.options.seed)
        # With very few documents, the bounds can exceed the range of a score.
        return bound._replace(
            low=max(bound.low, -_MAX_SCORE),
            high=min(bound.high, _MAX_SCORE),
            worst_case=min(bound.worst_case, _MAX_SCORE),
        )

    def _sum_by_source(self, rows: Sequence[Sequence[float]]) -> "Array":
        """Return the sum of the documents' `rows` for each source."""
        import numpy as np

        sums = np.zeros((max(self._source_indices) + 1, len(rows[0])))
        np.add.at(sums, self._source_indices, rows)
        return sums

    @cached_property
    def _source_indices(self) -> list[int]:
        # Sorted, so that the resamples do not depend on the order of the documents.
        indices = {source: index for index, source in enumerate(sorted(set(self.sources)))}
        return [indices[source] for source in self.sources]


def adjust_p_values(tests: Mapping[str, PairedTest]) -> dict[str, float]:
    """Return each arm's p-value after Holm's correction over all of `tests`."""
    return dict(zip(tests, holm(test.p_value for test in tests.values()), strict=True))


def get_test_fields(test: PairedTest, p_adjusted: float | None) -> dict[str, Any]:
    """Return the fields that `test` contributes to a row of scores."""
    return {
        "delta_f1": test.delta,
        "ci_low": test.ci_low,
        "ci_high": test.ci_high,
        "p_value": test.p_value,
        "p_adjusted": p_adjusted,
        "documents_changed": test.changed,
    }


def format_p_value(p_value: float) -> str:
    """Format `p_value` so that the smallest, 2/2^16, does not round to zero."""
    return f"{p_value:.4f}" if p_value >= 0.00005 else f"{p_value:.5f}"


def is_conditional(bound: EffectBound) -> bool:
    """Return whether `bound` is tighter than the worst case, and so depends on its `unit_limit`."""
    return bound.magnitude < bound.worst_case


def format_bound(magnitude: float) -> str:
    """Format a bound on an absolute effect, rounded outwards."""
    return f"±{ceil(magnitude * 1000) / 1000:.3f}"


def _round_up(size: float) -> int:
    """Round up to two significant digits."""
    step = int(10 ** max(0, len(str(int(size))) - 2))
    return ceil(size / step) * step
