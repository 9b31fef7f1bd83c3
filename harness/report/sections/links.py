"""Show each arm's link scores by class."""

from conll2011.significance.inference import ALPHA
from harness.analysis.comparison import AnalyzedComparison
from harness.report.sections.section import Section
from harness.report.wording import get_name_heading
from harness.scoring.link_counts import TARGET_CLASS
from harness.scoring.links import LinkRow


def build_link_section(comparison: AnalyzedComparison) -> Section:
    links = comparison.link_scoreboard
    scores = {(row.arm, row.link_class): row for row in links.rows}
    header = [
        get_name_heading(comparison),
        *(["target precision", "target recall"] if links.has_targets else []),
    ]
    rows = []
    for arm in links.arms:
        target = scores.get((arm, TARGET_CLASS))
        target_cells = [f"{target.precision:.3f}", f"{target.recall:.3f}"] if target else []
        rows.append([arm, *target_cells, *(_format_f1(scores[arm, name]) for name in links.classes)])
    key_counts = ", ".join(f"{name} {scores[links.baseline, name].key_links:,}" for name in links.classes)
    caption = f"F1 by class of link, a pair of mentions in one chain. Links in the key: {key_counts}."
    if any(map(_is_significant, links.rows)):
        caption += f" * Differs from the baseline at {ALPHA}, after Holm's correction within the class."
    return Section("Link scores", [*header, *links.classes], rows, caption)


def _is_significant(row: LinkRow) -> bool:
    return row.p_adjusted is not None and row.p_adjusted < ALPHA


def _format_f1(row: LinkRow) -> str:
    return f"{row.f1:.3f}{'*' if _is_significant(row) else ''}"
