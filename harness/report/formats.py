"""Register the output formats that `--format` selects."""

import sys
from collections.abc import Callable
from typing import TextIO

from conll2011.errors import UserError
from conll2011.support.status import print_status
from harness.analysis.comparison import AnalyzedComparison
from harness.report import data, latex, markdown, summary
from harness.report.terminal import format_verdict_lines
from harness.report.wording import format_notes

_WRITERS: dict[str, Callable[[AnalyzedComparison, TextIO], None]] = {
    "table": summary.write_summary,
    "csv": data.write_csv,
    "json": data.write_json,
    "markdown": markdown.write_markdown,
    "latex": latex.write_latex,
}

FORMATS = tuple(_WRITERS)


def write_report(comparison: AnalyzedComparison, format: str, file: TextIO) -> None:
    """Write `comparison` to `file` in one of `FORMATS`."""
    if format not in FORMATS:
        raise UserError(f"format {format!r} is unknown; choose from {', '.join(FORMATS)}")
    _WRITERS[format](comparison, file)


def print_report(comparison: AnalyzedComparison, format: str) -> None:
    """Print a command's result to stdout, and its notes and skipped documents to stderr."""
    # The table ends with the notes, and one terminal need not show them twice.
    if not (format == "table" and sys.stdout.isatty() and sys.stderr.isatty()):
        for line in format_notes(comparison):
            print_status(line)
    if format == "csv":
        # A p-value can mislead without its verdict, which has no column in scores.csv.
        for arm in comparison.scoreboard.tests:
            print_status(
                "\n".join(format_verdict_lines(comparison.scoreboard, arm, comparison.link_scoreboard))
            )
    write_report(comparison, format, sys.stdout)
