"""Link table cells to the views that list the passages behind them."""

from collections.abc import Callable, Sequence

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.errors.classes import ErrorClass
from harness.report.html.addresses import format_address
from harness.report.html.views.targets import TARGET_FACET
from harness.report.score_table import TARGET_COLUMNS, TEST_COLUMNS
from harness.scoring.link_counts import TARGET_CLASS

CellLinker = Callable[[AnalyzedComparison, int, Sequence[str], str], str]
"""Takes the comparison, a row's index, its cells and a column heading. Returns an address, or ""."""

_ERROR_CLASSES = {error_class.label: str(error_class) for error_class in ErrorClass}


def _get_summary_address(comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str) -> str:
    views = {TEST_COLUMNS[0]: "changes", TARGET_COLUMNS[0]: "targets", TARGET_COLUMNS[1]: "targets"}
    return format_address(comparison, views[heading], comparison.arms[index].name) if heading in views else ""


def _get_link_score_address(
    comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str
) -> str:
    if not heading.startswith(TARGET_CLASS):
        return ""
    _, _, label = heading.partition(":")
    filters = {"facet": TARGET_FACET, "label": label} if label else {}
    return format_address(comparison, "targets", row[0], **filters)


def _get_edit_address(comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str) -> str:
    return format_address(comparison, "edits", row[0], outcome=row[1]) if heading == "layer" else ""


def _get_error_address(comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str) -> str:
    if heading != "errors":
        return ""
    return format_address(comparison, "errors", comparison.baseline.name, outcome=_ERROR_CLASSES[row[0]])


def _get_error_ranking_address(
    comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str
) -> str:
    if heading != "errors":
        return ""
    return format_address(comparison, "errors", row[0], outcome=_ERROR_CLASSES[row[1]])


def _get_error_change_address(
    comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str
) -> str:
    if heading not in _ERROR_CLASSES:
        return ""
    return format_address(comparison, "errors", row[0], outcome=_ERROR_CLASSES[heading])


def _get_error_breakdown_address(
    comparison: AnalyzedComparison, index: int, row: Sequence[str], heading: str
) -> str:
    if heading not in _ERROR_CLASSES:
        return ""
    filters = {"outcome": _ERROR_CLASSES[heading], "facet": row[0].replace(" ", "_"), "label": row[1]}
    return format_address(comparison, "errors", comparison.baseline.name, **filters)


CELL_LINKERS: dict[str, CellLinker] = {
    "summary": _get_summary_address,
    "links": _get_link_score_address,
    "edits": _get_edit_address,
    "errors": _get_error_address,
    "error_rankings": _get_error_ranking_address,
    "error_changes": _get_error_change_address,
    "error_breakdowns": _get_error_breakdown_address,
}
"""By section name. The cells of other sections have no links."""
