"""A sparse maximum-weight assignment, for CEAF and the mention overlap ratio.

Few pairs overlap, so this works on those pairs alone. SciPy could do it, but importing SciPy
takes longer than scoring most corpora.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf

_UNPAIRED = -1


def solve_assignment(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """Return the (row, column) pairs of greatest total weight, each row and column used at most once.

    Rows and columns are numbered from 0. Weights are positive, and a pair that is not listed has weight 0.
    """
    edges: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for (row, column), weight in weights.items():
        edges[row].append((column, weight))
    assignment = _Assignment(edges)
    for row in edges:
        assignment.add_row(row)
    return [(row, column) for column, row in assignment.row_by_column.items()]


class _Assignment:
    """The Hungarian method by shortest augmenting paths: optimal for the rows added so far.

    A pair's slack is its row's profit plus its column's price less its weight. No slack is negative, and
    that of a chosen pair is zero. A free column has no price and an unpaired row no profit.
    """

    def __init__(self, edges: Mapping[int, list[tuple[int, float]]]) -> None:
        self.edges = edges
        self.row_by_column: dict[int, int] = {}
        self.column_by_row: dict[int, int] = {}
        self.profit: dict[int, float] = {}
        self.price: dict[int, float] = {}

    def add_row(self, row: int) -> None:
        best, profit = _UNPAIRED, 0.0
        for column, weight in self.edges[row]:
            if (gain := weight - self.price.get(column, 0.0)) > profit:
                best, profit = column, gain
        self.profit[row] = profit
        if best in self.row_by_column:
            self._augment_path(row)
        elif best != _UNPAIRED:
            self.row_by_column[best], self.column_by_row[row] = row, best

    def _augment_path(self, new_row: int) -> None:
        """Move rows along the path of least slack that ends in a free column or leaves a row unpaired."""
        settled: dict[int, float] = {}
        predecessors: dict[int, int] = {}
        # At equal distance a path end sorts first; otherwise ties would make the search visit every row.
        queue: list[tuple[float, bool, int, int]] = []
        row, distance, exit_distance = new_row, 0.0, inf
        while True:
            start = distance + self.profit[row]
            if start < exit_distance:
                exit_distance = start
                heappush(queue, (start, False, _UNPAIRED, row))
            for column, weight in self.edges[row]:
                candidate = start + self.price.get(column, 0.0) - weight
                if candidate < exit_distance and column not in settled:
                    heappush(queue, (candidate, column in self.row_by_column, column, row))
            distance, is_assigned, column, row = heappop(queue)
            while column in settled:
                distance, is_assigned, column, row = heappop(queue)
            if not is_assigned:
                break
            settled[column], predecessors[column] = distance, row
            row = self.row_by_column[column]

        self.profit[new_row] -= distance
        for settled_column, settled_distance in settled.items():
            self.price[settled_column] = self.price.get(settled_column, 0.0) + distance - settled_distance
            self.profit[self.row_by_column[settled_column]] -= distance - settled_distance

        while True:
            previous_column = self.column_by_row.pop(row, _UNPAIRED)
            if column != _UNPAIRED:
                self.row_by_column[column], self.column_by_row[row] = row, column
            if row == new_row:
                return
            row, column = predecessors[previous_column], previous_column
