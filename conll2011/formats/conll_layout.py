"""Find the word and tag columns of a file with `#begin document`, whose last column is coreference."""

from itertools import pairwise
from typing import NamedTuple

from conll2011.formats.table import Table
from conll2011.language import PENN_TAGS

FULL_WIDTH = 12
"""The number of columns of CoNLL-2011/2012 without predicate arguments."""

_STANDARD_WORD_COLUMN = 3
_NUMBER_COLUMN_CANDIDATES = (2, 1, 0, 3)
"""Where token numbers may be, in order of preference: after document and part, after document, or first."""
_DEPENDENCY_WIDTH, _DEPENDENCY_TAG_COLUMN = 11, 4
"""SemEval-2010, and CoNLL-U with a coreference column, have the language's own POS tags fifth."""
_MAX_TAG_DISTANCE = 4


class ColumnLayout(NamedTuple):
    word_column: int
    tag_column: int | None

    @property
    def is_standard(self) -> bool:
        """True for the column order of CoNLL-2011/2012."""
        return self.word_column == _STANDARD_WORD_COLUMN


def detect_layout(table: Table) -> ColumnLayout:
    word_column = _find_word_column(table)
    if word_column == _STANDARD_WORD_COLUMN:
        return ColumnLayout(word_column, word_column + 1)
    for column in range(word_column + 1, min(word_column + 1 + _MAX_TAG_DISTANCE, table.width - 1)):
        if sum(map(PENN_TAGS.__contains__, table.get_column(column))) > table.height / 2:
            return ColumnLayout(word_column, column)
    is_dependency_layout = word_column == 1 and table.width >= _DEPENDENCY_WIDTH
    return ColumnLayout(word_column, _DEPENDENCY_TAG_COLUMN if is_dependency_layout else None)


def _find_word_column(table: Table) -> int:
    """Return the column after the token numbers or, without those, after the document name."""
    last_candidate = table.width - 2
    for column in _NUMBER_COLUMN_CANDIDATES:
        if column < last_candidate and _holds_token_numbers(table.get_column(column)):
            return column + 1
    first_column = table.get_column(0)
    if len(set(first_column)) > 1:  # Then it is no document name, but token ids such as 1-2, or words.
        holds_ids = all(any(map(str.isdecimal, cell)) for cell in first_column)
        return min(1, last_candidate) if holds_ids else 0
    return min(_STANDARD_WORD_COLUMN, last_candidate)


def _holds_token_numbers(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    # CoNLL-U has rows such as 3-4 and 8.1 among its numbers.
    return len(numbers) > len(cells) / 2 and all(before < after for before, after in pairwise(numbers))
