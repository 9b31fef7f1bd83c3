from itertools import product

import numpy as np
import pytest

from conll2011.significance import Pair, accuracy
from conll2011.significance.macro_average import run_macro_test


def test_the_p_value_equals_an_enumeration_of_all_swaps():
    changes = [np.array([3, -1, 2, 0, 4]), np.array([1, 2, -2])]
    pairs = [Pair([[5, 10]] * len(gains), [[5 + gain, 10] for gain in gains], accuracy) for gains in changes]
    effects = np.concatenate([gains / (10 * len(gains)) / 2 for gains in changes])
    deltas = np.array(list(product([-1, 1], repeat=len(effects)))) @ effects
    test = run_macro_test(pairs, seed=0)
    assert test.delta == pytest.approx(effects.sum())
    assert test.p_value == np.mean(np.abs(deltas) >= effects.sum() - 1e-12)
    assert (test.changed, test.wins, test.losses) == (7, 5, 2)


def test_no_resample_omits_a_small_data_set():
    pairs = [Pair([[5, 10]], [[9, 10]], accuracy), Pair([[5, 10]] * 50, [[5, 10]] * 50, accuracy)]
    test = run_macro_test(pairs, seed=0)
    assert (test.ci_low, test.delta, test.ci_high) == pytest.approx((0.2, 0.2, 0.2))
