"""Choose among near-synonymous adjectives, given the noun alone or its sentence."""

from collections.abc import Sequence

from j2n.commands.options import add_model_option
from j2n.commands.semantic_options import add_corpora_argument
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.semantics.selection import Selector
from j2n.studies.semantics.selection import run_selection_study
from j2n.training.semantics.sources import read_corpora


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("selection", __doc__)
    add_corpora_argument(parser)
    add_model_option(parser, "selection")
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "selection", ["selection.csv"], [*args.corpora, args.model])
    output.publish_report(
        run_selection_study(Selector.load(args.model), read_corpora(args.corpora), args.seed)
    )
