"""Find the nominal adjectives, such as "poor" in "the poor are housed here", in text or a corpus."""

import argparse
from collections.abc import Sequence

from conll2011.support.status import show_status
from conll2011.support.tables import CellValue
from j2n.commands.marking import (
    add_input_options,
    add_output_options,
    read_input_sentences,
    write_marked_sentences,
)
from j2n.commands.options import DEFAULT_TAGGER_HELP, add_tagger_option
from j2n.tagger import Hit
from j2n.text.output import MarkedSentence
from j2n.text.recogniser import tag_sentences

FIELDS = ("reading", "number", "confidence")


@show_status
def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m j2n tag",
        description=__doc__,
        epilog='example: echo "The poor are housed here." | python -m j2n tag --format jsonl',
    )
    add_tagger_option(parser, "the tagger", DEFAULT_TAGGER_HELP)
    add_output_options(parser)
    add_input_options(parser)
    args = parser.parse_intermixed_args(argv)
    marked_sentences = (
        MarkedSentence(located, {hit.token: _get_fields(hit) for hit in hits})
        for located, hits in tag_sentences(read_input_sentences(args), args.tagger)
    )
    write_marked_sentences(marked_sentences, FIELDS, args, "nominal adjective")


def _get_fields(hit: Hit) -> dict[str, CellValue]:
    return dict(zip(FIELDS, (hit.reading, hit.number, round(hit.confidence, 3)), strict=True))
