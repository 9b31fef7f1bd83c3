"""Sums of counts under bootstrap resamples and under swaps between two systems.

Weights are drawn in blocks, so memory does not grow with resamples × units. The sums of a table depend only
on that table and the seed, not on the other tables of the call.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from conll2011.significance.inference import RESAMPLE_COUNT

Array = NDArray[np.float64]

_BLOCK_SIZE = 1 << 16
"""The number of weights drawn at once, small enough for the CPU cache."""

_MIN_UNITS_PER_DISTINCT_ROW = 12
"""A multinomial draw for one distinct row costs about as much as drawing this many units."""

_MAX_UNITS_DRAWN_DIRECTLY = 1000
"""Up to this many units, drawing them is faster than searching for equal rows."""


def draw_bootstrap_sums(tables: Sequence[Array], seed: int) -> list[Array]:
    """Return for each table [units, k] its column sums [resamples, k] over units drawn with replacement."""
    sums = [np.empty((RESAMPLE_COUNT, table.shape[1]), order="F") for table in tables]
    pending = [
        (table, out)
        for table, out in zip(tables, sums, strict=True)
        if not _fill_from_multinomial(table, out, seed)
    ]
    if pending:
        unit_count = len(pending[0][0])
        generator = np.random.default_rng(seed)
        for block, size in _iter_blocks(unit_count):
            drawn = generator.integers(unit_count, size=(size, unit_count))
            drawn += unit_count * np.arange(size)[:, None]
            weights = (
                np.bincount(drawn.ravel(), minlength=drawn.size).reshape(size, unit_count).astype(np.float64)
            )
            for table, out in pending:
                out[block] = weights @ table
    return sums


def _fill_from_multinomial(table: Array, out: Array, seed: int) -> bool:
    """Fill `out` from multinomial draws if `table` has few distinct rows. Return whether it was filled."""
    unit_count = len(table)
    if unit_count <= _MAX_UNITS_DRAWN_DIRECTLY:
        return False
    distinct_rows, frequencies = np.unique(table, axis=0, return_counts=True)
    if len(distinct_rows) * _MIN_UNITS_PER_DISTINCT_ROW > unit_count:
        return False
    generator = np.random.default_rng(seed)
    for block, size in _iter_blocks(len(distinct_rows)):
        out[block] = generator.multinomial(unit_count, frequencies / unit_count, size) @ distinct_rows
    return True


def draw_exponential_sums(table: Array, generator: np.random.Generator) -> Array:
    """Return the column sums [resamples, k] of `table` under independent standard exponential row weights."""
    sums = np.empty((RESAMPLE_COUNT, table.shape[1]), order="F")
    for block, size in _iter_blocks(len(table)):
        sums[block] = generator.standard_exponential((size, len(table))) @ table
    return sums


def enumerate_swap_sums(change: Array) -> Array:
    """Return the summed change of every subset of units that excludes the last unit.

    The other subsets are the complements of these, which give the same deltas with the other sign.
    """
    sums = np.zeros((1 << (len(change) - 1), change.shape[1]), order="F")
    for index, unit in enumerate(change[:-1]):
        filled_count = 1 << index
        np.add(sums[:filled_count], unit, out=sums[filled_count : 2 * filled_count])
    return sums


def draw_swap_sums(change: Array, seed: int) -> Array:
    """Return the summed change of random subsets that include each unit with probability 1/2."""
    unit_count = len(change)
    generator = np.random.default_rng(seed)
    sums = np.empty((RESAMPLE_COUNT, change.shape[1]), order="F")
    for block, size in _iter_blocks(unit_count):
        random_bytes = generator.integers(256, size=(size, (unit_count + 7) // 8), dtype=np.uint8)
        sums[block] = np.unpackbits(random_bytes, axis=1, count=unit_count).astype(np.float64) @ change
    return sums


def _iter_blocks(unit_count: int) -> Iterator[tuple[slice, int]]:
    step = max(1, _BLOCK_SIZE // unit_count)
    for start in range(0, RESAMPLE_COUNT, step):
        yield slice(start, start + step), min(step, RESAMPLE_COUNT - start)
