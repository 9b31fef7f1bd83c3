"""Normal approximations of the corpus size that a test needs, as a multiple of the observed corpus."""

from math import log, sqrt
from statistics import NormalDist

from conll2011.significance.inference import ALPHA, EffectBound

POWER = 0.8

_MIN_DELTA = 1e-9
"""A smaller delta is floating-point error."""


def estimate_detection_scale(delta: float, bound: EffectBound, test_count: int) -> float | None:
    """Return the multiple at which a true effect of `delta` passes Holm's first step of `test_count` tests.

    Return None if `delta` is 0.
    """
    if abs(delta) < _MIN_DELTA:
        return None
    return (_sum_quantiles(ALPHA / 2 / test_count) * bound.standard_error / delta) ** 2


def estimate_equivalence_scale(delta: float, bound: EffectBound, margin: float) -> float | None:
    """Return the multiple at which a true effect of `delta` is shown to be within `margin`.

    Return None if `delta` is not within `margin`.
    """
    slack = margin - abs(delta)
    if slack <= 0:
        return None
    # Solve slack = sampling_term / sqrt(scale) + limit_term / scale.
    sampling_term = _sum_quantiles(ALPHA) * bound.standard_error
    limit_term = -log(ALPHA) * bound.unit_limit
    return ((sampling_term + sqrt(sampling_term**2 + 4 * slack * limit_term)) / (2 * slack)) ** 2


def _sum_quantiles(tail_probability: float) -> float:
    return NormalDist().inv_cdf(1 - tail_probability) + NormalDist().inv_cdf(POWER)
