"""Show the spread of deltas over the seeds of each seed group."""

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.seeds import compute_seed_spreads
from harness.report.sections.section import Section
from harness.report.wording import SCORE_NAMES, format_delta


def build_seed_section(comparison: AnalyzedComparison) -> Section:
    rows = [
        [
            *(spread.group, SCORE_NAMES[spread.score], str(spread.seeds), format_delta(spread.mean_delta_f1)),
            "" if spread.standard_deviation is None else f"{spread.standard_deviation:.3f}",
            *map(format_delta, (spread.min_delta_f1, spread.max_delta_f1)),
        ]
        for spread in compute_seed_spreads(comparison)
    ]
    header = ["group", "score", "seeds", "mean delta", "standard deviation", "minimum", "maximum"]
    return Section("Spread over seeds", header, rows, text_column_count=2)
