"""B-cubed (Bagga and Baldwin, 1998): per mention, the fraction of its chain that is recovered."""

from math import fsum

from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_bcub(table: Overlap) -> Counts:
    key, response = table.key_sizes, table.response_sizes
    recalled, predicted = table.distinct or table.recall_cells, table.distinct or table.precision_cells
    return Counts(
        fsum([shared * recalled[cell] / key[cell[0]] for cell, shared in table.recall_cells.items()]),
        sum(key),
        fsum(
            [shared * predicted[cell] / response[cell[1]] for cell, shared in table.precision_cells.items()]
        ),
        sum(response),
    )
