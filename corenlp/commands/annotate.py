"""`python -m corenlp annotate`."""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from conll2011.document import Document
from conll2011.formats.conllu import ConlluWriter
from conll2011.support.files import STDIN, read_text
from conll2011.support.status import print_status
from corenlp.options import add_server_options, get_server_settings
from corenlp.server import Server
from corenlp.tokenization import parse_text, split_text


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m corenlp annotate",
        description="Print CoNLL-U with CoreNLP's sentences, tokens, POS tags, lemmas and dependencies.",
        epilog="example: python -m corenlp annotate story.txt | python -m j2n roles --rephrase",
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="UTF-8 text (default: standard input)")
    parser.add_argument(
        "--tokenized", action="store_true", help="one sentence per line, tokens separated by spaces"
    )
    add_server_options(parser)
    arguments = parser.parse_intermixed_args(argv)

    texts = {path: read_text(path) for path in arguments.files or [STDIN]}
    if not (texts := {path: text for path, text in texts.items() if text.strip()}):
        print_status("There is no text to annotate.")
        return
    server = Server(get_server_settings(arguments))
    # The server closes first, which unblocks the threads after Ctrl-C.
    with ThreadPoolExecutor(server.get_concurrency()) as executor, server:
        writer = ConlluWriter(sys.stdout)
        for path, text in texts.items():
            chunks = split_text(text, tokenized=arguments.tokenized)
            batches = executor.map(partial(parse_text, server, tokenized=arguments.tokenized), chunks)
            sentences = tuple(sentence for batch in batches for sentence in batch)
            # Use the whole path, because files in different directories may have the same name.
            writer.write_document(Document("stdin" if path == STDIN else path, sentences))
