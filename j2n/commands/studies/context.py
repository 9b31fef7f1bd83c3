"""Compare the tags around nominal adjectives, nouns and adjectives (the J2N paper, section 3)."""

from collections.abc import Sequence

from conll2011.commands.options import get_corpus_options
from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.corpora.treebank import read_tagged_documents
from j2n.studies.context import FILE_NAMES, run_context_study
from j2n.studies.samples import list_sentences


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("context", __doc__)
    options.add_sample_options(parser)
    options.add_labelling_option(parser)
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "context", FILE_NAMES, args.corpus)
    sentences = list_sentences(read_tagged_documents(args.corpus, **get_corpus_options(args)))
    output.publish_report(run_context_study(sentences, args.tagger, args.seed))
