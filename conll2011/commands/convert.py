"""Write a corpus in another format, and report what that format cannot hold.

The format of the input is detected from its files. A previous output is replaced only when the new one
is complete.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from conll2011 import formats
from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.corpus import conversion, read_corpus
from conll2011.document import Document
from conll2011.support.status import print_status
from conll2011.support.text import escape_control_characters


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m conll2011 convert", description=__doc__)
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="a file or directory, or - for standard input"
    )
    parser.add_argument(
        "--format", choices=formats.NAMES, help="the format to write (default: by the suffix of --out)"
    )
    parser.add_argument(
        "--out",
        metavar="PATH",
        help="the file to write (default: standard output); "
        "for scorch a new directory, or one document's .json",
    )
    add_corpus_options(parser)
    parser.add_argument(
        "--words", metavar="CORPUS", help="the corpus with the text of scorch's JSON files, which hold none"
    )
    parser.add_argument(
        "--gold-clusters",
        action="store_true",
        help="read the gold 'clusters' from JSON lines that also have predicted ones",
    )
    parser.add_argument(
        "--escape-brackets",
        action="store_true",
        help="spell brackets in words as -LRB- and -RRB-, for tools that build trees from the columns",
    )
    return parser


def main(argv: Sequence[str]) -> None:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    output_path = None if arguments.out in (None, "-") else Path(arguments.out)
    format_name = arguments.format or formats.get_format_for_suffix(arguments.out or "")
    if not format_name:
        parser.error("give --format, or an --out that ends in .conll, .conllu or .jsonl")
    documents = _read_documents(arguments)
    if output_path:
        inputs = [*arguments.corpus, arguments.words] if arguments.words else arguments.corpus
        conversion.write_documents(documents, format_name, output_path, inputs=inputs)
    else:
        # Serialized first, so that an error prints nothing; and as UTF-8, whatever the locale.
        text = conversion.serialize_documents(documents, format_name)
        sys.stdout.buffer.write((escape_control_characters(text) if sys.stdout.isatty() else text).encode())
    for note in conversion.describe_losses(documents, format_name):
        print_status(note)
    if output_path:
        print_status(f"wrote {len(documents):,} document(s) to {output_path}")


def _read_documents(arguments: argparse.Namespace) -> list[Document]:
    options = get_corpus_options(arguments)
    corpus = read_corpus(arguments.corpus, gold_clusters=arguments.gold_clusters, any_tag_set=True, **options)
    for note in corpus.notes:
        print_status(note)
    word_sources: Sequence[Document] = ()
    if arguments.words:
        options["split"] = None  # The words are looked up by document id, and may have no splits.
        word_sources = read_corpus(
            [arguments.words], gold_clusters=True, any_tag_set=True, **options
        ).documents
    documents = conversion.attach_words(corpus.documents, word_sources)
    return list(map(conversion.escape_word_brackets, documents)) if arguments.escape_brackets else documents
