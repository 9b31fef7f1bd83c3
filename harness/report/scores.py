"""The output of `harness.score` for one corpus, as a table, CSV or JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TextIO

from conll2011.metrics import Counts
from conll2011.significance.inference import RESAMPLE_COUNT
from conll2011.support.tables import CellValue, escape_to_single_line, write_csv
from harness.report.terminal import print_documents, print_scores
from harness.scoring.links import LINK_COLUMNS, LinkScoreboard
from harness.scoring.pipeline import ScoredResponses
from harness.scoring.scoreboard import Scoreboard, ScoreRow
from harness.scoring.verdicts import BaseScoreboard

Record = dict[str, CellValue]

FORMAT_VERSION = 1

_SCORE_FIELDS = ("precision", "recall", "f1")
_TEST_FIELDS = ("delta_f1", "ci_low", "ci_high", "p_value", "p_adjusted", "documents_changed")
_FIXED_POINT_FIELDS = {*_SCORE_FIELDS, "delta_f1", "ci_low", "ci_high"}


class OutputOptions(NamedTuple):
    per_document: bool = False
    links: bool = False
    """Whether link scores were requested. CSV holds one table, so they replace its metrics."""


def get_printed_links(scored: ScoredResponses, output: OutputOptions) -> LinkScoreboard | None:
    """Return the link scores, unless one response is scored without a request for them."""
    return scored.links if output.links or scored.targets or len(scored.responses) > 1 else None


def describe_fields(scored: ScoredResponses) -> list[str]:
    """Return a line for each response in JSON lines that names the field of its chains."""
    return [
        escape_to_single_line(f"Chains of {name}: the field {', '.join(map(repr, fields))}.")
        for name, fields in scored.clusters_fields.items()
    ]


def write_table(scored: ScoredResponses, output: OutputOptions, file: TextIO) -> None:
    if output.per_document:
        print_documents(scored.scoreboard, heading="response", file=file)
        print(file=file)
    for line in describe_fields(scored):
        print(line, file=file)
    print_scores(scored.scoreboard, get_printed_links(scored, output), heading="response", file=file)


def write_records(records: Sequence[Record], file: TextIO) -> None:
    """Write CSV with a column for each field that any record has."""
    fields = list({field: None for record in records for field in record})
    formats = [".6f" if field in _FIXED_POINT_FIELDS else ".15g" for field in fields]
    write_csv(file, fields, (map(record.get, fields) for record in records), formats)


def build_csv_records(scored: ScoredResponses, output: OutputOptions) -> list[Record]:
    if output.links:
        return _build_link_records(scored.links)
    document_records = _iter_document_records(scored.scoreboard) if output.per_document else ()
    return [*_iter_total_records(scored.scoreboard), *document_records]


def build_json(scored: ScoredResponses, output: OutputOptions) -> dict[str, Any]:
    scoreboard = scored.scoreboard
    result: dict[str, Any] = {
        "documents": len(scoreboard.documents),
        "match": scored.options.match,
        "zero_match": scored.options.zero_match,
        "drop_singletons": scored.options.drop_singletons,
        "clusters_fields": scored.clusters_fields,
        "scores": list(_iter_total_records(scoreboard)),
        **build_test_json(scoreboard),
    }
    if links := get_printed_links(scored, output):
        result["links"] = _build_link_records(links)
        if links.tests:
            result["link_tests"] = build_test_json(links)["tests"]
    if output.per_document:
        result["per_document"] = list(_iter_document_records(scoreboard))
    return result


def build_test_json(scoreboard: BaseScoreboard) -> dict[str, Any]:
    """Return the JSON fields of the tests, or none for a single response."""
    if not scoreboard.tests:
        return {}
    tests = [
        {
            "response": response,
            "verdict": scoreboard.verdict(response),
            "finding": scoreboard.get_finding(response),
            **test.to_record(),
            "p_adjusted": scoreboard.p_adjusted[response],
            "bound": scoreboard.bounds[response].to_record(),
            "ceiling": scoreboard.get_ceiling(response),
            "required_text": [size._asdict() for size in scoreboard.estimate_required_text(response)],
        }
        for response, test in scoreboard.tests.items()
    ]
    options = scoreboard.options
    return {
        "baseline": scoreboard.baseline,
        "seed": options.seed,
        "resamples": RESAMPLE_COUNT,
        "margin": options.margin,
        "tests": tests,
    }


def write_json(
    result: Mapping[str, Any], notes: Sequence[str], warnings: Sequence[str], file: TextIO
) -> None:
    header = {"format_version": FORMAT_VERSION, "notes": notes, "warnings": warnings}
    print(json.dumps({**header, **result}, indent=2), file=file)


def build_row_record(row: ScoreRow, with_tests: bool, counts: Record | None = None) -> Record:
    """Return the record of `row`, with `counts` between the scores and the tests."""
    scores, tests = (
        {field: getattr(row, field) for field in fields} for fields in (_SCORE_FIELDS, _TEST_FIELDS)
    )
    return (
        {"response": row.arm, "metric": row.metric} | scores | (counts or {}) | (tests if with_tests else {})
    )


def _iter_total_records(scoreboard: Scoreboard) -> Iterator[Record]:
    for row in scoreboard.rows:
        yield build_row_record(
            row, bool(scoreboard.tests), _get_count_fields(row, scoreboard.totals[row.arm])
        )


def _iter_document_records(scoreboard: Scoreboard) -> Iterator[Record]:
    for index, document in enumerate(scoreboard.documents):
        for response, counts in scoreboard.counts.items():
            for metric in scoreboard.metrics:
                row = ScoreRow(response, metric, *scoreboard.compute_scores(metric, counts[index]))
                yield build_row_record(row, False, _get_count_fields(row, counts[index])) | {
                    "document": document
                }


def _get_count_fields(row: ScoreRow, counts: Mapping[str, Counts]) -> Record:
    if row.metric == "blanc":
        # The reference scorer prints BLANC's averages as fractions of 1.
        return dict(Counts(row.recall / 100, 1, row.precision / 100, 1)._asdict())
    return dict(counts[row.metric]._asdict()) if row.metric in counts else dict.fromkeys(Counts._fields)


def _build_link_records(links: LinkScoreboard) -> list[Record]:
    fields = ("response", *LINK_COLUMNS[1:])
    omitted_fields = () if links.baselines else _TEST_FIELDS
    return [
        {field: value for field, value in zip(fields, row, strict=True) if field not in omitted_fields}
        for row in links.rows
    ]
