"""Format the error analysis as text for `harness.score`, and as JSON."""

from typing import Any, TextIO

from harness.analysis.comparison import AnalyzedComparison
from harness.report.sections.errors import build_error_change_section, build_error_section
from harness.report.summary import write_section
from harness.report.tables.errors import build_error_breakdown_table, build_error_class_table


def write_error_summary(comparison: AnalyzedComparison, file: TextIO) -> None:
    for section in (build_error_section(comparison), build_error_change_section(comparison)):
        if section.rows:
            write_section(section, file)


def build_error_json(comparison: AnalyzedComparison) -> dict[str, Any]:
    return {
        "error_classes": build_error_class_table(comparison).to_records(),
        "error_breakdowns": build_error_breakdown_table(comparison).to_records(),
    }
