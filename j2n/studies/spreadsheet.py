"""Rows of a delimited text file, as spreadsheets and statistics packages save it."""

import csv
import io
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from conll2011.errors import InputError
from conll2011.support.files import format_path, read_text

_DELIMITERS = "\t;,|"


class SheetRow(NamedTuple):
    line: int
    cells: tuple[str, ...]


def read_rows(path: str, delimiter: str | None = None) -> list[SheetRow]:
    """Return the stripped cells, padded to equal width, without empty rows and empty columns."""
    text = read_text(path)
    delimiter = delimiter or max(_DELIMITERS, key=lambda candidate: _score_delimiter(text, candidate))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: dict[int, list[str]] = {}
    try:
        for row in reader:
            if "".join(row).strip():
                rows[reader.line_num] = [cell.strip() for cell in row]
    except csv.Error as error:
        raise InputError(f"not a CSV table: {error}", format_path(path), reader.line_num) from None
    columns = [column for column in zip_longest(*rows.values(), fillvalue="") if any(column)]
    return list(map(SheetRow, rows, zip(*columns, strict=True)))


def _score_delimiter(text: str, delimiter: str) -> tuple[int, int]:
    """Return how many lines `delimiter` splits into the same number of cells, and that number."""
    # Line by line, so that a quote that is unbalanced under this delimiter affects one line only.
    lines = (line[: csv.field_size_limit()] for line in text.split("\n"))
    widths = Counter(len(next(csv.reader([line], delimiter=delimiter))) for line in lines)
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
