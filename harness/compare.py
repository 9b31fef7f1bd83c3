"""`python -m harness.compare`: run an experiment on a corpus, and test each arm against its baseline."""

import argparse
import gc
from collections.abc import Sequence
from pathlib import Path

from conll2011.support.cli import run_command
from conll2011.support.output import open_output
from conll2011.support.status import print_status, show_status
from harness.comparison import Comparison
from harness.execution.options import add_execution_options, read_execution_options
from harness.experiment.arguments import add_experiment_options, check_config_options, read_experiment_spec
from harness.experiment.paths import list_input_paths
from harness.experiment.runner import execute_experiment, prepare_experiment
from harness.report.formats import FORMATS, print_report
from harness.report.options import add_corpus_text_option, check_corpus_text_option
from harness.runs.signature import hash_json
from harness.scoring.verification import verify_with_scorch

RUNS_DIRECTORY = Path("results", "runs")

_DIRECTORY_HASH_LENGTH = 8


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m harness.compare",
        description="Resolve a corpus's coreference once per arm: by default with its own POS tags (the "
        "baseline), and with each tagger and rewrite. Prints the scores and their deltas with a paired test, "
        "and writes CSV tables, the responses, report.html and experiment.toml. "
        "The first run downloads CoreNLP.",
    )
    add_experiment_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--out", type=Path, metavar="DIR", help=f"default: a new directory under {RUNS_DIRECTORY}"
    )
    add_corpus_text_option(output)
    output.add_argument("--format", choices=FORMATS, default="table", help="format of standard output")
    output.add_argument("--verify", action="store_true", help="recompute the scores with scorch")
    add_execution_options(parser.add_argument_group("execution"))
    return parser


@show_status
def main(argv: Sequence[str]) -> None:
    parser = create_parser()
    arguments = parser.parse_intermixed_args(argv)
    check_config_options(parser, argv)
    check_corpus_text_option(parser, arguments)

    from harness.report.run_directory import check_run_directory  # Defers Jinja2.

    spec = read_experiment_spec(arguments)
    experiment = prepare_experiment(spec)
    arm_names = [arm.name for arm in experiment.arms]
    check_run_directory(
        arguments.out or RUNS_DIRECTORY / spec.corpus.name, arm_names, inputs=list_input_paths(spec)
    )
    comparison = Comparison.from_data(execute_experiment(experiment, read_execution_options(arguments)))
    if arguments.verify:
        responses = {arm.name: arm.documents for arm in comparison.arms}
        for line in verify_with_scorch(comparison.key, responses, comparison.scoreboard):
            print_status(line)

    # The signature includes a hash of the results, so a different result never replaces this one.
    signature_hash = hash_json(comparison.signature)[:_DIRECTORY_HASH_LENGTH]
    output_directory = arguments.out or RUNS_DIRECTORY / f"{spec.corpus.name}-{signature_hash}"
    comparison.save(output_directory, corpus_text=arguments.corpus_text)
    if not arguments.out:
        _exclude_from_git(output_directory)
    print_report(comparison, arguments.format)
    print_status(f"Wrote {output_directory}; open {output_directory / 'report.html'} to see what changed.")


def _exclude_from_git(run_directory: Path) -> None:
    """Keep corpus text, which is often licensed, out of any enclosing repository. No file is replaced."""
    # If the user has a .gitignore of their own above the run, it may not cover the run.
    shared_path = run_directory.parent / ".gitignore"
    is_foreign = shared_path.exists() and shared_path.read_bytes().split() != [b"*"]
    path = run_directory / ".gitignore" if is_foreign else shared_path
    if not path.exists():
        with open_output(path, inputs=(), private=False) as file:
            file.write("*\n")


if __name__ == "__main__":
    # A corpus is millions of tuples without cycles. Collection stays on, since a plugin may create cycles.
    gc.set_threshold(1_000_000)
    run_command(main)
