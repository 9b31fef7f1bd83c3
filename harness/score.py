"""Score coreference responses against a key, with the numbers of the key's official scorer.

With several responses, each is tested for a difference from the first.
"""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from conll2011.commands.options import add_corpus_options, add_key_options, get_corpus_options
from conll2011.support.cli import run_command
from conll2011.support.files import StrPath
from conll2011.support.status import print_status, show_status
from harness.api.scores import build_scored_comparison
from harness.api.scores import score_files as score_files
from harness.report.options import add_corpus_text_option, check_corpus_text_option
from harness.report.score_output import (
    PAPER_FORMATS,
    PLAIN_FORMATS,
    print_messages,
    print_result,
)
from harness.report.scores import OutputOptions
from harness.scoring.datasets import group_datasets
from harness.scoring.files import (
    ReadOptions,
    ScoredDatasets,
    name_responses,
    score_corpus_files,
    score_datasets,
    should_split_datasets,
)
from harness.scoring.options import ALL_METRICS, PRIMARY_METRIC, add_scoring_options, read_scoring_options
from harness.scoring.pipeline import ScoredResponses


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m harness.score",
        description=__doc__,
        epilog="KEY and RESPONSE are files or directories, or - for standard input. Each may be "
        "CoNLL-2011/2012, CoNLL-U, JSON lines or scorch's JSON. --split selects documents of the key.",
    )
    parser.add_argument("key", metavar="KEY", help="the gold chains")
    parser.add_argument(
        "responses", metavar="RESPONSE", nargs="+", help="a system's chains for the same text"
    )
    parser.add_argument(
        "--format",
        choices=PLAIN_FORMATS + PAPER_FORMATS,
        default="table",
        help="output format (default: table)",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="also write CSV tables and report.html, with each link that differs from the first response",
    )
    add_corpus_text_option(parser)
    parser.add_argument("--per-document", action="store_true", help="also print each document's scores")
    parser.add_argument(
        "--links",
        action="store_true",
        help="print link scores for a single response too; with --format csv, instead of the metrics",
    )
    parser.add_argument(
        "--targets",
        metavar="CSV",
        help="score the links of these mentions: a run's substitutions.csv, or any table with the columns "
        "document, first and last",
    )
    parser.add_argument(
        "--datasets",
        action=argparse.BooleanOptionalAction,
        help="score each file or subdirectory of KEY as a data set, and add the macro-average "
        "(default: only for a directory of CorefUD data sets)",
    )
    parser.add_argument("--verify", action="store_true", help="recount with scorch, and fail if it disagrees")
    add_scoring_options(parser)
    add_corpus_options(parser, per_response=True)
    add_key_options(parser)
    return parser


@show_status
def main(argv: Sequence[str]) -> None:
    parser = build_parser()
    arguments = parser.parse_intermixed_args(argv)
    check_corpus_text_option(parser, arguments)
    if arguments.per_document and arguments.format not in PLAIN_FORMATS:
        parser.error(f"--per-document needs one of the formats {', '.join(PLAIN_FORMATS)}")
    if arguments.per_document and arguments.links and arguments.format == "csv":
        parser.error("--format csv holds one table; give --per-document or --links, not both")
    read_options = ReadOptions(
        **get_corpus_options(arguments),
        key_clusters_field=arguments.key_clusters_field,
        key_offsets=arguments.key_offsets,
        subprocess=True,
        key_layers=bool(arguments.out) or arguments.format in PAPER_FORMATS,
    )
    key, responses, targets = arguments.key, arguments.responses, arguments.targets
    inputs = [key, *responses, *([targets] if targets else [])]

    result: ScoredResponses | ScoredDatasets
    if should_split_datasets(key, responses, arguments.datasets, targets):
        if arguments.out:
            from harness.report.dataset_table import check_dataset_table  # Defers the write guard.

            check_dataset_table(arguments.out, inputs)
            _check_run_directories([arguments.out / name for name in group_datasets(key)], responses, inputs)
        result = score_datasets(
            key, responses, read_scoring_options(arguments, (PRIMARY_METRIC,)), read_options
        )
        corpora = dict(result.datasets)
    else:
        if arguments.out:
            _check_run_directories([arguments.out], responses, inputs)
        result = score_corpus_files(
            key, responses, read_scoring_options(arguments, ALL_METRICS), read_options, targets
        )
        corpora = {"": result}
    print_messages(result)

    for name, scored in corpora.items():
        if arguments.verify:
            from harness.scoring.verification import verify_with_scorch

            lines = verify_with_scorch(scored.key, scored.responses, scored.scoreboard)
            print_status((f"{name}: " if name else "") + "\n".join(lines))
        if arguments.out:
            from harness.report.errors import write_error_summary  # Defers the analysis.

            comparison = build_scored_comparison(scored, inputs)
            comparison.save(arguments.out / name, corpus_text=arguments.corpus_text)
            # Standard output is the same with and without --out.
            write_error_summary(comparison, sys.stderr)
            print_status(f"wrote {arguments.out / name / 'report.html'} and the run's other files")
    if arguments.out and isinstance(result, ScoredDatasets):
        from harness.report.dataset_table import write_dataset_table

        write_dataset_table(result, arguments.out, inputs)

    if arguments.format in PAPER_FORMATS and isinstance(result, ScoredResponses):
        print(build_scored_comparison(result, inputs).render(arguments.format), end="")
    else:
        print_result(result, arguments.format, OutputOptions(arguments.per_document, arguments.links), inputs)


def _check_run_directories(
    directories: Sequence[Path], responses: Sequence[str], inputs: Sequence[StrPath]
) -> None:
    from harness.report.run_directory import check_run_directory  # Defers Jinja2.

    for directory in directories:
        check_run_directory(directory, name_responses(responses), inputs, is_experiment=False)


if __name__ == "__main__":
    # A corpus is millions of tuples without cycles, which the garbage collector would traverse repeatedly.
    gc.disable()
    # The interpreter runs full collections at exit even so, and those skip frozen objects.
    atexit.register(gc.freeze)
    run_command(main)
