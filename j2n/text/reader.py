"""Read prose, tokenized text or corpora as sentences, from files, directories or standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from conll2011 import formats
from conll2011.corpus import find_files, iter_documents
from conll2011.document import Document, Sentence
from conll2011.errors import InputError, UserError
from conll2011.formats.source import ParseOptions, ReadLog, SourceFile
from conll2011.language import check_english
from conll2011.support.files import STDIN, StrPath
from conll2011.support.status import logger
from j2n.corpora.treebank import check_unmasked
from j2n.text.prose import split_prose
from j2n.text.sentences import LocatedSentence, locate_sentences, split_tokenized
from j2n.text.tokens import find_tokens

TextFormat = Literal["prose", "tokenized"]

# A damaged corpus must get its reader's error, and not be read as prose.
_CORPUS_NAME_PATTERN = re.compile(r"(?i)[._](conll\w*|skel|jsonl|jsonlines)$")
_LANGUAGE_SAMPLE_SENTENCES = 30
_LANGUAGE_SAMPLE_CHARACTERS = 4000


def read_sentences(
    paths: Sequence[str], text_format: TextFormat | None = None, **corpus_options: Any
) -> Iterator[LocatedSentence]:
    """Yield the sentences of each input, then log the readers' notes.

    Without `text_format`, an input that is no corpus is prose. `corpus_options` go to `iter_documents`.
    """
    log = ReadLog()
    inputs = [expanded for path in paths for expanded in expand_path(path, text_format, log)]
    # Corpus files are read together, so that only one edition of each document is selected.
    for is_corpus, group in groupby(inputs, lambda path: not text_format and is_corpus_path(path)):
        if is_corpus:
            yield from _locate_documents(iter_documents(group, log=log, **corpus_options), log)
        else:
            for path in group:
                yield from _read_stream(path, text_format, corpus_options, log)
    for note in log.notes:
        logger.info(note)


def expand_path(path: str, text_format: TextFormat | None, log: ReadLog) -> list[str]:
    """Return the *.txt files of a directory that contains no corpus, and otherwise the path itself."""
    if path != STDIN and not os.path.exists(path):  # noqa: PTH110, as Path("") is the current directory
        raise InputError("no such file or directory", path or "''")
    if path == STDIN or not Path(path).is_dir():
        return [path]
    files = [os.fspath(file.path) for file in find_files([path], None, "auto", ReadLog(), language="english")]
    text_files = [file for file in files if file.lower().endswith(".txt")]
    if text_format and not text_files:
        raise InputError("this directory has no *.txt files", path)
    if not text_format and (not text_files or any(map(_has_corpus_header, files))):
        return [path]
    log.add_note("skipped {count} file(s) not named *.txt", len(files) - len(text_files))
    return [file for file in text_files if not _is_standard_output(file)]


def _is_standard_output(path: str) -> bool:
    """Return True for the file that the shell created for `> path`, which contains this command's output."""
    try:
        return os.path.samestat(os.fstat(sys.stdout.fileno()), Path(path).stat())
    except (OSError, ValueError):  # Standard output has no file descriptor, or `path` is a broken link.
        return False


def is_corpus_path(path: str) -> bool:
    return path != STDIN and bool(
        Path(path).is_dir() or _CORPUS_NAME_PATTERN.search(path) or _has_corpus_header(path)
    )


def _has_corpus_header(path: StrPath) -> bool:
    """Return False also for a binary file, and for a pipe, which cannot be read twice."""
    with suppress(InputError):
        return Path(path).is_file() and formats.detect_format(SourceFile(path).head) is not None
    return False


def _read_stream(
    path: str, text_format: TextFormat | None, corpus_options: dict[str, Any], log: ReadLog
) -> Iterator[LocatedSentence]:
    if corpus_options.get("split"):
        raise UserError("--split selects among the files of a corpus; text and pipes have no splits")
    if path == STDIN and sys.stdin and sys.stdin.isatty():
        logger.info("reading from the terminal; end the text with Ctrl-D")
    parse_options = ParseOptions(
        clusters_field=corpus_options.get("clusters_field"), offsets=corpus_options.get("offsets")
    )
    source = SourceFile(path, parse_options, log=log)
    if not text_format and (corpus_format := formats.detect_format(source.head)):
        return _locate_documents(formats.load_format(corpus_format).read(source), log)
    # A file name need not be valid UTF-8, but the output must be.
    name = os.fsencode(source.path).decode(errors="replace")
    sample = tuple(match[0] for match in find_tokens(source.head[:_LANGUAGE_SAMPLE_CHARACTERS]))
    _check_language(name, [Sentence(sample)], log)
    split_text = split_tokenized if text_format == "tokenized" else split_prose
    return split_text(source.read_chunks(), name)


def _locate_documents(documents: Iterable[Document], log: ReadLog) -> Iterator[LocatedSentence]:
    for document in documents:
        check_unmasked(document)
        _check_language(document.id, document.sentences[:_LANGUAGE_SAMPLE_SENTENCES], log)
        yield from locate_sentences(document)


def _check_language(name: str, sample: Sequence[Sentence], log: ReadLog) -> None:
    try:
        check_english([Document(name, sample)])
    except UserError:
        log.add_note(
            "warning: {count} document(s), such as {example}, do not seem to be English; "
            "results are valid only for English text",
            example=name,
        )
