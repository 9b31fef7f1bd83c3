"""The options that several of j2n's commands share."""

import argparse
from pathlib import Path

from j2n import registry

DEFAULT_TAGGER_HELP = (
    f"{registry.DEFAULT_TAGGER} for input with Penn tags, else {registry.DEFAULT_WORDS_ONLY_TAGGER}"
)


def add_tagger_option(
    parser: argparse.ArgumentParser, purpose: str, default: str = registry.DEFAULT_TAGGER
) -> None:
    """Add `--tagger`, whose value is None unless it is given. `default` appears only in the help."""
    parser.add_argument(
        "--tagger",
        metavar="NAME",
        help=f"{purpose}: bert or hmm=TREEBANK, which need only words; linear, jj2nn or screen, which need "
        "POS tags; gold, which needs dependencies; linear=DIR or bert=DIR for a model that you trained; "
        f"an installed one, or your own as file.py:function or module:object (default: {default})",
    )


def add_model_option(parser: argparse.ArgumentParser, kind: str) -> None:
    parser.add_argument(
        "--model",
        type=Path,
        metavar="DIR",
        help=f"the --out of `python -m j2n train {kind}` (default: the shipped model)",
    )
