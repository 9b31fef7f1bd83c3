"""Read prose and corpora as documents without chains, with the character offsets of their tokens."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from conll2011 import formats
from conll2011.corpus import read_corpus
from conll2011.document import Document
from conll2011.errors import InputError, SourceLocation, UserError
from conll2011.formats.scorch import is_wordless
from conll2011.formats.source import ParseOptions, ReadLog, SourceFile
from conll2011.support.files import STDIN
from conll2011.support.status import logger
from harness.corpora.validation import MAX_DOCUMENT_TOKENS, MAX_SENTENCE_TOKENS, create_document_error
from harness.experiment.resolving.parts import TOO_LONG_MESSAGE
from j2n.text.prose import split_prose
from j2n.text.reader import TextFormat, expand_path, is_corpus_path
from j2n.text.sentences import LocatedSentence, locate_sentences, split_tokenized


@dataclass(frozen=True)
class SourceDocument:
    document: Document
    """The input's words and layers. It never has chains."""
    text: str
    """The prose as it was read, or a corpus's words, one sentence a line."""
    located_sentences: tuple[LocatedSentence, ...]
    """The sentences that have words, with their offsets into `text`."""


def read_sources(
    paths: Sequence[str],
    text_format: TextFormat | None,
    log: ReadLog,
    *,
    is_split: bool,
    **corpus_options: Any,
) -> Iterator[SourceDocument]:
    """Yield the documents of `paths`, classified as in `j2n tag`. See `parse_text` for `is_split`."""
    inputs = [expanded for path in paths for expanded in expand_path(path, text_format, log)]
    # Corpus files are read together, so that only one edition of each document is selected.
    for is_corpus, group in groupby(inputs, lambda path: not text_format and is_corpus_path(path)):
        if is_corpus:
            corpus = read_corpus(group, ignore_clusters=True, log=log, **corpus_options)
            yield from map(_locate_document, corpus.documents)
            continue
        if corpus_options.get("split"):
            raise UserError(
                "--split selects among the files of a corpus, and text and pipes have no splits; "
                "to split a long text, use --part-tokens"
            )
        for path in group:
            yield from _read_stream(path, text_format, log, is_split)


def parse_text(text: str, name: str, *, tokenized: bool, is_split: bool) -> SourceDocument:
    """Tokenize `text`. Unless it `is_split` into parts later, refuse it as soon as it passes the limit."""
    sentences, token_count = [], 0
    for located in (split_tokenized if tokenized else split_prose)([text], name):
        if len(located.sentence) > MAX_SENTENCE_TOKENS:
            raise InputError(
                f"a sentence has more than {MAX_SENTENCE_TOKENS} tokens, which is the limit; "
                "divide it with an empty line",
                name,
                located.line,
            )
        sentences.append(located)
        token_count += len(located.sentence)
        if token_count > MAX_DOCUMENT_TOKENS and not is_split:
            raise InputError(f"the text {TOO_LONG_MESSAGE}", name, located.line)
    document = Document(name, tuple(item.sentence for item in sentences), origin=SourceLocation(name, 1))
    return SourceDocument(document, text, tuple(sentences))


def _read_stream(
    path: str, text_format: TextFormat | None, log: ReadLog, is_split: bool
) -> Iterator[SourceDocument]:
    """Read a text file, or a pipe, whose format is known only once it is open."""
    if path == STDIN and sys.stdin and sys.stdin.isatty():
        logger.info("reading from the terminal; end the text with Ctrl-D")
    source = SourceFile(path, ParseOptions(ignore_clusters=True), log=log)
    if not text_format and (corpus_format := formats.detect_format(source.head)):
        yield from map(_locate_document, formats.load_format(corpus_format).read(source))
        return
    # A file name need not be valid UTF-8, but the output must be.
    name = os.fsencode(source.path).decode(errors="replace")
    yield parse_text(source.read_text(), name, tokenized=text_format == "tokenized", is_split=is_split)


def _locate_document(document: Document) -> SourceDocument:
    if is_wordless(document):
        raise create_document_error(document, "has chains but no words, so it cannot be resolved")
    located_sentences = tuple(locate_sentences(document))
    text = "\n".join(" ".join(located.sentence.words) for located in located_sentences)
    return SourceDocument(replace(document, chains=()), text, located_sentences)
