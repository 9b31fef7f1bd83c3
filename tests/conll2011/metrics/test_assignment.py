import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from conll2011.metrics.assignment import solve_assignment
from conll2011.metrics.ordered_assignment import solve_ordered_assignment


def assert_optimal(weights, size):
    matrix = np.zeros((size, size))
    for pair, weight in weights.items():
        matrix[pair] = weight
    pairs = solve_assignment(weights)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
    assert sum(weights[pair] for pair in pairs) == pytest.approx(best, rel=1e-12)


def test_the_heaviest_pair_may_be_excluded():
    assert sorted(solve_assignment({(0, 0): 3, (0, 1): 2, (1, 0): 2})) == [(0, 1), (1, 0)]


def test_a_row_may_be_left_unpaired():
    assert solve_assignment({(0, 0): 1, (1, 0): 5, (1, 1): 1}) == [(1, 0)]


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.integers(1, 4)))
def test_total_weight_equals_scipy_on_small_tables_with_ties(weights):
    assert_optimal(weights, 6)


@pytest.mark.parametrize("seed", range(30))
def test_total_weight_equals_scipy_on_large_tables(seed):
    rng = random.Random(seed)
    rows, columns = rng.randint(20, 150), rng.randint(20, 150)
    cells = [(rng.randrange(rows), rng.randrange(columns)) for _ in range(rng.randint(50, 900))]
    assert_optimal({cell: rng.randint(1, 3) / rng.randint(2, 9) for cell in cells}, 150)


@pytest.mark.parametrize("seed", range(10))
def test_ordered_assignment_breaks_ties_as_scipy_does(seed):
    rng = random.Random(seed)
    for _ in range(300):
        shape = rng.randint(1, 12), rng.randint(1, 12)
        cells = [tuple(map(rng.randrange, shape)) for _ in range(rng.randint(1, 30))]
        weights = {cell: rng.randint(1, 2) / rng.choice([1, 2, 3]) for cell in cells}
        matrix = np.zeros(shape)
        for cell, weight in weights.items():
            matrix[cell] = weight
        expected = {cell for cell in zip(*linear_sum_assignment(-matrix), strict=True) if cell in weights}
        assert set(solve_ordered_assignment(weights, *shape)) == expected
