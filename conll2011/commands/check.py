"""Report a corpus's documents, its layers and every problem in it. Exit with 1 if there is a problem.

Problems stop other commands from reading the corpus. Warnings do not, but may affect its scores.
"""

import argparse
from collections.abc import Sequence

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.corpus import read_corpus
from conll2011.corpus.inspection import find_warnings, format_summary
from conll2011.formats.source import ReadLog
from conll2011.support.text import escape_control_characters


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m conll2011 check", description=__doc__)
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="a file or directory, or - for standard input"
    )
    add_corpus_options(parser)
    return parser


def main(argv: Sequence[str]) -> int:
    arguments = build_parser().parse_args(argv)
    log = ReadLog(keep_going=True)
    corpus = read_corpus(arguments.corpus, log=log, **get_corpus_options(arguments))
    warnings = [
        f"warning: {document.origin}: {document.id} {warning}"
        for document in corpus.documents
        for warning in find_warnings(document)
    ]
    lines = [
        *format_summary(corpus.documents),
        *(f"note: {note}" for note in corpus.notes),
        *warnings,
        *(f"problem: {problem}" for problem in log.problems),
        f"{len(log.problems)} problem(s), {len(warnings)} warning(s)",
    ]
    print(escape_control_characters("\n".join(lines)))
    return 1 if log.problems else 0
