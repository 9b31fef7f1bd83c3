"""Write a comparison as CSV or JSON, for other programs."""

import json
from typing import Any, TextIO

from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.edits import count_edits
from harness.analysis.outcomes import compute_outcomes
from harness.report.errors import build_error_json
from harness.report.tables import scores
from harness.report.tables.decisions import build_sieve_table
from harness.runs.comparison import Arm


def write_csv(comparison: AnalyzedComparison, file: TextIO) -> None:
    scores.build_score_table(comparison).write_csv(file)


def write_json(comparison: AnalyzedComparison, file: TextIO) -> None:
    result = {
        "format_version": 1,
        "baseline": comparison.baseline.name,
        "documents": len(comparison.key),
        "arms": [_describe_arm(comparison, arm) for arm in comparison.arms],
        "scores": [row._asdict() for row in comparison.scoreboard.rows],
        "links": scores.build_link_table(comparison).to_records(),
        "outcomes": [
            outcome._asdict() | {"test": outcome.test.to_record()} for outcome in compute_outcomes(comparison)
        ],
        "verdicts": scores.build_verdict_table(comparison).to_records(),
        "seeds": scores.build_seed_table(comparison).to_records(),
        "edits": [row._asdict() for row in count_edits(comparison)],
        "breakdowns": scores.build_breakdown_table(comparison).to_records(),
        **build_error_json(comparison),
        "sieves": build_sieve_table(comparison).to_records(),
        "notes": comparison.notes,
        "skipped": dict(comparison.skipped),
        "signature": dict(comparison.signature),
    }
    print(json.dumps(result, indent=2), file=file)


def _describe_arm(comparison: AnalyzedComparison, arm: Arm) -> dict[str, Any]:
    return {
        "name": arm.name,
        "baseline": comparison.scoreboard.baselines.get(arm.name),
        "description": arm.description,
        "gold_mentions": arm.gold_mentions,
        "seed_group": arm.seed_group,
        "settings": dict(arm.settings),
    }
