"""The arguments that the `train` commands share."""

import argparse
from pathlib import Path

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.document import Document
from conll2011.support.cli import add_seed_option
from j2n.corpora.treebank import read_treebanks


def create_train_parser(
    kind: str, description: str | None, *, seeded: bool = True
) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m j2n train {kind}", description=description)
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="the model's output directory",
    )
    if seeded:
        add_seed_option(parser, "the random seed")
    return parser


def add_wordnet_option(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "--wordnet",
        type=Path,
        required=required,
        metavar="DIR",
        help="the directory with WordNet 3.0's data.adj",
    )


def create_treebank_parser(kind: str, description: str | None) -> argparse.ArgumentParser:
    """Create the parser of a model that is trained on treebanks."""
    parser = create_train_parser(kind, description)
    parser.add_argument(
        "treebanks",
        nargs="+",
        metavar="TREEBANK",
        help="CoNLL-U files or directories with Penn tags in XPOS; a directory with splits defaults to train",
    )
    parser.add_argument(
        "--natural",
        action="append",
        default=[],
        metavar="DIR",
        help="also train on the natural training set, whose source texts are in DIR; repeatable",
    )
    add_corpus_options(parser, default_language="english")
    return parser


def read_training_documents(args: argparse.Namespace) -> list[Document]:
    """Read the treebanks that the arguments of `create_treebank_parser` name."""
    return read_treebanks(args.treebanks, default_splits={"train"}, **get_corpus_options(args))
