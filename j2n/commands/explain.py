"""Report each adjective's class and attribute, and the missing noun of a nominal adjective."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from j2n.commands.marking import (
    add_input_options,
    add_output_options,
    read_input_sentences,
    write_marked_sentences,
)
from j2n.commands.options import DEFAULT_TAGGER_HELP, add_tagger_option


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m j2n explain",
        description=__doc__,
        epilog='example: echo "The wealthy drive fast cars." | python -m j2n explain',
    )
    parser.add_argument(
        "--method",
        choices=["wordnet", "embedding", "counts", "condp", "pmi", "npmi", "mi"],
        default="wordnet",
        help="how to select attributes: wordnet lets the embedding model choose among the adjective's own, "
        "embedding looks nothing up, and the rest are weightings of Hartung and Frank's additive model "
        "(default: wordnet)",
    )
    add_tagger_option(parser, "finds the nominal adjectives", DEFAULT_TAGGER_HELP)
    parser.add_argument(
        "--model",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="the --out of `python -m j2n train classes` or `attributes`; may be repeated "
        "(default: the shipped models)",
    )
    add_output_options(parser)
    add_input_options(parser)
    args = parser.parse_intermixed_args(argv)

    from j2n.semantics.explainer import FIELDS, Explainer

    marked = Explainer(args.model, args.method).explain_sentences(read_input_sentences(args), args.tagger)
    write_marked_sentences(marked, FIELDS, args, "adjective")
