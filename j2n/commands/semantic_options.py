"""The arguments that the semantic models' trainers and studies share."""

import argparse
from pathlib import Path


def add_corpora_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        metavar="CORPUS",
        help="files or directories with POS tags: CoNLL-U, CoNLL or Brown",
    )


def add_propbank_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("treebank", type=Path, metavar="TREEBANK", help="UD English EWT, with its splits")
    parser.add_argument(
        "--propbank",
        type=Path,
        required=True,
        metavar="DIR",
        help="PropBank's *.gold_skel files for TREEBANK",
    )
