"""MUC (Vilain et al., 1995): the fewest links that connect each chain."""

from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_muc(table: Overlap) -> Counts:
    return Counts(
        sum(table.recall_cells.values()) - len(table.recall_cells),
        sum(table.key_sizes) - len(table.key_sizes),
        sum(table.precision_cells.values()) - len(table.precision_cells),
        sum(table.response_sizes) - len(table.response_sizes),
    )
