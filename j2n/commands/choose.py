"""Rank near-synonymous adjectives for a noun, or for the gap in a sentence."""

import argparse
import json
import sys
from collections.abc import Sequence

from conll2011.errors import UserError
from conll2011.support.status import print_status
from conll2011.support.tables import write_csv
from j2n.commands.options import add_model_option
from j2n.semantics.translations import ITALIAN, WORD, read_translations, split_words
from j2n.studies.tables import Row, Table, format_text

_EXAMPLES = """examples:
  python -m j2n choose "tall|high" status
  python -m j2n choose "tall|high" "She was a ___ woman."
  python -m j2n choose huge mistake
  python -m j2n choose --from alto man"""
_MAX_ADJECTIVES = 100


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m j2n choose",
        description=__doc__,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "adjectives",
        nargs="?",
        metavar="ADJECTIVES",
        help="separated by | or commas; a single one is ranked with its near-synonyms",
    )
    parser.add_argument("context", metavar="NOUN", help="a noun, or a sentence with ___ for the adjective")
    parser.add_argument(
        "--from", dest="foreign", metavar="WORD", help="rank the translations of this Italian adjective"
    )
    parser.add_argument(
        "--table",
        metavar="FILE",
        help="additional translations for --from, in lines such as `alto: high tall`",
    )
    parser.add_argument(
        "--method",
        choices=["combined", "clusters"],
        default="combined",
        help="clusters is De Felice's: pair counts, then the noun's cluster, then frequency; combined weighs "
        "those together with a language model (default: combined)",
    )
    add_model_option(parser, "selection")
    parser.add_argument(
        "--format", choices=["text", "jsonl", "csv"], default="text", help="output format (default: text)"
    )
    args = parser.parse_intermixed_args(argv)
    if (args.adjectives is None) == (args.foreign is None):
        parser.error("give either ADJECTIVES or --from WORD, and then a noun or a sentence")
    if args.table and args.foreign is None:
        parser.error("--table requires --from")

    from j2n.semantics.ranking import add_synonyms, parse_query, rank_adjectives
    from j2n.semantics.selection import Selector

    query = parse_query(_select_candidates(args), args.context)
    selector = Selector.load(args.model)
    if args.foreign is None and len(query.adjectives) == 1:
        query = add_synonyms(selector, query)
    ranking = rank_adjectives(selector, query, clusters_only=args.method == "clusters")
    for warning in ranking.warnings:
        print_status(warning)
    _print_ranking(ranking.rows, args.context, ranking.cluster, args.format)


def _select_candidates(args: argparse.Namespace) -> Sequence[str]:
    if args.foreign is not None:
        table = read_translations(ITALIAN) | (read_translations(args.table) if args.table else {})
        if (word := args.foreign.strip().lower()) not in table:
            raise UserError(
                f"no translation of {word!r}; add one with --table. Known words: {' '.join(table)}"
            )
        adjectives = table[word]
    elif not (adjectives := split_words(args.adjectives)) or not all(map(WORD.fullmatch, adjectives)):
        raise UserError(f'expected adjectives, as in "tall|high", got {args.adjectives!r}')
    if len(adjectives) > _MAX_ADJECTIVES:
        raise UserError(f"expected at most {_MAX_ADJECTIVES} adjectives, got {len(adjectives)}")
    return adjectives


def _print_ranking(rows: Sequence[Row], context: str, cluster: Sequence[str], format_name: str) -> None:
    if format_name == "jsonl":
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    elif format_name == "csv":
        write_csv(sys.stdout, list(rows[0]), (row.values() for row in rows), [""] * len(rows[0]))
    else:
        notes = [f"The noun's cluster has {', '.join(cluster)}."] if cluster else []
        print(format_text(Table("choose", f"Adjectives for: {context}", rows, notes, digits=2)))
