"""The paired test of the unweighted mean of a score over several data sets."""

from collections.abc import Sequence

import numpy as np

from conll2011.significance.inference import PairedTest
from conll2011.significance.paired import Pair, complete_test, draw_bootstrap_deltas, to_paired_tables
from conll2011.significance.resampling import Array


def combine_pairs(pairs: Sequence[Pair]) -> Pair:
    """Return one pair of all units, in which each data set has its own columns and the statistic averages.

    The tables of `pairs` must have one width.
    """
    tables = [to_paired_tables(pair.baseline, pair.system) for pair in pairs]
    selectors = np.eye(len(pairs))
    baseline, system = (
        np.vstack([np.kron(selector, table) for selector, table in zip(selectors, side, strict=True)])
        for side in zip(*tables, strict=True)
    )

    def compute_mean(summed: Array) -> Array:
        blocks = np.split(summed, len(pairs), axis=-1)
        scores = [pair.statistic(block) for pair, block in zip(pairs, blocks, strict=True)]
        return np.asarray(np.mean(scores, axis=0))

    return Pair(baseline, system, compute_mean)


def run_macro_test(pairs: Sequence[Pair], seed: int) -> PairedTest:
    """Test the mean of the data sets' deltas. The bootstrap resamples each data set separately."""
    deltas = [draw_bootstrap_deltas([pair], seed + index)[0] for index, pair in enumerate(pairs)]
    return complete_test(combine_pairs(pairs), np.mean(deltas, axis=0), seed)
