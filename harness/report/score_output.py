"""Print the result of `harness.score`: scores to standard output, and everything else to standard error."""

import sys
from collections.abc import Collection
from pathlib import Path

from conll2011.support.files import StrPath
from conll2011.support.status import print_status
from harness.report import scores
from harness.report.scores import OutputOptions
from harness.report.terminal import format_verdict_lines
from harness.scoring.files import ScoredDatasets
from harness.scoring.options import describe_options
from harness.scoring.pipeline import ScoredResponses

PLAIN_FORMATS = ("table", "csv", "json")
PAPER_FORMATS = ("markdown", "latex")


def print_messages(result: ScoredResponses | ScoredDatasets) -> None:
    for note in result.notes:
        print_status(f"note: {note}")
    for warning in result.warnings:
        print_status(f"warning: {warning}")


def print_result(
    result: ScoredResponses | ScoredDatasets, format: str, output: OutputOptions, inputs: Collection[StrPath]
) -> None:
    """Print one corpus in one of `PLAIN_FORMATS`, or data sets in any format."""
    if isinstance(result, ScoredDatasets):
        _print_datasets(result, format, output, inputs)
    elif format == "table":
        scores.write_table(result, output, sys.stdout)
    elif format == "json":
        _print_json(scores.build_json(result, output), result, inputs)
    else:
        scores.write_records(scores.build_csv_records(result, output), sys.stdout)
        # CSV has no column for the settings or for the verdicts.
        print_status(
            "\n".join([*scores.describe_fields(result), f"Scoring: {describe_options(result.options)}."])
        )
        for response in result.scoreboard.tests:
            links = result.links if result.targets else None
            print_status("\n".join(format_verdict_lines(result.scoreboard, response, links)))


def _print_datasets(
    result: ScoredDatasets, format: str, output: OutputOptions, inputs: Collection[StrPath]
) -> None:
    from harness.report import dataset_scores  # Deferred for the start-up time of single-corpus scoring.

    if format == "table":
        dataset_scores.write_table(result, output, sys.stdout)
    elif format == "json":
        _print_json(dataset_scores.build_json(result, output), result, inputs)
    elif format == "csv":
        scores.write_records(dataset_scores.build_csv_records(result, output), sys.stdout)
        print_status(f"Scoring: {dataset_scores.describe_settings(result)}.")
        for response in result.scoreboard.tests:
            print_status("\n".join(format_verdict_lines(result.scoreboard, response)))
    else:
        # These modules import all of the analysis, which the plain formats do not need.
        from harness.report.latex import format_latex_section
        from harness.report.markdown import format_markdown_section

        format_section = format_latex_section if format == "latex" else format_markdown_section
        print(format_section(dataset_scores.build_section(result)))


def _print_json(
    fields: dict[str, object], result: ScoredResponses | ScoredDatasets, inputs: Collection[StrPath]
) -> None:
    """Print JSON without absolute paths, because users share it."""
    from harness.runs.redaction import PathRedactor  # Only this format needs it.

    redactor = PathRedactor(Path(path).absolute() for path in inputs)
    scores.write_json(
        fields, redactor.redact_json(result.notes), redactor.redact_json(result.warnings), sys.stdout
    )
