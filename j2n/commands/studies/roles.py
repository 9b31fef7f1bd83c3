"""Label the arguments of noun predicates on gold and predicted parses, and score them by head word."""

from collections.abc import Sequence

from j2n.commands.options import add_model_option
from j2n.commands.semantic_options import add_propbank_arguments
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.studies.semantics.roles import run_roles_study
from j2n.training.semantics.propbank import read_examples


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("roles", __doc__)
    add_propbank_arguments(parser)
    parser.add_argument(
        "--split", choices=["dev", "test"], default="test", help="the split to score (default: test)"
    )
    add_model_option(parser, "roles")
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "roles", ["roles.csv"], [args.treebank, args.propbank, args.model])
    train = read_examples(args.propbank, args.treebank, "train")
    test = read_examples(args.propbank, args.treebank, args.split)
    output.publish_report(run_roles_study(train, test, args.split, args.model, args.seed))
