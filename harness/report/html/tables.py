"""Format report sections as HTML tables, with links to the views and text for the copy buttons."""

from collections.abc import Callable, Sequence
from io import StringIO
from typing import NamedTuple

from harness.analysis.comparison import AnalyzedComparison
from harness.report.html.cell_links import CELL_LINKERS
from harness.report.html.sections import build_error_ranking_section, build_metric_section
from harness.report.latex import format_latex_section
from harness.report.markdown import format_markdown_section
from harness.report.score_table import build_score_summary
from harness.report.sections.registry import build_sections
from harness.report.sections.section import Section
from harness.report.tables import scores
from harness.report.tables.decisions import build_sieve_table
from harness.report.tables.errors import build_error_breakdown_table, build_error_class_table
from harness.report.tables.table import Table

_CSV_TABLES: dict[str, Callable[[AnalyzedComparison], Table]] = {
    "summary": scores.build_score_table,
    "metrics": scores.build_score_table,
    "links": scores.build_link_table,
    "bounds": scores.build_verdict_table,
    "seeds": scores.build_seed_table,
    "errors": build_error_class_table,
    "error_rankings": build_error_class_table,
    "error_changes": build_error_class_table,
    "error_breakdowns": build_error_breakdown_table,
    "sieves": build_sieve_table,
}
"""Sections whose cells are formatted for reading, each with the table that contains its plain numbers."""


class HtmlTable(NamedTuple):
    name: str
    section: Section
    addresses: Sequence[Sequence[str]]
    """Link target of each cell, or an empty string."""
    copies: dict[str, str]
    """Text of each copy button, by format name."""


def build_html_tables(comparison: AnalyzedComparison) -> dict[str, HtmlTable]:
    """Return the tables `summary` and `metrics`, then one for each registered section."""
    sections = {
        "summary": build_score_summary(comparison).to_section(),
        "metrics": build_metric_section(comparison),
    }
    for name, section in build_sections(comparison, "html").items():
        if name != "arms":  # The arm summaries replace it.
            sections[name] = section
        if name == "errors" and len(comparison.arms) > 1:
            sections["error_rankings"] = build_error_ranking_section(comparison)
    return {name: _build_html_table(comparison, name, section) for name, section in sections.items()}


def _build_html_table(comparison: AnalyzedComparison, name: str, section: Section) -> HtmlTable:
    link_cell = CELL_LINKERS.get(name)
    addresses = [
        [
            link_cell(comparison, index, row, heading) if link_cell and cell else ""
            for heading, cell in zip(section.header, row, strict=True)
        ]
        for index, row in enumerate(section.rows)
    ]
    table = _CSV_TABLES[name](comparison) if name in _CSV_TABLES else Table(section.header, section.rows)
    csv_file = StringIO()
    table.write_csv(csv_file)
    copies = {
        "LaTeX": format_latex_section(section),
        "Markdown": format_markdown_section(section),
        "CSV": csv_file.getvalue(),
    }
    return HtmlTable(name, section, addresses, copies)
