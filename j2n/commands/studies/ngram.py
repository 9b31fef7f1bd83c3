"""Train default, unigram, bigram and trigram taggers, each backing off to the one before, and score them."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from conll2011.errors import UserError
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.corpora import brown
from j2n.studies.ngram import FILE_NAMES, read_brown_sample, run_ngram_study
from j2n.studies.samples import Sample


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("ngram", __doc__)
    options.add_sample_options(
        parser, "Brown (its last tenth is the test), or CoNLL-U or word/POS/chunk files"
    )
    parser.add_argument(
        "--tag-map",
        type=Path,
        metavar="FILE",
        help="lines of a source tag and a target tag, such as nltk's en-ptb.map "
        "(default: the universal tagset for Brown, and any other corpus's own tags)",
    )
    parser.add_argument(
        "--show-leak",
        action="store_true",
        help="also report the inflated accuracy that results from training on the test data too",
    )
    options.add_division_options(parser)
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "ngram", FILE_NAMES, [*options.list_sample_paths(args), args.tag_map])
    output.publish_report(run_ngram_study(_read_mapped_sample(args), args.seed, show_leak=args.show_leak))


def _read_mapped_sample(args: argparse.Namespace) -> Sample:
    brown_files = brown.find_brown_files(args.corpus)
    if brown_files and (args.split or args.test):
        raise UserError("Brown is tested on its last tenth, or by --folds; it takes no --split or --test")
    tag_map_path = args.tag_map or (brown.find_tag_map(brown_files[0]) if brown_files else None)
    mapping = brown.read_tag_map(tag_map_path) if tag_map_path else None
    if brown_files:
        sample = read_brown_sample(brown_files, args.folds, args.seed)
    else:
        sample = options.read_sample(args, any_tagset=True)
    return sample if mapping is None else sample._replace(sentences=brown.map_tags(sample.sentences, mapping))
