"""Find noun predicates, such as "neglect" in "the army's neglect of the poor", and their arguments."""

import argparse
from collections.abc import Sequence

from corenlp.options import add_server_options, get_server_settings
from j2n.commands.marking import (
    add_input_options,
    add_output_options,
    read_input_sentences,
    write_marked_sentences,
)
from j2n.commands.options import add_model_option


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m j2n roles",
        description=__doc__,
        epilog="CoreNLP parses any input that lacks Penn tags or dependencies.",
    )
    parser.add_argument(
        "--rephrase", action="store_true", help='add each predicate as a clause: "the army neglects the poor"'
    )
    parser.add_argument(
        "--method",
        choices=["encoder", "svm"],
        default="encoder",
        help="encoder is the more accurate; svm, two linear passes, is the faster (default: encoder)",
    )
    add_model_option(parser, "roles")
    add_output_options(parser)
    add_input_options(parser)
    add_server_options(parser.add_argument_group("the parser"))
    args = parser.parse_intermixed_args(argv)

    from j2n.semantics.roles.fields import FIELDS, find_roles

    marked = find_roles(
        read_input_sentences(args),
        args.method,
        args.model,
        clauses=args.rephrase,
        server_settings=get_server_settings(args),
    )
    write_marked_sentences(marked, [*FIELDS, "clause"] if args.rephrase else FIELDS, args, "noun predicate")
