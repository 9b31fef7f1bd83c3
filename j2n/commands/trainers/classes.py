"""Build the table of property and relational adjectives from WordNet, a corpus and a sentence encoder."""

from collections.abc import Sequence

from j2n.commands.semantic_options import add_corpora_argument
from j2n.commands.trainers.options import add_wordnet_option, create_train_parser
from j2n.corpora.wordnet import WordNet
from j2n.models import check_model_directory
from j2n.models.archive import save_archive
from j2n.semantics.encoder_names import MPNET
from j2n.training.semantics.classes import train_classes
from j2n.training.semantics.sources import describe_sources, read_corpora


def main(argv: Sequence[str]) -> None:
    parser = create_train_parser("classes", __doc__)
    add_corpora_argument(parser)
    add_wordnet_option(parser)
    args = parser.parse_args(argv)
    inputs = [*args.corpora, args.wordnet]
    check_model_directory(args.out, "classes", inputs)
    wordnet = WordNet(args.wordnet)
    contents = train_classes(wordnet, read_corpora(args.corpora), args.seed)
    save_archive(args.out, "classes", contents, describe_sources(args.corpora, MPNET, wordnet), inputs=inputs)
