import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from conll2011.significance import (
    Pair,
    accuracy,
    effects,
    f1,
    holm,
    interval,
    paired_test,
    paired_tests,
    precision,
    recall,
)


def draw_systems(seed, units, changed, *, gain=0.0):
    """Return F1 counts of two systems, drawn alike except for `gain`, that differ in the first units."""
    rng = np.random.default_rng(seed)
    gold, predicted = rng.integers(5, 60, (2, units))

    def draw_counts(skill):
        correct = np.minimum(gold, predicted) * rng.uniform(0.3, 0.7, units) + skill
        return np.column_stack([correct, gold, correct, predicted])

    baseline, system = draw_counts(0), draw_counts(gain)
    system[changed:] = baseline[changed:]
    return baseline, system


def build_gains(units, changed):
    baseline = np.tile([5, 10], (units, 1))
    system = baseline.copy()
    system[:changed, 0] += 1
    return baseline, system


def compute_scipy_p_value(baseline, system, changed, **options):
    rows, rest = np.vstack([baseline[:changed], system[:changed]]), baseline[changed:].sum(axis=0)

    def compute_delta(old, new, axis):
        return f1(rows[new].sum(axis=-2) + rest) - f1(rows[old].sum(axis=-2) + rest)

    indices = np.arange(changed), changed + np.arange(changed)
    return stats.permutation_test(
        indices, compute_delta, permutation_type="samples", vectorized=True, **options
    ).pvalue


def test_statistics_of_count_arrays():
    counts = np.array([[1.0, 2, 1, 4], [0, 0, 0, 0]])
    assert recall(counts).tolist() == [0.5, 0]
    assert precision(counts).tolist() == [0.25, 0]
    assert f1(counts).tolist() == pytest.approx([1 / 3, 0])
    assert accuracy(counts[:, :2]).tolist() == [0.5, 0]


def test_identical_systems_give_p_of_one_and_an_interval_of_zero_width():
    baseline, _ = draw_systems(1, 40, 0)
    assert paired_test(baseline, baseline.copy(), f1) == (0, 0, 0, 1, 0, 0, 40, 0)


def test_counts_that_differ_by_rounding_have_not_changed():
    assert paired_test([[0.1 + 0.2, 1]] * 8, [[0.3, 1]] * 8, accuracy).changed == 0


@pytest.mark.parametrize("changed", [1, 2, 5, 6, 10, 16])
def test_all_gains_give_the_smallest_attainable_p(changed):
    test = paired_test(*build_gains(200, changed), accuracy)
    assert test.p_value == test.smallest_p == 2 / 2**changed
    assert (test.changed, test.wins, test.ties, test.losses) == (changed, changed, 200 - changed, 0)
    assert test.delta == pytest.approx(changed / 2000)
    assert test.exact
    assert test.testable == (changed >= 6)
    assert not test.interval_reliable


def test_sampled_p_is_never_zero():
    test = paired_test(*build_gains(200, 60), accuracy)
    assert test.p_value == test.smallest_p == 1 / 10_001
    assert not test.exact
    assert test.interval_reliable


def test_ties_count_as_hits():
    baseline, system = build_gains(30, 12)
    system[:3, 0] -= 2
    assert paired_test(baseline / 3, system / 3, accuracy).p_value == stats.binomtest(9, 12).pvalue


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.integers(2, 10), st.sampled_from([0.0, 2.0]))
def test_exact_p_equals_scipys(seed, changed, gain):
    baseline, system = draw_systems(seed, 25, changed, gain=gain)
    expected = compute_scipy_p_value(baseline, system, changed, n_resamples=np.inf)
    assert paired_test(baseline, system, f1).p_value == pytest.approx(expected)


@settings(max_examples=5)
@given(st.integers(0, 10_000), st.integers(17, 40))
def test_sampled_p_is_close_to_scipys(seed, changed):
    baseline, system = draw_systems(seed, 40, changed, gain=0.5)
    expected = compute_scipy_p_value(baseline, system, changed, n_resamples=20_000, random_state=seed)
    assert paired_test(baseline, system, f1).p_value == pytest.approx(expected, abs=0.025)


def test_under_a_true_null_at_most_five_percent_are_significant():
    # With nothing between the systems every swap is equally likely, so trying them all gives the true rate.
    baseline, system = draw_systems(7, 10, 8)
    swaps = [np.array([pattern >> unit & 1 for unit in range(10)])[:, None] for pattern in range(256)]
    pairs = [Pair(np.where(swap, system, baseline), np.where(swap, baseline, system), f1) for swap in swaps]
    tests = [test for start in range(0, 256, 32) for test in paired_tests(pairs[start : start + 32])]
    assert 0.04 < np.mean([test.p_value < 0.05 for test in tests]) <= 0.05


def test_under_a_true_null_sampled_p_values_keep_their_level():
    p_values = [paired_test(*draw_systems(seed, 24, 24), f1, seed=seed).p_value for seed in range(1000)]
    assert stats.binomtest(sum(p < 0.05 for p in p_values), 1000, 0.05, alternative="greater").pvalue > 0.05
    assert stats.kstest(p_values, "uniform").pvalue > 0.05


def test_the_interval_is_close_to_scipys_paired_percentile_bootstrap():
    baseline, system = draw_systems(3, 50, 50, gain=1)

    def compute_delta(units, axis):
        return f1(system[units].sum(axis=-2)) - f1(baseline[units].sum(axis=-2))

    low, high = stats.bootstrap(
        [np.arange(50)], compute_delta, method="percentile", random_state=0
    ).confidence_interval
    test = paired_test(baseline, system, f1)
    assert (test.ci_low, test.ci_high) == pytest.approx((low, high), abs=(high - low) / 30)


@pytest.mark.parametrize("units", [500, 50_000])
def test_the_interval_of_an_accuracy_is_the_binomials(units):
    counts = [[unit % 5 > 0, 1] for unit in range(units)]
    low, high = np.array(stats.binom.interval(0.95, units, 0.8)) / units
    assert interval(counts, accuracy) == pytest.approx((low, high), abs=(high - low) / 25)


def test_swapping_the_systems_mirrors_the_result():
    baseline, system = draw_systems(4, 40, 30, gain=1)
    test, mirror = paired_test(baseline, system, f1), paired_test(system, baseline, f1)
    assert (mirror.p_value, mirror.wins, mirror.losses) == (test.p_value, test.losses, test.wins)
    assert (-mirror.delta, -mirror.ci_high, -mirror.ci_low) == pytest.approx(test[:3])


def test_a_unit_is_judged_by_what_it_does_to_the_whole_score():
    # The first document has no links, so its own F1 is 0 with the false link and without.
    baseline, system = [[0, 0, 0, 1], [3, 4, 3, 4]], [[0, 0, 0, 0], [3, 4, 3, 4]]
    assert effects(baseline, system, f1).tolist() == pytest.approx([3 / 4 - 2 / 3, 0])
    assert paired_test(baseline, system, f1)[-3:] == (1, 1, 0)


def test_a_result_depends_on_the_seed_and_not_on_the_other_pairs():
    pairs = [Pair(*draw_systems(seed, 40, 10 * seed), f1) for seed in (1, 2, 3)]
    assert paired_tests(pairs) == [paired_test(*pair) for pair in pairs]
    assert paired_test(*pairs[2], seed=1) != paired_test(*pairs[2])


def test_fifty_thousand_sentences_take_little_memory():
    rng = np.random.default_rng(0)
    words = rng.integers(3, 40, 50_000)
    errors = rng.binomial(words, 0.03)
    repaired = rng.binomial(errors, 0.05)
    baseline, system = (np.column_stack([words - wrong, words]) for wrong in (errors, errors - repaired))
    tracemalloc.start()
    test = paired_test(baseline, system, accuracy)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30e6
    assert 0 < test.ci_low < test.delta < test.ci_high
    assert (test.wins, test.losses) == (np.count_nonzero(repaired), 0)


@pytest.mark.parametrize("system", [[], [1, 2], [[1, 2], [1, 2]], [[float("nan"), 2]]])
def test_counts_that_cannot_be_paired_are_refused(system):
    with pytest.raises(ValueError, match="counts must"):
        paired_test([[1, 2]], system, accuracy)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.9]) == [1, 1]
    assert holm([]) == []
