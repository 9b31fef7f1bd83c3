"""CoNLL-2000's three columns: word, POS and BIO chunk label. A file is one document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from sys import intern
from typing import TextIO

from conll2011.columns import BracketError
from conll2011.document import Document, Layer, Sentence
from conll2011.errors import UserError
from conll2011.formats.source import SourceFile
from conll2011.formats.table import Table, check_separators, describe_escaped_words, escape_cells
from conll2011.language import PENN_TAGS

HOLDS = frozenset({"words", "tags", "chunks"})

_LINE_PATTERN = re.compile(r"\S[^\n]*", re.ASCII)
_ROW_PATTERN = re.compile(r"(?:\S++ ++(\S++) ++|[^\t]++\t([^\t]++)\t)(O|[BI]-\S+)[ \t]*", re.ASCII)
_DETECTION_LINE_COUNT = 20


def has_chunk_rows(head: str) -> bool:
    """Return whether a file starts with chunk rows. A line of prose, "Story of O", can resemble one row."""
    lines = [match[0] for match in islice(_LINE_PATTERN.finditer(head), _DETECTION_LINE_COUNT)]
    rows = [row for line in lines if (row := _ROW_PATTERN.fullmatch(line))]
    if len(rows) <= len(lines) / 2:
        return False
    penn_tag_count = sum((row[1] or row[2]) in PENN_TAGS for row in rows)
    phrase_row_count = sum(row[3] != "O" for row in rows)
    return penn_tag_count > len(rows) / 2 or phrase_row_count >= 2


def read(source: SourceFile) -> Iterator[Document]:
    sentences = []
    for line_numbers, rows in source.read_blocks():
        try:
            table = Table(rows)
            if table.width != 3:
                raise BracketError(f"{table.width} column(s), where word, POS and chunk label make 3", 0)
            words, tags, chunks = (tuple(map(intern, table.get_column(index))) for index in range(3))
            for row_index, label in enumerate(chunks):
                if label != "O" and not label.startswith(("B-", "I-")):
                    raise BracketError(
                        f"{label[:40]!r} is not a chunk label such as B-NP, I-NP or O", row_index
                    )
        except BracketError as error:
            source.problem(str(error), line_numbers[error.token])
        else:
            sentences.append(Sentence(words) if source.chains_only else Sentence(words, tags, chunks=chunks))
    yield source.create_document("", 0, 1, tuple(sentences))


def write(documents: Iterable[Document], file: TextIO) -> None:
    for document in documents:
        if not (document.has(Layer.POS) and document.has(Layer.CHUNKS)):
            raise UserError(f"{document.id} lacks the POS tags or the chunk labels that this format needs")
        for sentence in document.sentences:
            rows = zip(escape_cells(sentence.words), sentence.tags or (), sentence.chunks or (), strict=True)
            text = "\n".join(map("\t".join, rows))
            check_separators(text, len(sentence), 2 * len(sentence), document)
            # Scripts for this format expect spaces, so tabs are used only if a cell holds a space.
            file.write((text if " " in text else text.replace("\t", " ")) + "\n\n")


def describe_limits(documents: Sequence[Document]) -> list[str]:
    notes = describe_escaped_words(documents)
    if len(documents) > 1:
        notes.append("chunks cannot hold the boundaries between documents")
    return notes
