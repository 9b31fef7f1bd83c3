"""Count what each arm changed in the resolver's input, by layer."""

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.edits import count_edits
from harness.report.sections.section import Section


def build_edit_section(comparison: AnalyzedComparison) -> Section:
    rows = [
        [row.arm, row.layer, *("" if count is None else str(count) for count in row[2:])]
        for row in count_edits(comparison)
    ]
    return Section(
        "Edits of the resolver's input",
        ["arm", "layer", "tokens", "sentences", "documents"],
        rows,
        "Counts of units that differ from the arm's baseline; edits.csv lists each edit.",
        text_column_count=2,
    )
