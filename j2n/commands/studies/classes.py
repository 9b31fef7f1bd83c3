"""Classify adjectives as relational or property, with WordNet's classes as gold labels."""

from collections.abc import Sequence

from j2n.commands.semantic_options import add_corpora_argument
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.commands.trainers.options import add_wordnet_option
from j2n.corpora.wordnet import WordNet
from j2n.studies.semantics.classes import run_classes_study
from j2n.training.semantics.sources import read_corpora


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("classes", __doc__)
    add_corpora_argument(parser)
    add_wordnet_option(parser)
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "classes", ["classes.csv"], [*args.corpora, args.wordnet])
    output.publish_report(run_classes_study(WordNet(args.wordnet), read_corpora(args.corpora), args.seed))
