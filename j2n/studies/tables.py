"""The result of a study, and its tables as terminal text and as CSV."""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conll2011.support.tables import CellValue, format_table, write_csv
from conll2011.support.text import escape_control_characters

Row = Mapping[str, CellValue]

_P_VALUE_DIGITS = 4
_EXTRA_CSV_DIGITS = 2


class Table(NamedTuple):
    name: str
    """The stem of the CSV file."""
    title: str
    rows: Sequence[Row]
    """Their keys name the columns, in order of first appearance. None or a missing key is an empty cell."""
    notes: Sequence[str] = ()
    """Lines printed under the table."""
    digits: int = 3
    """Decimal digits in the terminal, except in p-values."""
    printed_rows: Sequence[Row] | None = None
    """The rows for the terminal, if not all."""
    private: bool = False
    """True if the table contains corpus words or people's names."""


class StudyReport(NamedTuple):
    tables: Sequence[Table]
    figures: Mapping[str, str] = {}
    """SVG text by file name."""


def format_text(table: Table) -> str:
    rows = table.rows if table.printed_rows is None else table.printed_rows
    columns = _list_columns(rows)
    text_columns = [
        index for index, column in enumerate(columns) if any(isinstance(row.get(column), str) for row in rows)
    ]
    cells = [
        [_format_cell(row.get(column), _get_digits(table, column)) for column in columns] for row in rows
    ]
    lines = [
        escape_control_characters(table.title),
        *format_table(columns, cells, left=text_columns),
        *map(escape_control_characters, table.notes),
    ]
    return "\n".join(lines) + "\n"


def format_csv(table: Table) -> str:
    columns = _list_columns(table.rows)
    formats = [f"z.{_get_digits(table, column) + _EXTRA_CSV_DIGITS}f" for column in columns]
    buffer = io.StringIO()
    write_csv(buffer, columns, (map(row.get, columns) for row in table.rows), formats)
    return buffer.getvalue()


def _list_columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def _get_digits(table: Table, column: str) -> int:
    return _P_VALUE_DIGITS if column.startswith("p_") else table.digits


def _format_cell(value: CellValue, digits: int) -> str:
    if isinstance(value, float):
        return f"{value:z.{digits}f}"
    return "" if value is None else str(value)
