"""Build the main table of the HTML, Markdown and LaTeX reports: each arm's F1 and its tests."""

from collections.abc import Iterator
from typing import NamedTuple

from conll2011.significance.inference import (
    ALPHA,
    MAX_EXACT_TEST_UNITS,
    MIN_CHANGED_FOR_INTERVAL,
    MIN_CHANGED_FOR_TEST,
    RESAMPLE_COUNT,
)
from conll2011.support.tables import format_count
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.outcomes import Outcome, compute_outcomes
from harness.report.sections.section import Section
from harness.report.wording import format_delta, format_interval, get_metric_name, get_name_heading
from harness.scoring.link_counts import TARGET_CLASS
from harness.scoring.verdicts import BaseScoreboard, format_p_value

TEST_COLUMNS = ("Δ CoNLL", "95% interval", "p", "W/T/L")
TARGET_COLUMNS = ("Target links", "Δ target", "p")

_GOLD_MENTIONS_MARK = "§"
_BLANC_COMPONENTS = {"blanc_coref", "blanc_noncoref"}


class ScoreLine(NamedTuple):
    """One arm in the score table."""

    arm: str
    label: str
    """The arm's name, marked if it received gold mentions."""
    scores: list[str]
    outcome: Outcome | None
    """None for the first arm."""
    test_cells: list[str]
    """Cells under `TEST_COLUMNS`."""
    target_cells: list[str]
    """Cells under `TARGET_COLUMNS`; empty if the comparison has no targets."""


class ScoreTable(NamedTuple):
    heading: str
    """Heading of the column of arm names."""
    metrics: list[str]
    lines: list[ScoreLine]
    caption: str
    has_several_baselines: bool

    @property
    def outcomes(self) -> list[Outcome]:
        return [line.outcome for line in self.lines if line.outcome]

    def to_section(self) -> Section:
        text_header = [self.heading, "Baseline"] if self.has_several_baselines else [self.heading]
        test_header = TEST_COLUMNS if self.outcomes else ()
        target_header = TARGET_COLUMNS[: len(self.lines[0].target_cells)]
        rows = []
        for line in self.lines:
            names = [line.label, line.outcome.baseline if line.outcome else ""][: len(text_header)]
            rows.append([*names, *line.scores, *line.test_cells[: len(test_header)], *line.target_cells])
        header = [*text_header, *self.metrics, *test_header, *target_header]
        return Section("", header, rows, self.caption, len(text_header))


def build_score_summary(comparison: AnalyzedComparison) -> ScoreTable:
    scoreboard = comparison.scoreboard
    metrics = [name for name in scoreboard.metrics if name not in _BLANC_COMPONENTS] or scoreboard.metrics
    f1_cells = {(row.arm, row.metric): f"{row.f1:.3f}" for row in scoreboard.rows}
    lines = [
        ScoreLine(
            arm=arm.name,
            label=f"{arm.name} {_GOLD_MENTIONS_MARK}" if arm.gold_mentions else arm.name,
            scores=[f1_cells[arm.name, metric] for metric in metrics],
            outcome=outcome,
            test_cells=_format_test_cells(scoreboard, arm.name),
            target_cells=_format_target_cells(comparison, arm.name),
        )
        for arm, outcome in zip(comparison.arms, [None, *compute_outcomes(comparison)], strict=True)
    ]
    return ScoreTable(
        heading=get_name_heading(comparison).capitalize(),
        metrics=list(map(get_metric_name, metrics)),
        lines=lines,
        caption=" ".join([*_describe_scores(comparison), *_describe_tests(comparison)]),
        has_several_baselines=comparison.has_several_baselines,
    )


def _format_test_cells(scoreboard: BaseScoreboard, arm: str) -> list[str]:
    if arm not in scoreboard.tests:
        return [""] * len(TEST_COLUMNS)
    test, p_adjusted = scoreboard.tests[arm], scoreboard.p_adjusted[arm]
    return [
        format_delta(test.delta) + ("*" if p_adjusted < ALPHA else ""),
        format_interval(test.ci_low, test.ci_high) + ("" if test.interval_reliable else "†"),
        format_p_value(p_adjusted) if test.testable else "n/a‡",
        f"{test.wins}/{test.ties}/{test.losses}",
    ]


def _format_target_cells(comparison: AnalyzedComparison, arm: str) -> list[str]:
    links = comparison.link_scoreboard
    if not links.has_targets:
        return []
    (f1_cell,) = (f"{row.f1:.3f}" for row in links.rows if (row.arm, row.link_class) == (arm, TARGET_CLASS))
    delta_cell, _, p_cell, _ = _format_test_cells(links, arm)
    return [f1_cell, delta_cell, p_cell] if links.tests else [f1_cell]


def _describe_scores(comparison: AnalyzedComparison) -> Iterator[str]:
    options = comparison.resolved_options
    settings = f"{options.match} matching, {'without' if options.drop_singletons else 'including'} singletons"
    yield f"F1 on {format_count(len(comparison.key), 'document')} ({settings})."
    if comparison.skipped:
        yield f"{format_count(len(comparison.skipped), 'more document')} excluded from every arm."
    if comparison.link_scoreboard.has_targets:
        yield f"A target link is a coreferent pair that includes {_describe_targets(comparison)}."
    if any(arm.gold_mentions for arm in comparison.arms):
        yield f"{_GOLD_MENTIONS_MARK} The resolver received the key's mention spans (gold mentions)."


def _describe_targets(comparison: AnalyzedComparison) -> str:
    if comparison.targets is not None:
        return "one of the given target spans"
    return "a substituted phrase" if comparison.substitutions else "a phrase headed by a retagged word"


def _describe_tests(comparison: AnalyzedComparison) -> Iterator[str]:
    scoreboard, links = comparison.scoreboard, comparison.link_scoreboard
    if not scoreboard.tests:
        return
    tests = [*scoreboard.tests.values(), *links.tests.values()]
    reference = "each row's baseline" if comparison.has_several_baselines else "the first row"
    method = f"{RESAMPLE_COUNT:,} shuffles where over {MAX_EXACT_TEST_UNITS} changed, otherwise exact"
    if all(test.exact for test in tests):
        method = "exact"
    arm_count = len(scoreboard.tests)
    correction = f", with Holm's correction for {arm_count} comparisons" if arm_count > 1 else ""
    yield (
        f"Δ is against {reference}, with a paired bootstrap interval ({RESAMPLE_COUNT:,} resamples, "
        f"seed {comparison.options.seed})."
    )
    yield f"p is from a two-sided paired randomisation test over source documents ({method}){correction}."
    yield "W/T/L counts the source documents that raise, leave and lower the score."
    if min([*scoreboard.p_adjusted.values(), *links.p_adjusted.values()]) < ALPHA:
        yield f"* Significant at {ALPHA}."
    if not all(test.interval_reliable for test in scoreboard.tests.values()):
        yield f"† Unreliable: fewer than {MIN_CHANGED_FOR_INTERVAL} documents changed."
    if not all(test.testable for test in tests):
        yield f"‡ Too few changed documents to test (fewer than {MIN_CHANGED_FOR_TEST})."
