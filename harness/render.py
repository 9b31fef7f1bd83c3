"""Print a saved run, or write its files again. Requires neither CoreNLP nor the corpus."""

import argparse
import gc
from collections.abc import Sequence
from pathlib import Path

from conll2011.support.cli import run_command
from conll2011.support.status import print_status, show_status
from harness.comparison import Comparison
from harness.report.formats import FORMATS, print_report
from harness.report.options import add_corpus_text_option, check_corpus_text_option

_EXAMPLES = """examples:
  python -m harness.render my-run --format latex > table.tex
  python -m harness.render run.json.gz --out my-run
"""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m harness.render",
        description=__doc__,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("run", metavar="RUN", help="a directory that --out wrote, or its run.json.gz")
    parser.add_argument("--format", choices=FORMATS, default="table", help="output format (default: table)")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="also write report.html and the run's other files to DIR, which must not be RUN's directory",
    )
    add_corpus_text_option(parser)
    return parser


@show_status
def main(argv: Sequence[str]) -> None:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    check_corpus_text_option(parser, arguments)
    comparison = Comparison.load(arguments.run)
    if arguments.out:
        comparison.save(arguments.out, corpus_text=arguments.corpus_text)
        print_status(f"wrote {arguments.out / 'report.html'} and the run's other files")
    print_report(comparison, arguments.format)


if __name__ == "__main__":
    gc.disable()  # A run is millions of tuples without cycles, which the collector would only traverse.
    run_command(main)
