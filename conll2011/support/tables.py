"""Tables for terminals and spreadsheets, in which text from a file stays text."""

import csv
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TextIO

from conll2011.support.files import escape_csv_formula
from conll2011.support.text import escape_control_characters

CellValue = str | float | None


def escape_to_single_line(text: str) -> str:
    """Escape all control characters, including line breaks and tabs."""
    return escape_control_characters(text).replace("\n", "\\n").replace("\t", "\\t")


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, left: Container[int]
) -> Iterator[str]:
    """Yield the lines of a table. Columns whose indexes are in `left` are left-aligned.

    A row may omit trailing columns. Nothing is truncated or wrapped.
    """
    cells = [[*map(escape_to_single_line, row), *[""] * (len(header) - len(row))] for row in (header, *rows)]
    widths = [max(map(_get_display_width, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        padded = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - _get_display_width(text))
            padded.append(text + padding if column in left else padding + text)
        yield "  ".join(padded).rstrip()


def _get_display_width(text: str) -> int:
    """Count terminal cells: a Chinese character takes two, and a combining accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def write_csv(
    file: TextIO, header: Sequence[str], rows: Iterable[Iterable[CellValue]], formats: Sequence[str]
) -> None:
    """Write a table in which no text is a formula to a spreadsheet, or a command to a terminal.

    `formats` has the format of each column's floats, such as `.3f`. None is an empty cell.
    """
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows(map(_format_csv_cell, row, formats) for row in (header, *rows))


def _format_csv_cell(value: CellValue, float_format: str) -> CellValue:
    if isinstance(value, str):
        return escape_csv_formula(escape_to_single_line(value))
    return format(value, float_format) if isinstance(value, float) else value
