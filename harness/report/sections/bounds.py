"""Show each arm's findings with the bound on its effect, its ceiling and the corpus size that it needs."""

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.conclusions import Conclusion, compute_conclusions
from harness.report.sections.section import Section
from harness.report.wording import SCORE_NAMES, format_delta, get_name_heading
from harness.scoring.verdicts import format_bound


def build_bound_section(comparison: AnalyzedComparison) -> Section:
    conclusions = compute_conclusions(comparison)
    header = [get_name_heading(comparison), "score", "finding", "95% bound", "document limit"]
    caption = (
        "The bound limits the absolute effect, assuming that no document moves the corpus score by more than "
        f"the document limit. The margin of equivalence is {comparison.options.margin:g} CoNLL F1."
    )
    rows = [
        [row.arm, SCORE_NAMES[row.score], row.finding, format_bound(row.bound), f"{row.document_limit:.3f}"]
        for row in conclusions
    ]
    optional_columns = {
        "ceiling": ("The ceiling is the baseline's gain with every target link correct.", _format_ceiling),
        "tokens needed": ("Tokens needed is a rough corpus size for a conclusive finding.", _format_size),
    }
    for heading, (explanation, format_cell) in optional_columns.items():
        cells = list(map(format_cell, conclusions))
        if any(cells):
            header.append(heading)
            caption += f" {explanation}"
            rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
    return Section("Bounds on the effects", header, rows, caption, text_column_count=3)


def _format_ceiling(conclusion: Conclusion) -> str:
    return "" if conclusion.ceiling is None else format_delta(conclusion.ceiling)


def _format_size(conclusion: Conclusion) -> str:
    sizes = list(filter(None, (conclusion.tokens_for_detection, conclusion.tokens_for_equivalence)))
    return f"{min(sizes):,}" if sizes else ""
