"""LEA (Moosavi and Strube, 2016): each chain's fraction of resolved links, weighted by its size."""

from collections.abc import Sequence
from math import fsum

from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_lea(table: Overlap) -> Counts:
    key, response = table.key_sizes, table.response_sizes
    return Counts(
        _sum_resolved([(key[k], response[r], shared) for (k, r), shared in table.key_copies.items()]),
        sum(key),
        _sum_resolved([(response[r], key[k], shared) for (k, r), shared in table.precision_cells.items()]),
        sum(response),
    )


def _sum_resolved(cells: Sequence[tuple[int, int, int]]) -> float:
    # A singleton has one link, to itself, which only another singleton resolves.
    return fsum(
        [shared * (shared - 1) / (size - 1) if size > 1 else other == 1 for size, other, shared in cells]
    )
