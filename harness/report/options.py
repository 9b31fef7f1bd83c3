"""Define the report option that `compare`, `score` and `render` share."""

import argparse


def add_corpus_text_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--no-corpus-text",
        dest="corpus_text",
        action="store_false",
        help="write report.html with token indices instead of words, and omit the files with corpus "
        "text, run.json.gz included",
    )


def check_corpus_text_option(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Require `--out`, so that such a run never replaces a complete one in the default directory."""
    if not arguments.corpus_text and not arguments.out:
        parser.error("--no-corpus-text applies to the files of --out; expected --out DIR too")
