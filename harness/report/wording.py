"""Format the numbers, the headline and the notes that all report formats share, as plain text."""

import re
from collections.abc import Sequence

from conll2011.support.tables import escape_to_single_line
from harness.analysis.comparison import AnalyzedComparison
from harness.scoring.link_counts import TARGET_CLASS
from harness.scoring.options import PRIMARY_METRIC
from harness.scoring.verdicts import BaseScoreboard, Finding

METRIC_NAMES = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc_coref": "BLANC links",
    "blanc_noncoref": "BLANC non-links",
    "blanc": "BLANC",
    "lea": "LEA",
    "mor": "MOR",
    "zero": "Zeros",
    "conll": "CoNLL",
}

SCORE_NAMES = {PRIMARY_METRIC: "CoNLL F1", TARGET_CLASS: "target links"}
"""Display names of the scores that have verdicts."""

QUOTATION_NOTICE = "The notes may quote the corpus. Share them only as the corpus's licence allows."

_QUOTATION = re.compile(r"""(?<!\w)(['"]).+\1(?!\w)""")
_MAX_NAMED_ARMS = 3
_ROUNDING_ERROR = 1e-10

_FINDING_CLAUSES = {
    Finding.BETTER: ("is", "are", "significantly better than {baseline}"),
    Finding.WORSE: ("is", "are", "significantly worse than {baseline}"),
    Finding.EQUIVALENT: ("is", "are", "equivalent to {baseline} at the margin of {margin:g}"),
    Finding.NOT_SIGNIFICANT: ("shows", "show", "no significant difference from {baseline}"),
    Finding.UNDERPOWERED: ("has", "have", "too few changed documents to pass the correction"),
    Finding.UNTESTABLE: ("has", "have", "too few changed documents to test"),
}
"""For each finding, the singular verb, the plural verb and the predicate."""


def format_headline(comparison: AnalyzedComparison) -> str:
    """Return the verdict on all arms: one sentence on CoNLL F1, and one on target links if there are any."""
    if len(comparison.arms) == 1:
        return f"These are the scores of {comparison.baseline.name}, with no other arm to compare."
    baseline = "the baseline of the same setting" if comparison.has_several_baselines else "the baseline"
    scoreboards = (comparison.scoreboard, comparison.link_scoreboard)
    return " ".join(
        _summarize_findings(scoreboard, baseline) for scoreboard in scoreboards if scoreboard.tests
    )


def _summarize_findings(scoreboard: BaseScoreboard, baseline: str) -> str:
    if len(scoreboard.tests) == 1:
        ((arm, test),) = scoreboard.tests.items()
        return (
            f"{arm} moves {scoreboard.score_name} by {format_delta(test.delta)}: {scoreboard.verdict(arm)}."
        )
    clauses = []
    for finding, (singular, plural, predicate) in _FINDING_CLAUSES.items():
        if arms := [arm for arm in scoreboard.tests if scoreboard.get_finding(arm) == finding]:
            subject, verb = _format_arm_list(scoreboard, arms), singular if len(arms) == 1 else plural
            clauses.append(
                f"{subject} {verb} {predicate.format(baseline=baseline, margin=scoreboard.margin)}"
            )
    return f"On {scoreboard.score_name}, {'; '.join(clauses)}."


def _format_arm_list(scoreboard: BaseScoreboard, arms: Sequence[str]) -> str:
    if len(arms) > _MAX_NAMED_ARMS:
        return f"{len(arms)} arms"
    *others, last = (f"{arm} ({format_delta(scoreboard.tests[arm].delta)})" for arm in arms)
    return f"{', '.join(others)} and {last}" if others else last


def get_metric_name(metric: str) -> str:
    """Return the display name of `metric`, which defaults to its registered name."""
    return METRIC_NAMES.get(metric, metric)


def get_name_heading(comparison: AnalyzedComparison) -> str:
    """Return the heading of a column of arm names."""
    return "arm" if comparison.is_tagged else "response"


def format_delta(delta: float) -> str:
    """Format `delta` with a sign and a Unicode minus. A value that only rounds to zero keeps its sign."""
    return f"{delta:+.3f}".replace("-", "−") if abs(delta) > _ROUNDING_ERROR else "0.000"


def format_interval(low: float, high: float) -> str:
    return f"[{format_delta(low)}, {format_delta(high)}]"


def split_mark(cell: str) -> tuple[str, str]:
    """Split a cell into its number and its footnote mark, which is set outside the column's alignment."""
    number = cell.rstrip("*†‡")
    return number, cell[len(number) :]


def format_notes(comparison: AnalyzedComparison) -> list[str]:
    """Return one line for each note and each skipped document."""
    lines = [f"Note: {note}" for note in comparison.notes]
    lines += [f"Skipped {name}: {reason}" for name, reason in comparison.skipped.items()]
    return list(map(escape_to_single_line, lines))


def format_footer(comparison: AnalyzedComparison) -> list[str]:
    """Return the lines of `format_notes`, a licence notice if they quote anything, and the signature."""
    lines = format_notes(comparison)
    if any(map(_QUOTATION.search, lines)):
        lines.append(QUOTATION_NOTICE)
    if "line" in comparison.signature:
        lines.append(escape_to_single_line(f"Signature: {comparison.signature['line']}"))
    return lines
