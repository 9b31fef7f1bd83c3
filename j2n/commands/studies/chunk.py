"""Compare a MaxEnt noun-phrase chunker with and without the JN tag (the J2N paper, section 5.2)."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.studies.chunk import FILE_NAMES, ensure_phrase_structure, run_chunk_study


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("chunk", __doc__)
    options.add_sample_options(parser)
    parser.add_argument(
        "--propbank",
        type=Path,
        metavar="DIR",
        help="take noun phrases from the trees of these PropBank skeletons; CORPUS is then UD English EWT",
    )
    options.add_labelling_option(parser)
    options.add_division_options(parser)
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "chunk", FILE_NAMES, [*options.list_sample_paths(args), args.propbank])
    sample = options.read_sample(args, partial(ensure_phrase_structure, propbank=args.propbank))
    output.publish_report(run_chunk_study(sample, args.tagger, args.seed))
