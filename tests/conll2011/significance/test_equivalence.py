from functools import cache

import numpy as np
import pytest
from scipy import stats

from conll2011.significance import Pair, accuracy, paired_test
from conll2011.significance.equivalence import compute_effect_bound
from conll2011.significance.power import estimate_detection_scale, estimate_equivalence_scale

DOCUMENT_COUNT = 60
DOCUMENT_LIMIT = 5
MARGIN = 0.4
"""The same ratio of margin to one document's limit as 0.1 on 237 documents."""
TRIAL_COUNT = 400


def build_pair(changes):
    """Return documents of one size whose scores change by `changes` points."""
    baseline = np.tile([0.0, 1], (len(changes), 1))
    return Pair(baseline, np.column_stack([changes, baseline[:, 1]]), accuracy)


@cache
def compute_bound(changes, margin=MARGIN):
    limits = DOCUMENT_LIMIT / len(changes), 100 / len(changes)
    return compute_effect_bound(build_pair(changes), *limits, margin=margin)


def draw_rare(generator, size, mean=MARGIN, count=DOCUMENT_COUNT):
    return size * (generator.random(count) < mean / size)


SCENARIOS = {
    "normal": lambda generator: generator.normal(MARGIN, 1, DOCUMENT_COUNT),
    "rare 2": lambda generator: draw_rare(generator, 2),
    "rare 5": lambda generator: draw_rare(generator, 5),
    "log-normal": lambda generator: draw_rare(generator, 2) * generator.lognormal(-0.5, 1, DOCUMENT_COUNT),
    "cancelling": lambda generator: draw_rare(generator, 5.5, MARGIN + 0.5) - 0.5,
    "rare 10": lambda generator: draw_rare(generator, 10),
    "rare 20": lambda generator: draw_rare(generator, 20),
    "rare 100": lambda generator: draw_rare(generator, 100),
}
"""Each draws the documents' changes from a distribution whose mean is exactly the margin."""


def simulate_error_counts(scenario):
    """Return how often the bound, and the worst-case bound, wrongly fall below the margin."""
    generator = np.random.default_rng(0)
    bounds = [compute_bound(tuple(np.sort(SCENARIOS[scenario](generator)))) for _ in range(TRIAL_COUNT)]
    assert all(bound.is_equivalent == (bound.magnitude < MARGIN) for bound in bounds)
    counts = sum(bound.is_equivalent for bound in bounds), sum(bound.worst_case < MARGIN for bound in bounds)
    print(scenario, [count / TRIAL_COUNT for count in counts])
    return counts


@pytest.mark.parametrize("scenario", ["normal", "rare 2", "rare 5", "log-normal", "cancelling"])
def test_false_equivalence_is_at_most_five_percent_at_the_margin(scenario):
    error_count, worst_case_error_count = simulate_error_counts(scenario)
    assert worst_case_error_count <= error_count <= 0.05 * TRIAL_COUNT


@pytest.mark.parametrize("size", [10, 20, 100])
def test_only_the_worst_case_bound_is_valid_for_rare_changes_above_the_limit(size):
    error_count, worst_case_error_count = simulate_error_counts(f"rare {size}")
    assert worst_case_error_count <= 0.05 * TRIAL_COUNT
    # The errors are exactly the samples that contain no change.
    no_change_probability = (1 - MARGIN / size) ** DOCUMENT_COUNT
    assert stats.binomtest(error_count, TRIAL_COUNT, no_change_probability).pvalue > 0.01


def test_no_change_shows_equivalence_to_the_bootstrap_but_not_to_the_bound():
    # With changes at the limit and a true effect of 0.2, 9% of samples contain no change.
    changes = (0,) * DOCUMENT_COUNT
    assert paired_test(*build_pair(changes)).ci_high < 0.2 < compute_bound(changes).high


@pytest.mark.parametrize("changed_count", [0, 1, 4, 30])
def test_changes_at_the_limit_give_the_clopper_pearson_bound(changed_count):
    bound = compute_bound((DOCUMENT_LIMIT,) * changed_count + (0,) * (200 - changed_count))
    expected = DOCUMENT_LIMIT * stats.beta.ppf(0.95, changed_count + 1, 200 - changed_count)
    assert bound.high == pytest.approx(expected, rel=0.04)


def test_many_changes_give_the_normal_bounds():
    changes = np.random.default_rng(0).normal(1, 2, 1000)
    bound = compute_bound(tuple(changes))
    half_width = stats.norm.ppf(0.95) * stats.sem(changes)
    assert (bound.low, bound.high) == pytest.approx(
        changes.mean() + np.array([-half_width, half_width]), abs=0.02
    )


def test_an_observed_change_above_the_limit_raises_the_limit():
    assert compute_bound((-30,) + (0,) * 99).unit_limit == pytest.approx(0.3)


def test_swapping_the_systems_mirrors_the_bounds():
    gain, loss = (compute_bound((sign * 3, sign) + (0,) * 58) for sign in (1, -1))
    assert (gain.low, gain.high, gain.p_value) == pytest.approx((-loss.high, -loss.low, loss.p_value))


def test_the_estimated_corpus_size_has_about_eighty_percent_power():
    changes = (2,) * 3 + (0,) * 57
    bound, delta = compute_bound(changes, 0.3), 0.1
    assert not bound.is_equivalent
    generator = np.random.default_rng(0)

    count = round(DOCUMENT_COUNT * estimate_detection_scale(delta, bound, 1))
    # Gains alone are significant from six changed documents.
    assert 0.7 < stats.binom.sf(5, count, 3 / 60) < 0.9

    count = round(DOCUMENT_COUNT * estimate_equivalence_scale(delta, bound, 0.3))
    samples = (tuple(np.sort(draw_rare(generator, 2, delta, count))) for _ in range(200))
    assert np.mean([compute_bound(sample, 0.3).is_equivalent for sample in samples]) > 0.75


def test_no_corpus_size_detects_zero_or_shows_a_large_effect_to_be_small():
    bound = compute_bound((0,) * 10)
    assert estimate_detection_scale(0, bound, 1) is None
    assert estimate_equivalence_scale(0.5, bound, MARGIN) is None
