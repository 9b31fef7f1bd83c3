"""List the sections that follow the score table, in report order."""

from collections.abc import Callable, Collection

from harness.analysis.comparison import AnalyzedComparison
from harness.report.sections.arms import build_arm_section
from harness.report.sections.bounds import build_bound_section
from harness.report.sections.changes import build_change_section
from harness.report.sections.edits import build_edit_section
from harness.report.sections.errors import (
    build_error_breakdown_section,
    build_error_change_section,
    build_error_section,
)
from harness.report.sections.links import build_link_section
from harness.report.sections.section import Section
from harness.report.sections.seeds import build_seed_section
from harness.report.sections.sieves import build_sieve_section

_ALL_FORMATS = ("table", "markdown", "latex", "html")
_DOCUMENT_FORMATS = ("markdown", "latex", "html")
"""For results that the terminal's own score table and verdicts already include."""

SECTIONS: dict[str, tuple[Callable[[AnalyzedComparison], Section], Collection[str]]] = {
    "links": (build_link_section, _DOCUMENT_FORMATS),
    "bounds": (build_bound_section, _DOCUMENT_FORMATS),
    "seeds": (build_seed_section, _ALL_FORMATS),
    "changes": (build_change_section, ["table"]),
    "edits": (build_edit_section, _ALL_FORMATS),
    "errors": (build_error_section, _ALL_FORMATS),
    "error_changes": (build_error_change_section, _ALL_FORMATS),
    "error_breakdowns": (build_error_breakdown_section, ["html"]),
    "sieves": (build_sieve_section, ["html"]),
    "arms": (build_arm_section, _ALL_FORMATS),
}
"""By name, the function that builds each section and the formats that show it."""


def build_sections(comparison: AnalyzedComparison, format: str) -> dict[str, Section]:
    """Return the sections of `format` that have rows, by name."""
    sections = {name: build(comparison) for name, (build, formats) in SECTIONS.items() if format in formats}
    return {name: section for name, section in sections.items() if section.rows}
