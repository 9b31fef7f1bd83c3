"""Count each arm's retagged words and changed links."""

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.outcomes import compute_outcomes
from harness.report.sections.section import Section
from harness.report.wording import get_name_heading

_RETAG_COLUMNS = {"words_retagged": "words retagged", "documents_retagged": "documents retagged"}
_CHANGE_COLUMNS = {
    "chains_changed": "documents with changed chains",
    "links_repaired": "links repaired",
    "links_broken": "links broken",
}


def build_change_section(comparison: AnalyzedComparison) -> Section:
    columns = (_RETAG_COLUMNS if comparison.is_tagged else {}) | _CHANGE_COLUMNS
    rows = [
        [outcome.arm, *(str(getattr(outcome, field)) for field in columns)]
        for outcome in compute_outcomes(comparison)
    ]
    return Section("Changes from the baseline", [get_name_heading(comparison), *columns.values()], rows)
