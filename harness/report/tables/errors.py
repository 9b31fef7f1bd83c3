"""Tabulate each arm's errors, their totals by class, and their breakdowns."""

from collections.abc import Iterator, Sequence
from io import StringIO

from conll2011.support.tables import CellValue, write_csv
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.errors.classes import CorefError
from harness.analysis.errors.documents import DocumentErrors, find_errors
from harness.analysis.errors.summary import compute_error_breakdowns, summarize_errors
from harness.report.passage import Passage
from harness.report.tables.table import SCORE_FORMAT, Table

_ERROR_COLUMNS = (
    *("arm", "document", "class", "sentence", "first", "last", "left", "mention", "right"),
    *("mention_type", "distance", "genre", "antecedent", "antecedent_first", "antecedent_last"),
    *("reference", "reference_first", "reference_last", "mention_count", "mentions"),
)
_CLASS_COLUMNS = ("arm", "class", "errors", "f1_gain", "baseline", "delta_errors", "delta_f1_gain")
_BREAKDOWN_COLUMNS = ("arm", "facet", "label", "class", "errors", "delta_errors")


_Rows = Sequence[Sequence[CellValue]]


def build_error_table(comparison: AnalyzedComparison) -> Table:
    rows = [(name, *row) for name, document_rows in _iter_document_rows(comparison) for row in document_rows]
    return Table(_ERROR_COLUMNS, rows, integer_columns=["distance", "antecedent_first", "antecedent_last"])


def format_error_csv(comparison: AnalyzedComparison) -> str:
    """Return `build_error_table` as CSV. Most rows recur in every arm, and are escaped only once."""
    lines = [",".join(_ERROR_COLUMNS)]
    lines_by_rows_id: dict[int, list[str]] = {}
    for name, rows in _iter_document_rows(comparison):
        if id(rows) not in lines_by_rows_id:
            lines_by_rows_id[id(rows)] = _format_csv_lines(rows)
        (arm_cell,) = _format_csv_lines([[name]])
        lines += [f"{arm_cell},{line}" for line in lines_by_rows_id[id(rows)]]
    return "\n".join(lines) + "\n"


def _format_csv_lines(rows: _Rows) -> list[str]:
    file = StringIO()
    write_csv(file, (), rows, [""] * len(_ERROR_COLUMNS))
    # The first line is the empty header. No cell has a line break, because `write_csv` escapes them.
    return file.getvalue().split("\n")[1:-1]


def _iter_document_rows(comparison: AnalyzedComparison) -> Iterator[tuple[str, _Rows]]:
    """Yield each arm's name with each document's rows, without the column `arm`. Equal rows are one list."""
    errors = find_errors(comparison)
    # A control arm has other words, so equal errors need not have equal rows.
    rows: dict[tuple[DocumentErrors, tuple[str, ...]], _Rows] = {}
    for arm in comparison.arms:
        for key, document, result in zip(comparison.key, arm.documents, errors[arm.name], strict=True):
            cache_key = (result, document.words)
            if cache_key not in rows:
                passage = Passage(document)
                rows[cache_key] = [
                    (key.id, *_build_error_cells(error, passage, key.genre)) for error in result.errors
                ]
            yield arm.name, rows[cache_key]


def _build_error_cells(error: CorefError, passage: Passage, genre: str) -> tuple[CellValue, ...]:
    mention, antecedent = error.mention, error.antecedent
    left, right = passage.get_context(mention)
    return (
        *(str(error.error_class), passage.get_sentence_index(mention[0]), *mention),
        *(left, passage.get_text(mention), right),
        *(str(error.mention_type) if error.mention_type else None, error.distance, genre or None),
        *((passage.get_text(antecedent), *antecedent) if antecedent else (None, None, None)),
        *(passage.get_text(error.reference), *error.reference),
        *(len(error.mentions), " | ".join(map(passage.get_text, error.mentions))),
    )


def build_error_class_table(comparison: AnalyzedComparison) -> Table:
    rows = [
        (row.arm, str(row.error_class), *row[2:])
        for summaries in summarize_errors(comparison).values()
        for row in summaries
    ]
    return Table(_CLASS_COLUMNS, rows, SCORE_FORMAT, integer_columns=["delta_errors"])


def build_error_breakdown_table(comparison: AnalyzedComparison) -> Table:
    rows = [(*row[:3], str(row.error_class), *row[4:]) for row in compute_error_breakdowns(comparison)]
    return Table(_BREAKDOWN_COLUMNS, rows, integer_columns=["delta_errors"])
