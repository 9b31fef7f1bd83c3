"""The reader of an agreement table: one row per item and one column per annotator."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from conll2011.errors import InputError
from conll2011.support.files import format_path
from conll2011.support.status import logger
from j2n.studies.spreadsheet import SheetRow, read_rows

_EXAMPLE_HEADER = "`item,ann,bob`"
_ITEM_HEADER_PATTERN = re.compile(r"(item|word|adjective|token|sentence|text|subject|id)s?([ _-]?id)?")
_MISSING_PATTERN = re.compile(r"|na|<na>|#?n/a|n\.a|nan|null|#\w+[!?]")
_MISSING_SYMBOLS = frozenset({"-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?"})
_SUMMARY_PATTERN = re.compile(r"(grand )?(total|sum|count|mean|average)s?:?")
_FINAL_PERIOD_PATTERN = re.compile(r"(?<=\w)\.$")
_NUMBER_PATTERN = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")


class LabelTable(NamedTuple):
    annotators: list[str]
    items: list[list[str]]
    """Each annotator's normalised label for each item."""


def read_label_table(
    path: str, delimiter: str | None = None, annotators: Sequence[str] | None = None
) -> LabelTable:
    """Read the columns `annotators`, by default all but the first. Ambiguity raises InputError."""
    rows = read_rows(path, delimiter)
    path = format_path(path)
    if len(rows) < 2:
        raise InputError("expected a header and one row per item", path)
    if len(rows[0].cells) < 2:
        raise InputError("expected columns separated by commas, semicolons or tabs, got one column", path)
    header_index = _find_named_header(rows, annotators, path) if annotators else _infer_header(rows, path)
    header, *body = rows[header_index:]
    if header_index:
        logger.info("%s: skipped the title above the header in line %d", path, header.line)
    if not body:
        raise InputError("expected one row per item below the header", path, header.line)
    for row in body:
        if _fold_cells(row) == _fold_cells(header):
            raise InputError("the header is repeated here", path, row.line)

    columns = _select_columns(header, body, annotators, path)
    _check_summary_rows(body, columns, path)
    _check_items(header, body, columns, path)
    _check_missing_labels(header, body, columns, path)
    table = LabelTable(
        [header.cells[column] for column in columns],
        [[normalize_label(row.cells[column]) for column in columns] for row in body],
    )
    _check_shared_labels(table, path)
    return table


def normalize_label(text: str) -> str:
    """Fold case and whitespace, drop a final period, and normalise numbers: 1, 01, 1.0 and 1,0."""
    label = _FINAL_PERIOD_PATTERN.sub("", _fold_text(text))
    if _NUMBER_PATTERN.fullmatch(label):
        number = f"{Decimal(label.replace(',', '.')):zf}"
        return number.rstrip("0").rstrip(".") if "." in number else number
    return label


def _fold_text(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def _fold_cells(row: SheetRow) -> tuple[str, ...]:
    return tuple(map(_fold_text, row.cells))


def _collect_labels(rows: Sequence[SheetRow], columns: Sequence[int]) -> set[str]:
    return {normalize_label(row.cells[column]) for row in rows for column in columns} - {""}


def _is_item_header(cell: str) -> bool:
    return bool(_ITEM_HEADER_PATTERN.fullmatch(_fold_text(cell)))


def _find_named_header(rows: Sequence[SheetRow], annotators: Sequence[str], path: str) -> int:
    """Return the index of the first row that contains all of `annotators`."""
    missing = [[name for name in annotators if _fold_text(name) not in row] for row in map(_fold_cells, rows)]
    index = min(range(len(rows)), key=lambda candidate: len(missing[candidate]))
    if missing[index]:
        raise InputError(f"the header has no column {missing[index][0]!r}", path, rows[index].line)
    return index


def _infer_header(rows: Sequence[SheetRow], path: str) -> int:
    """Return the header's index. Labels recur in a table, whereas titles and annotator names do not."""
    counts = Counter(
        normalize_label(cell) for cells in set(map(_fold_cells, rows)) for cell in cells[1:] if cell
    )
    first_data_index = next(
        (
            index
            for index, row in enumerate(rows)
            if any(counts[normalize_label(cell)] > 1 for cell in row.cells[1:])
        ),
        len(rows) - 1,
    )
    candidates = [index for index in range(first_data_index + 1) if any(rows[index].cells[1:])]
    # A named item column identifies a header that looks like data, such as `item,1,2` above numeric labels.
    if named := [index for index in candidates if _is_item_header(rows[index].cells[0])]:
        return next((index for index in reversed(named) if index < first_data_index), named[0])
    candidates = [index for index in candidates if index < first_data_index]
    if not candidates:
        problem = f"expected a header such as {_EXAMPLE_HEADER}, got labels or a repeated annotator name"
        raise InputError(f"no header: {problem}", path, rows[first_data_index].line)
    *titles, header_index = candidates
    for index in titles:
        if rows[index].cells.count("") <= rows[header_index].cells.count(""):
            problem = (
                f"either this line is a title or line {rows[header_index].line} is not a header; "
                "delete the title, or name the columns with --annotators"
            )
            raise InputError(problem, path, rows[index].line)
    return header_index


def _select_columns(
    header: SheetRow, body: Sequence[SheetRow], annotators: Sequence[str] | None, path: str
) -> list[int]:
    names = _fold_cells(header)
    if annotators:
        selected_names = set(map(_fold_text, annotators))
        columns = [column for column, name in enumerate(names) if name in selected_names]
    else:
        columns = [column for column, name in enumerate(names) if column and name]
        labels = _collect_labels(body, columns)
        for column in range(1, len(names)):
            if names[column]:
                continue
            for row in body:
                if normalize_label(row.cells[column]) in labels:
                    problem = (
                        f"unnamed annotator: the label {row.cells[column]!r} has no name above it in the "
                        f"header (line {header.line}); add the name, or select columns with --annotators"
                    )
                    raise InputError(problem, path, row.line)
            logger.info("%s: ignored a column that has no name and no labels", path)
    if len(columns) < 2:
        problem = (
            f"expected an item column and at least 2 annotators, as in {_EXAMPLE_HEADER}, got {len(columns)}"
        )
        raise InputError(f"{problem}; without an item column, use --annotators", path, header.line)
    [(name, count)] = Counter(names[column] for column in columns).most_common(1)
    if count > 1:
        raise InputError(f"{count} columns have the annotator name {name!r}", path, header.line)
    if not annotators and _is_label_column(header, body, 0, columns):
        problem = (
            f"no item column: the first column, {header.cells[0]!r}, contains labels; "
            "add a column of item names, or list all annotators with --annotators"
        )
        raise InputError(problem, path, header.line)
    return columns


def _is_label_column(header: SheetRow, body: Sequence[SheetRow], column: int, columns: Sequence[int]) -> bool:
    """Return True if most cells of `column` are labels of `columns`, and it is not a row number."""
    values = [normalize_label(row.cells[column]) for row in body]
    is_row_number = len(set(values)) == len(values) and all(map(str.isdecimal, values))
    if is_row_number or _is_item_header(header.cells[column]):
        return False
    labels = _collect_labels(body, columns)
    return sum(value in labels for value in values) > len(values) / 2


def _check_summary_rows(body: Sequence[SheetRow], columns: Sequence[int], path: str) -> None:
    """Reject a row of totals. "total" may also be an item, but then it has the labels of other rows."""
    summary_rows = [row for row in body if _SUMMARY_PATTERN.fullmatch(_fold_text(row.cells[0]))]
    labels = _collect_labels([row for row in body if row not in summary_rows], columns)
    for row in summary_rows:
        if any(map(_NUMBER_PATTERN.fullmatch, _collect_labels([row], columns) - labels)):
            problem = f"the row {row.cells[0]!r} is a summary; expected one row per item, so delete it"
            raise InputError(problem, path, row.line)


def _check_items(header: SheetRow, body: Sequence[SheetRow], columns: Sequence[int], path: str) -> None:
    """Reject a repeated item. The columns before the first annotator together identify an item."""
    item_columns = [
        column for column in range(columns[0]) if not _is_label_column(header, body, column, columns)
    ]
    line_by_item: dict[tuple[str, ...], int] = {}
    for row in body if item_columns else ():
        item = tuple(_fold_text(row.cells[column]) for column in item_columns)
        if not any(item):
            raise InputError("the row has no item name", path, row.line)
        if line_by_item.setdefault(item, row.line) != row.line:
            problem = f"the item {' '.join(item)!r} is repeated from line {line_by_item[item]}"
            raise InputError(f"{problem}; expected one row per item", path, row.line)


def _check_missing_labels(
    header: SheetRow, body: Sequence[SheetRow], columns: Sequence[int], path: str
) -> None:
    # In a table of `+` and `-`, or of punctuation tags, these symbols are classes.
    has_symbol_classes = not _collect_labels(body, columns).isdisjoint("+,")
    for row, column in product(body, columns):
        label = normalize_label(row.cells[column])
        if _MISSING_PATTERN.fullmatch(label) or (label in _MISSING_SYMBOLS and not has_symbol_classes):
            problem = (
                f"no label from {header.cells[column]!r}, got {row.cells[column]!r}; Fleiss' kappa needs "
                "every annotator's label, so delete the row or select columns with --annotators"
            )
            raise InputError(problem, path, row.line)


def _check_shared_labels(table: LabelTable, path: str) -> None:
    """Reject a column of sentences or numbers, which would count as an annotator who never agrees."""
    label_sets = [set(column) for column in zip(*table.items, strict=True)]
    column_counts = Counter(label for labels in label_sets for label in labels)
    for annotator, labels in zip(table.annotators, label_sets, strict=True):
        if all(column_counts[label] == 1 for label in labels):
            problem = (
                f"the column {annotator!r} shares no label with the others; select columns with --annotators"
            )
            raise InputError(problem, path)
