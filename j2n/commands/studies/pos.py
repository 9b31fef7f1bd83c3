"""Compare an HMM POS tagger with and without the JN tag (the J2N paper, section 5.1)."""

from collections.abc import Sequence

from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.studies.pos import FILE_NAMES, run_pos_study


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("pos", __doc__)
    options.add_sample_options(parser)
    options.add_labelling_option(parser)
    options.add_division_options(parser)
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "pos", FILE_NAMES, options.list_sample_paths(args))
    output.publish_report(run_pos_study(options.read_sample(args), args.tagger, args.seed))
