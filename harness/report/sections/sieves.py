"""Show each sieve's links and precision."""

from collections import defaultdict

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.sieves import count_sieve_links
from harness.report.sections.section import Section


def build_sieve_section(comparison: AnalyzedComparison) -> Section:
    rows_by_arm = defaultdict(list)
    for row in count_sieve_links(comparison):
        rows_by_arm[row.arm].append(row)
    rows = []
    for name, arm_rows in rows_by_arm.items():
        baseline_name = comparison.get_baseline(comparison.get_arm(name)).name
        baseline_values = {row[1:] for row in rows_by_arm.get(baseline_name, ()) if baseline_name != name}
        rows += [
            [
                *(name, row.sieve or "(no sieve)", f"{row.links:,}", f"{row.correct_links:,}"),
                *("" if row.precision is None else f"{row.precision:.1f}", f"{row.removed_links:,}"),
            ]
            for row in arm_rows
            if row[1:] not in baseline_values
        ]
    caption = (
        "A link is correct if the key has both mentions in one chain. Removed links were undone by "
        "post-processing, and are not scored. A row that equals the baseline's is omitted."
    )
    header = ["arm", "sieve", "links", "correct", "precision", "removed"]
    return Section("Links by sieve", header, rows, caption, text_column_count=2)
