"""Additive counts, from which precision, recall and F1 follow."""

from collections.abc import Iterable
from typing import NamedTuple


def divide_or_zero(numerator: float, denominator: float) -> float:
    """Divide with 0/0 = 0, as the reference scorer does. There is no branch, so NumPy arrays work too."""
    return numerator / (denominator + (denominator == 0))


class Counts(NamedTuple):
    """Numerators and denominators of recall and precision. `+` adds them field by field."""

    recall_num: float = 0
    recall_den: float = 0
    precision_num: float = 0
    precision_den: float = 0

    def __add__(self, other: "Counts") -> "Counts":  # type: ignore[override]
        return Counts(*(left + right for left, right in zip(self, other, strict=True)))

    @property
    def precision(self) -> float:
        return divide_or_zero(self.precision_num, self.precision_den)

    @property
    def recall(self) -> float:
        return divide_or_zero(self.recall_num, self.recall_den)

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return divide_or_zero(2 * precision * recall, precision + recall)


def sum_counts(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))
