"""A maximum-weight assignment that breaks ties as `scipy.optimize.linear_sum_assignment` does.

When mentions are paired, equally good assignments give different scores, and the CorefUD scorer takes
SciPy's. That choice depends on the whole matrix, zero cells included. This module follows the same method
(Crouse, 2016) in the same order, but stores and visits only the positive cells. Where only the total weight
matters, `assignment.solve_assignment` is faster.
"""

from collections.abc import Mapping
from math import inf


def solve_ordered_assignment(
    weights: Mapping[tuple[int, int], float], row_count: int, column_count: int
) -> list[tuple[int, int]]:
    """Return the (row, column) pairs of positive weight in SciPy's solution for the negated dense matrix."""
    if not weights:
        return []
    if column_count < row_count:
        transposed = {(column, row): weight for (row, column), weight in weights.items()}
        return [
            (row, column) for column, row in solve_ordered_assignment(transposed, column_count, row_count)
        ]
    solver = _Solver(weights, row_count, column_count)
    for row in range(row_count):
        solver.add_row(row)
    return [pair for pair in solver.column_by_row.items() if pair in weights]


class _ScanOrder:
    """The order in which one search scans columns: descending, and the last one fills each removed slot."""

    def __init__(self, column_count: int) -> None:
        self._last_slot = column_count - 1
        self._size = column_count
        self._column_by_slot: dict[int, int] = {}
        self.moved_slots: dict[int, int] = {}

    def get_slot(self, column: int) -> int:
        return self.moved_slots.get(column, self._last_slot - column)

    def remove_column(self, column: int) -> None:
        self._size -= 1
        slot = self.get_slot(column)
        last_column = self._column_by_slot.get(self._size, self._last_slot - self._size)
        self._column_by_slot[slot], self.moved_slots[last_column] = last_column, slot


class _Solver:
    """Shortest augmenting paths, with costs that are negated weights and a potential per row and column."""

    def __init__(self, weights: Mapping[tuple[int, int], float], row_count: int, column_count: int) -> None:
        self.edges: list[list[tuple[int, float]]] = [[] for _ in range(row_count)]
        for (row, column), weight in weights.items():
            self.edges[row].append((column, weight))
        self.column_count = column_count
        self.row_potentials = [0.0] * row_count
        self.column_potentials = [0.0] * column_count
        self.column_by_row: dict[int, int] = {}
        self.row_by_column: dict[int, int] = {}
        self.first_free_column = 0

    def add_row(self, new_row: int) -> None:
        while self.first_free_column in self.row_by_column:
            self.first_free_column += 1
        column = self._augment_path(new_row) if self.edges[new_row] else self.first_free_column
        self.column_by_row[new_row], self.row_by_column[column] = column, new_row

    def _augment_path(self, new_row: int) -> int:
        """Reassign the rows on the cheapest path to a free column, and return the column for `new_row`."""
        column, distance, settled, predecessors = self._find_path(new_row)
        self.row_potentials[new_row] += distance
        for settled_column, settled_distance in settled.items():
            self.row_potentials[self.row_by_column[settled_column]] += distance - settled_distance
            self.column_potentials[settled_column] -= distance - settled_distance
        while (row := predecessors[column]) != new_row:
            self.row_by_column[column] = row
            self.column_by_row[row], column = column, self.column_by_row[row]
        return column

    def _find_path(self, row: int) -> tuple[int, float, dict[int, float], dict[int, int]]:
        """Return the free column, its distance, the distances of assigned columns, and each predecessor."""
        order = _ScanOrder(self.column_count)
        frontier: dict[int, float] = {}
        settled: dict[int, float] = {}
        predecessors: dict[int, int] = {}
        # Every free column can be reached through a zero cell, at one distance for all of them.
        distance, zero_cell_distance, zero_cell_row = 0.0, inf, row
        while True:
            for column, weight in self.edges[row]:
                candidate = distance - weight - self.row_potentials[row] - self.column_potentials[column]
                if column not in settled and candidate < min(frontier.get(column, inf), zero_cell_distance):
                    frontier[column], predecessors[column] = candidate, row
            if distance - self.row_potentials[row] < zero_cell_distance:
                zero_cell_distance, zero_cell_row = distance - self.row_potentials[row], row

            distance = min(frontier.values(), default=inf)
            if zero_cell_distance <= distance:
                column = self._find_last_free_column(order)
                if frontier.get(column, inf) > zero_cell_distance:
                    predecessors[column] = zero_cell_row
                return column, zero_cell_distance, settled, predecessors
            nearest = [column for column in frontier if frontier[column] == distance]
            if free := [column for column in nearest if column not in self.row_by_column]:
                return max(free, key=order.get_slot), distance, settled, predecessors
            column = min(nearest, key=order.get_slot)
            settled[column] = frontier.pop(column)
            order.remove_column(column)
            row = self.row_by_column[column]

    def _find_last_free_column(self, order: _ScanOrder) -> int:
        candidates = [column for column in order.moved_slots if column not in self.row_by_column]
        for column in range(self.first_free_column, self.column_count):
            if column not in self.row_by_column and column not in order.moved_slots:
                candidates.append(column)
                break
        return max(candidates, key=order.get_slot)
