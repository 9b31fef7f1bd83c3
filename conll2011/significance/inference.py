"""Results of the paired test and the equivalence test, and Holm's correction. Imports no NumPy."""

from collections.abc import Iterable
from typing import NamedTuple

RESAMPLE_COUNT = 10_000
ALPHA = 0.05

MAX_EXACT_TEST_UNITS = 16
"""Up to this many changed units, all swaps are enumerated."""

MIN_CHANGED_FOR_TEST = 6
"""With k changed units no p-value is below 2/2^k, so fewer than this can never reach ALPHA."""

MIN_CHANGED_FOR_INTERVAL = 20
"""A rule of thumb: percentile intervals under-cover when fewer units change."""


class PairedTest(NamedTuple):
    """A system against a baseline, on the scale of the statistic."""

    delta: float
    ci_low: float
    ci_high: float
    p_value: float
    changed: int
    """Units whose counts differ."""
    wins: int
    """Units whose change raises the score of the whole corpus."""
    ties: int
    losses: int

    @property
    def exact(self) -> bool:
        return self.changed <= MAX_EXACT_TEST_UNITS

    @property
    def smallest_p(self) -> float:
        """The p-value if all changes had the same sign."""
        return min(1.0, 2 / (1 << self.changed)) if self.exact else 1 / (RESAMPLE_COUNT + 1)

    @property
    def testable(self) -> bool:
        return self.changed >= MIN_CHANGED_FOR_TEST

    @property
    def interval_reliable(self) -> bool:
        return self.changed >= MIN_CHANGED_FOR_INTERVAL

    def to_record(self) -> dict[str, float]:
        """Return the fields and the derived properties, for JSON."""
        derived = ("smallest_p", "exact", "interval_reliable")
        return {name: getattr(self, name) for name in (*self._fields, *derived)}


class EffectBound(NamedTuple):
    """One-sided 95% confidence bounds on a system's effect, on the scale of the statistic."""

    low: float
    high: float
    p_value: float
    """For the null hypothesis that the absolute effect is at least the margin."""
    unit_limit: float
    """The assumption of the three fields above: no single unit changes the corpus score by more than this."""
    worst_case: float
    """`magnitude` without that assumption."""
    standard_error: float
    """Of the delta, under random swaps."""

    @property
    def magnitude(self) -> float:
        """The 95% upper confidence bound on the absolute effect."""
        return max(abs(self.low), abs(self.high))

    @property
    def is_equivalent(self) -> bool:
        return self.p_value < ALPHA

    def to_record(self) -> dict[str, float]:
        return self._asdict() | {"magnitude": self.magnitude}


def holm(p_values: Iterable[float]) -> list[float]:
    """Return Holm's step-down adjustment of a family of p-values, in the order given."""
    raw = list(p_values)
    adjusted = [0.0] * len(raw)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(raw)), key=raw.__getitem__)):
        highest = max(highest, min(1.0, (len(raw) - rank) * raw[index]))
        adjusted[index] = highest
    return adjusted
