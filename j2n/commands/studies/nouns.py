"""Score the missing noun of `explain` on the elliptical adjectives of the natural set."""

from collections.abc import Sequence

from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.studies.semantics.nouns import run_nouns_study


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("nouns", __doc__)
    parser.add_argument(
        "sources", nargs="+", metavar="DIR", help="directories with the natural set's source texts"
    )
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "nouns", ["nouns.csv"], args.sources)
    output.publish_report(run_nouns_study(args.sources, args.seed))
