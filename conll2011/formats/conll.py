"""CoNLL-2011/2012 files, and other layouts that keep their header and their last column.

The full layout has these columns: document, part, token number, word, POS, parse bit, predicate lemma,
frameset, word sense, speaker, named entities, one for each predicate's arguments, and coreference.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple, TextIO

from conll2011.document import Document, Sentence, get_sentence_offsets
from conll2011.formats.brackets import has_crossing_mentions, is_coreference_cell, write_chains
from conll2011.formats.conll_builder import DocumentBuilder
from conll2011.formats.source import SourceFile
from conll2011.formats.stars import write_spans
from conll2011.formats.table import check_separators, describe_escaped_words, escape_cells, join_rows
from conll2011.mentions import create_mention, describe_flattening, get_empty_nodes, get_pieces

HOLDS = frozenset({"words", "chains", "tags", "parse", "entities", "speakers", "propositions"})

# A BOM can precede any header of files that were concatenated with `cat`.
_BOUNDARY_PATTERN = re.compile(r"\ufeff?# *(begin|end) document\b(.*)")


class _Boundary(NamedTuple):
    is_begin: bool
    title: str


def read(source: SourceFile) -> Iterator[Document]:
    builder: DocumentBuilder | None = None
    has_reported_outside_text = False
    for line_numbers, content, text in _split_blocks(source):
        if isinstance(content, list):
            if builder:
                builder.add_sentence(line_numbers, content, text)
            elif not has_reported_outside_text:
                has_reported_outside_text = True
                source.problem(
                    "text outside a document: '#begin document' is missing above it", line_numbers[0]
                )
            continue
        line = line_numbers[0]
        if builder:
            if content.is_begin:
                source.problem(f"the document begun on line {builder.line} has no '#end document'", line)
            yield builder.build_document()
        builder = DocumentBuilder(source, content.title, line) if content.is_begin else None
        has_reported_outside_text = False
    if builder:
        source.problem("this document has no '#end document': is the file truncated?", builder.line)


def _split_blocks(source: SourceFile) -> Iterator[tuple[Sequence[int], list[str] | _Boundary, str]]:
    """Yield each boundary and the rows of each sentence, with their line numbers. Skip comments.

    The third item is `join_rows` of the rows, or an empty string for a boundary.
    """
    for block_line_numbers, block in source.read_blocks():
        if "#" not in (text := join_rows(block)):
            yield block_line_numbers, block, text
            continue
        line_numbers: list[int] = []
        rows: list[str] = []
        for line_number, line in zip(block_line_numbers, block, strict=True):
            if "#" in line and (match := _BOUNDARY_PATTERN.match(line)):
                if rows:
                    yield line_numbers, rows, join_rows(rows)
                    line_numbers, rows = [], []
                yield [line_number], _Boundary(match[1] == "begin", match[2].strip(" \t")), ""
            elif line[0] != "#" or _is_token_row(line):
                line_numbers.append(line_number)
                rows.append(line)
        if rows:
            yield line_numbers, rows, join_rows(rows)


def _is_token_row(line: str) -> bool:
    """Return whether a line that starts with `#` is a token whose first column does, and not a comment."""
    cells = line.split()
    if "\t" in line.rstrip():
        return is_coreference_cell(cells[-1]) or (cells[0] == "#" and cells[-1].isdecimal())
    return len(cells) == 2 and is_coreference_cell(cells[-1])


def write(documents: Iterable[Document], file: TextIO) -> None:
    """Write the full layout, separated by tabs, with `-` throughout a column whose layer is absent."""
    token_numbers: list[str] = []
    for document in documents:
        check_separators(document.name, 1, 0, document)
        name_and_part = f"{document.name.replace(' ', '_')}\t{document.part}"
        cells = write_chains(document.chains, document.length)
        file.write(f"#begin document ({document.name}); part {document.part:03d}\n")
        offsets = get_sentence_offsets(document.sentences)
        for sentence, offset in zip(document.sentences, offsets, strict=False):
            if not (length := len(sentence)):
                continue
            token_numbers += map(str, range(len(token_numbers), length))
            columns = (
                repeat(name_and_part, length),
                token_numbers[:length],
                *_build_layer_columns(sentence),
                cells[offset : offset + length],
            )
            text = "\n".join(map("\t".join, zip(*columns, strict=True)))
            check_separators(text, length, length * len(columns), document)
            file.write(text + "\n\n")
        file.write("#end document\n")


def _build_layer_columns(sentence: Sentence) -> list[Sequence[str]]:
    """Return the columns from the word to the last predicate's arguments."""
    blank = ("-",) * len(sentence)
    propositions = list(zip(*sentence.propositions, strict=True)) if sentence.propositions else [blank] * 3
    return [
        escape_cells(sentence.words),
        sentence.tags or blank,
        sentence.parse or blank,
        *propositions[:3],
        sentence.speakers or blank,
        blank if sentence.entities is None else write_spans(sentence.entities, len(sentence)),
        *propositions[3:],
    ]


def describe_limits(documents: Sequence[Document]) -> list[str]:
    mentions = [mention for document in documents for chain in document.chains for mention in chain]
    notes = describe_escaped_words(documents)
    if discontinuous_count := sum(len(get_pieces(mention)) > 1 for mention in mentions):
        notes.append(
            f"{discontinuous_count:,} discontinuous mention(s) were written in CRAFT's notation, as pieces "
            "such as (1a), which the CoNLL-2012 reference scorer does not read"
        )
    # Only the first piece is passed on: `describe_flattening` would report gaps, which this format keeps.
    with_empty_nodes = tuple(
        create_mention(get_pieces(mention)[:1], empty_nodes=empty_nodes)
        for mention in mentions
        if (empty_nodes := get_empty_nodes(mention))
    )
    notes += describe_flattening([(with_empty_nodes,)])
    if crossing_ids := [document.id for document in documents if has_crossing_mentions(document.chains)]:
        notes.append(
            "brackets cannot express crossing mentions of one chain, so those became nested ones "
            f"in {len(crossing_ids)} document(s), first in {crossing_ids[0]}"
        )
    parsed_words = (word for d in documents for s in d.sentences if s.parse for word in s.words)
    if any("(" in word or ")" in word for word in parsed_words):
        notes.append("some words hold brackets; Stanford's CoNLL runner needs --escape-brackets for those")
    return notes
