"""Build the adjective selection model: pair counts, noun clusters and a low-rank copy of RoBERTa."""

from collections.abc import Sequence

from j2n.commands.semantic_options import add_corpora_argument
from j2n.commands.trainers.options import (
    add_wordnet_option,
    create_train_parser,
)
from j2n.corpora.wordnet import WordNet
from j2n.models import check_model_directory
from j2n.models.archive import save_archive
from j2n.semantics.encoder_names import ROBERTA
from j2n.text.reader import read_sentences
from j2n.training.semantics.selection import fit_selector
from j2n.training.semantics.sources import describe_sources, read_corpora


def main(argv: Sequence[str]) -> None:
    parser = create_train_parser("selection", __doc__)
    add_corpora_argument(parser)
    parser.add_argument(
        "--text",
        action="append",
        default=[],
        metavar="PATH",
        help="plain text in which to count further pairs; it must not overlap CORPUS; repeatable",
    )
    add_wordnet_option(parser, required=False)
    args = parser.parse_args(argv)
    inputs = [*args.corpora, *args.text, *([args.wordnet] if args.wordnet else [])]
    check_model_directory(args.out, "selection", inputs)
    wordnet = WordNet(args.wordnet) if args.wordnet else None
    text = (located.sentence for located in read_sentences(args.text, "prose")) if args.text else None
    selector = fit_selector(read_corpora(args.corpora), args.seed, text, wordnet)
    metadata = describe_sources(args.corpora, ROBERTA, wordnet)
    save_archive(args.out, "selection", vars(selector), metadata, inputs=inputs)
