"""Select the attribute of an adjective-noun phrase, for adjectives that are held out of training."""

from collections.abc import Sequence
from pathlib import Path

from j2n.commands.semantic_options import add_corpora_argument
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.commands.trainers.options import add_wordnet_option
from j2n.corpora.wordnet import WordNet
from j2n.studies.semantics.attributes import read_triples, run_attributes_study
from j2n.training.semantics.sources import read_corpora


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("attributes", __doc__)
    add_corpora_argument(parser)
    add_wordnet_option(parser)
    parser.add_argument(
        "--triples",
        type=Path,
        required=True,
        metavar="DIR",
        help="lexcomp's an_attribute_selection directory",
    )
    args = parser.parse_args(argv)
    output = StudyOutput(
        args.out, "attributes", ["attributes.csv"], [*args.corpora, args.wordnet, args.triples]
    )
    triples, attributes = read_triples(args.triples)
    wordnet, documents = WordNet(args.wordnet), read_corpora(args.corpora)
    output.publish_report(run_attributes_study(triples, attributes, wordnet, documents, args.seed))
