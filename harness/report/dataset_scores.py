"""The output of `harness.score` for several data sets: a row for each, and the macro-average."""

from collections.abc import Iterator
from typing import Any, TextIO

from conll2011.support.tables import escape_to_single_line, format_table
from harness.report import scores
from harness.report.scores import OutputOptions, Record
from harness.report.sections.section import Section
from harness.report.terminal import (
    SCORE_HEADER,
    TEST_HEADER,
    describe_tests,
    format_score_cells,
    format_verdict_lines,
)
from harness.scoring.files import ScoredDatasets
from harness.scoring.options import describe_options
from harness.scoring.scoreboard import ScoreRow

MACRO_AVERAGE = "macro-average"


def describe_settings(scored: ScoredDatasets) -> str:
    """Return the scoring settings in words, by data set if the defaults of the keys differ."""
    names_by_setting: dict[str, list[str]] = {}
    for name, dataset in scored.datasets.items():
        names_by_setting.setdefault(describe_options(dataset.options), []).append(name)
    if len(names_by_setting) == 1:
        return next(iter(names_by_setting))
    return "; ".join(f"{setting} for {', '.join(names)}" for setting, names in names_by_setting.items())


def write_table(scored: ScoredDatasets, output: OutputOptions, file: TextIO) -> None:
    if output.per_document or output.links:
        for name, dataset in scored.datasets.items():
            print(f"Data set {escape_to_single_line(name)}", file=file)
            scores.write_table(dataset, output, file)
            print(file=file)
    macro = scored.scoreboard
    rows = list(_iter_rows(scored))
    header = ["data set", "response", "metric", *SCORE_HEADER, *(TEST_HEADER if macro.tests else ())]
    cells = [[name, row.arm, row.metric, *format_score_cells(row)] for name, row in rows]
    lines = [escape_to_single_line(f"Scoring: {describe_settings(scored)}."), ""]
    lines += format_table(header, cells, left=range(3))
    for response in macro.tests:
        lines += ["", *format_verdict_lines(macro, response)]
    if macro.tests:
        lines += ["", *describe_tests(macro.options.seed, macro.score_name, [row for _, row in rows])]
    print("\n".join(lines), file=file)


def build_csv_records(scored: ScoredDatasets, output: OutputOptions) -> list[Record]:
    records: list[Record] = [
        {"dataset": name, **record}
        for name, dataset in scored.datasets.items()
        for record in scores.build_csv_records(dataset, output)
    ]
    if not output.links:
        records += [{"dataset": MACRO_AVERAGE, **record} for record in _build_macro_records(scored)]
    return records


def build_json(scored: ScoredDatasets, output: OutputOptions) -> dict[str, Any]:
    return {
        "datasets": [
            {"dataset": name, **scores.build_json(item, output)} for name, item in scored.datasets.items()
        ],
        "macro_average": {
            "scores": _build_macro_records(scored),
            **scores.build_test_json(scored.scoreboard),
        },
    }


def build_section(scored: ScoredDatasets) -> Section:
    """Return the table for papers: F1 by data set, with a column for each response and metric."""
    macro = scored.scoreboard
    f1_scores = {(name, row.arm, row.metric): row.f1 for name, row in _iter_rows(scored)}
    header = ["Data set", *(f"{row.arm} ({row.metric})" for row in macro.rows)]
    rows = [
        [name, *(f"{f1_scores[name, row.arm, row.metric]:.2f}" for row in macro.rows)]
        for name in (*scored.datasets, MACRO_AVERAGE)
    ]
    verdicts = [f"{response}: {macro.verdict(response)}." for response in macro.tests]
    return Section(
        "F1 by data set", header, rows, " ".join([f"Scoring: {describe_settings(scored)}.", *verdicts])
    )


def _iter_rows(scored: ScoredDatasets) -> Iterator[tuple[str, ScoreRow]]:
    for name, dataset in scored.datasets.items():
        yield from ((name, row) for row in dataset.scoreboard.rows)
    yield from ((MACRO_AVERAGE, row) for row in scored.scoreboard.rows)


def _build_macro_records(scored: ScoredDatasets) -> list[Record]:
    return [scores.build_row_record(row, bool(scored.scoreboard.tests)) for row in scored.scoreboard.rows]
