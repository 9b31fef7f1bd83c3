"""Scores as plain text. Names come from files, so they are never interpreted as markup or control codes."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from conll2011.significance.inference import (
    MAX_EXACT_TEST_UNITS,
    MIN_CHANGED_FOR_INTERVAL,
    RESAMPLE_COUNT,
)
from conll2011.support.tables import escape_to_single_line, format_table
from harness.scoring.links import LinkRow, LinkScoreboard
from harness.scoring.options import describe_options
from harness.scoring.scoreboard import Scoreboard, ScoreRow
from harness.scoring.verdicts import BaseScoreboard, format_bound, format_p_value, is_conditional

SCORE_HEADER = ("precision", "recall", "F1")
TEST_HEADER = ("delta F1", "95% interval", "p", "changed")

_GOALS = {
    "detection": "are needed to detect an effect of this size",
    "equivalence": "are needed to show equivalence",
}


def print_scores(
    scoreboard: Scoreboard,
    links: LinkScoreboard | None = None,
    *,
    heading: str = "arm",
    file: TextIO | None = None,
) -> None:
    """Print the scoring settings, the metrics, the link scores, and each arm's verdicts."""
    score_header = [*SCORE_HEADER, *(TEST_HEADER if scoreboard.tests else ())]
    cells = [[row.arm, row.metric, *format_score_cells(row)] for row in scoreboard.rows]
    lines = [f"Scoring: {describe_options(scoreboard.options)}.", ""]
    lines += format_table([heading, "metric", *score_header], cells, left=range(2))
    if links:
        cells = [
            [row.arm, row.link_class, f"{row.key_links:,}", *format_score_cells(row)] for row in links.rows
        ]
        lines += ["", *format_table([heading, "links", "in key", *score_header], cells, left=range(2))]
    for arm in scoreboard.tests:
        lines += ["", *format_verdict_lines(scoreboard, arm, links)]
    if scoreboard.tests:
        verdict_score = "CoNLL F1 and target links" if links and links.has_targets else "CoNLL F1"
        rows = [*scoreboard.rows, *(links.rows if links else ())]
        lines += ["", *describe_tests(scoreboard.options.seed, verdict_score, rows)]
    print("\n".join(lines), file=file)


def print_documents(scoreboard: Scoreboard, *, heading: str = "arm", file: TextIO | None = None) -> None:
    """Print each document's own scores."""
    rows = [
        [
            document,
            arm,
            metric,
            *(f"{value:.3f}" for value in scoreboard.compute_scores(metric, counts[index])),
        ]
        for index, document in enumerate(scoreboard.documents)
        for arm, counts in scoreboard.counts.items()
        for metric in scoreboard.metrics
    ]
    header = ["document", heading, "metric", *SCORE_HEADER]
    print("\n".join(format_table(header, rows, left=range(3))), file=file)


def format_score_cells(row: ScoreRow | LinkRow) -> list[str]:
    """Return the cells under `SCORE_HEADER`, and under `TEST_HEADER` if the row has a test."""
    cells = [f"{row.precision:.3f}", f"{row.recall:.3f}", f"{row.f1:.3f}"]
    if row.p_value is None:
        return cells
    mark = "*" if row.documents_changed < MIN_CHANGED_FOR_INTERVAL else " "
    interval = f"[{row.ci_low:+.3f}, {row.ci_high:+.3f}]{mark}"
    return [*cells, f"{row.delta_f1:+.3f}", interval, format_p_value(row.p_value), str(row.documents_changed)]


def format_verdict_lines(
    scoreboard: BaseScoreboard, arm: str, links: LinkScoreboard | None = None
) -> list[str]:
    """Return `arm`'s verdict on CoNLL F1 and on target links, each followed by its evidence."""
    name = escape_to_single_line(arm)
    lines = [f"{name}: {escape_to_single_line(scoreboard.verdict(arm))}", *_format_evidence(scoreboard, arm)]
    if links and links.has_targets:
        lines += [
            f"{name}, target links: {escape_to_single_line(links.verdict(arm))}",
            *_format_evidence(links, arm),
        ]
    return lines


def _format_evidence(scoreboard: BaseScoreboard, arm: str) -> Iterator[str]:
    test, bound = scoreboard.tests[arm], scoreboard.bounds[arm]
    caveat = "" if test.interval_reliable else " (unreliable on so few changed documents)"
    interval = f"95% interval [{test.ci_low:+.3f}, {test.ci_high:+.3f}]{caveat}"
    yield f"  {scoreboard.score_name} {test.delta:+.3f}, {interval}"
    yield (
        f"  counts changed in {test.changed} of {test.wins + test.ties + test.losses} documents; "
        f"wins/ties/losses {test.wins}/{test.ties}/{test.losses}; "
        f"smallest attainable p {format_p_value(test.smallest_p)}"
    )
    if is_conditional(bound):
        yield f"  with no limit on a document's change, the bound is {format_bound(bound.worst_case)}"
    if (ceiling := scoreboard.get_ceiling(arm)) is not None:
        yield f"  ceiling: with every target link correct, the baseline would gain {ceiling:+.3f}"
    for size in scoreboard.estimate_required_text(arm):
        yield f"  roughly {size.documents:,} documents ({size.tokens:,} tokens) {_GOALS[size.goal]}"


def describe_tests(seed: int, verdict_score: str, rows: Sequence[ScoreRow | LinkRow]) -> list[str]:
    """Return the footnotes of a table of `rows`, whose verdicts rest on `verdict_score`."""
    lines = [
        f"Paired randomisation over source documents: exact up to {MAX_EXACT_TEST_UNITS} changed, "
        f"else {RESAMPLE_COUNT:,} shuffles. Seed {seed}.",
        f"Verdicts rest on {verdict_score}. The p column is uncorrected, and exploratory in any other row.",
    ]
    if any(row.p_value is not None and row.documents_changed < MIN_CHANGED_FOR_INTERVAL for row in rows):
        lines.append(
            f"* Unreliable bootstrap interval: fewer than {MIN_CHANGED_FOR_INTERVAL} documents changed."
        )
    return lines
