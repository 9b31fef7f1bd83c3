"""Tabulate scores: by metric, link class, seed group, breakdown label and document, and the verdicts."""

from harness.analysis.breakdowns import Breakdown, compute_breakdowns
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.conclusions import Conclusion, compute_conclusions
from harness.analysis.seeds import SeedSpread, compute_seed_spreads
from harness.report.tables.table import SCORE_FORMAT, Table
from harness.scoring.links import LINK_COLUMNS
from harness.scoring.scoreboard import DocumentRow, ScoreRow


def build_score_table(comparison: AnalyzedComparison) -> Table:
    """Return scores.csv, with two more columns where a row could be misread without them."""
    scoreboard = comparison.scoreboard
    gold_mentions = {arm.name: arm.gold_mentions for arm in comparison.arms}
    if not comparison.has_several_baselines and not any(gold_mentions.values()):
        return Table(ScoreRow._fields, scoreboard.rows, SCORE_FORMAT)
    rows = [(*row, scoreboard.baselines.get(row.arm), gold_mentions[row.arm]) for row in scoreboard.rows]
    return Table((*ScoreRow._fields, "baseline", "gold_mentions"), rows, SCORE_FORMAT)


def build_link_table(comparison: AnalyzedComparison) -> Table:
    return Table(LINK_COLUMNS, comparison.link_scoreboard.rows, SCORE_FORMAT)


def build_verdict_table(comparison: AnalyzedComparison) -> Table:
    size_columns = [name for name in Conclusion._fields if name.startswith(("documents_", "tokens_"))]
    return Table(Conclusion._fields, compute_conclusions(comparison), SCORE_FORMAT, size_columns)


def build_seed_table(comparison: AnalyzedComparison) -> Table:
    return Table(SeedSpread._fields, compute_seed_spreads(comparison), SCORE_FORMAT)


def build_breakdown_table(comparison: AnalyzedComparison) -> Table:
    return Table(Breakdown._fields, compute_breakdowns(comparison), SCORE_FORMAT)


def build_document_table(comparison: AnalyzedComparison) -> Table:
    genres = {document.id: document.genre for document in comparison.key}
    changed = {
        (comparison.key[index].id, arm) for arm, indices in comparison.changed.items() for index in indices
    }
    rows = [
        (*row, (row.document, row.arm) in changed, genres[row.document])
        for row in comparison.scoreboard.document_rows
    ]
    return Table((*DocumentRow._fields, "chains_changed", "genre"), rows)
