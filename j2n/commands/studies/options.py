"""The arguments that several studies share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.document import Document
from conll2011.support.cli import add_seed_option, parse_positive_int
from j2n.commands.options import add_tagger_option
from j2n.studies import samples

_DEFAULT_OUTPUT_DIRECTORY = Path("results/runs/studies")


def create_study_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    """Create a parser with `--out` and `--seed`."""
    parser = argparse.ArgumentParser(prog=f"python -m j2n study {name}", description=description)
    parser.add_argument(
        "--out",
        type=Path,
        default=_DEFAULT_OUTPUT_DIRECTORY,
        metavar="DIR",
        help=f"the directory for {name}.csv and related files (default: {_DEFAULT_OUTPUT_DIRECTORY})",
    )
    add_seed_option(parser, "the random seed")
    return parser


def add_sample_options(
    parser: argparse.ArgumentParser, formats: str = "CoNLL-U or word/POS/chunk files"
) -> None:
    parser.add_argument("corpus", nargs="+", metavar="CORPUS", help=f"{formats}, or directories of them")
    add_corpus_options(parser, default_language="english")


def add_labelling_option(parser: argparse.ArgumentParser) -> None:
    add_tagger_option(parser, "the source of JN labels for a corpus without dependencies")


def add_division_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "training and test data",
        "By default, the corpus's own train and test splits, or else a tenth drawn by --seed as the test.",
    ).add_mutually_exclusive_group()
    group.add_argument(
        "--test", action="append", metavar="PATH", help="test on PATH and train on CORPUS; may be repeated"
    )
    group.add_argument(
        "--folds",
        type=parse_positive_int,
        metavar="N",
        help="cross-validate, so that every sentence is tested once",
    )


def list_sample_paths(args: argparse.Namespace) -> list[str]:
    return [*args.corpus, *(args.test or ())]


def read_sample(
    args: argparse.Namespace,
    prepare: Callable[[Sequence[Document]], Sequence[Document]] = tuple,
    *,
    any_tagset: bool = False,
) -> samples.Sample:
    """Read the sample that `add_sample_options` and `add_division_options` specify."""
    return samples.read_sample(
        args.corpus,
        get_corpus_options(args),
        test_paths=args.test,
        fold_count=args.folds,
        seed=args.seed,
        any_tagset=any_tagset,
        prepare=prepare,
    )
