"""CEAF (Luo, 2005): the similarity of the best one-to-one assignment of response chains to key chains."""

from math import fsum

from conll2011.metrics.assignment import solve_assignment
from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_ceafm(table: Overlap) -> Counts:
    """Count with the number of shared mentions as similarity."""
    similarity = sum(table.all_copies[pair] for pair in solve_assignment(table.all_copies))
    return Counts(similarity, sum(table.key_sizes), similarity, sum(table.response_sizes))


def count_ceafe(table: Overlap) -> Counts:
    """Count with the Dice coefficient as similarity."""
    key, response = table.key_sizes, table.response_sizes
    dice = {(k, r): 2 * shared / (key[k] + response[r]) for (k, r), shared in table.all_copies.items()}
    similarity = fsum([dice[pair] for pair in solve_assignment(dice)])
    return Counts(similarity, len(key), similarity, len(response))
