"""Build the lexicon: word classes from WordNet, and each adjective's kind, predicted from its glosses."""

from collections.abc import Sequence

from j2n.commands.trainers.options import add_wordnet_option, create_train_parser
from j2n.corpora.wordnet import WordNet
from j2n.models import check_model_directory, save_model
from j2n.training.lexicon import train_lexicon_model


def main(argv: Sequence[str]) -> None:
    parser = create_train_parser("lexicon", __doc__, seeded=False)
    add_wordnet_option(parser)
    args = parser.parse_args(argv)
    check_model_directory(args.out, "lexicon", [args.wordnet])
    save_model(args.out, "lexicon", train_lexicon_model(WordNet(args.wordnet)), inputs=[args.wordnet])
