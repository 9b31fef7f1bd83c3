"""The command-line options that `conll2011.corpus.read_corpus` takes, identical in every command."""

import argparse
from typing import TypedDict

from conll2011.formats.offsets import OFFSET_CONVENTIONS
from conll2011.support.cli import ArgumentContainer


class CorpusOptions(TypedDict):
    """Keyword arguments of `read_corpus` and `iter_documents`."""

    split: list[str] | None
    edition: str
    language: str | None
    clusters_field: str | None
    offsets: str | None


def add_corpus_options(
    parser: ArgumentContainer, *, default_language: str | None = None, per_response: bool = False
) -> None:
    """Add the options that `get_corpus_options` reads back.

    With `per_response`, `--clusters-field` and `--offsets` may be repeated, and their values are lists.
    """
    parser.add_argument(
        "--split",
        action="append",
        choices=["train", "dev", "test"],
        help="read only this split of the corpus; may be repeated",
    )
    parser.add_argument(
        "--edition",
        choices=["auto", "gold"],
        default="auto",
        help="which to read where *_auto_conll and *_gold_conll files are side by side (default: auto)",
    )
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=["arabic", "chinese", "english"],
        default=default_language,
        help="which to read where a corpus has several languages, as OntoNotes does"
        + (f" (default: {default_language})" if default_language else ""),
    )
    _add_cluster_options(parser, "", "JSON lines", per_response=per_response)


def add_key_options(parser: ArgumentContainer) -> None:
    """Add `--key-clusters-field` and `--key-offsets`, for a command that reads a key and responses."""
    _add_cluster_options(parser, "key-", "the key's JSON lines")


def _add_cluster_options(
    parser: ArgumentContainer, prefix: str, subject: str, *, per_response: bool = False
) -> None:
    action = "append" if per_response else "store"
    repeat_help = "; give it once for all responses, or once for each in order" if per_response else ""
    parser.add_argument(
        f"--{prefix}clusters-field",
        action=action,
        metavar="NAME",
        help=f"the field of {subject} that holds the chains{repeat_help}",
    )
    parser.add_argument(
        f"--{prefix}offsets",
        action=action,
        choices=list(OFFSET_CONVENTIONS),
        help=f"whether the mentions of {subject} include their end, and count from 0 or 1{repeat_help} "
        "(default: the convention of the file's layout)",
    )


def get_corpus_options(arguments: argparse.Namespace) -> CorpusOptions:
    """Return the parsed options, to be passed as `read_corpus(paths, **options)`."""
    return CorpusOptions(
        split=arguments.split,
        edition=arguments.edition,
        language=arguments.language,
        clusters_field=arguments.clusters_field,
        offsets=arguments.offsets,
    )
