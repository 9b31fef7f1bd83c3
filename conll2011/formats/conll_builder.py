"""Build one document from the rows between `#begin document` and `#end document`."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import chain, compress
from sys import intern

from conll2011.columns import BracketError
from conll2011.document import Clustering, Document, PackedSentences, Sentence
from conll2011.formats.brackets import BLANK, read_chains
from conll2011.formats.conll_layout import FULL_WIDTH, ColumnLayout, detect_layout
from conll2011.formats.source import SourceFile
from conll2011.formats.stars import NO_SPAN, read_spans
from conll2011.formats.table import Table
from conll2011.trees import check_parse

_PREDICATE_COLUMN, _SPEAKER_COLUMN, _ENTITY_COLUMN, _FIRST_ARGUMENT_COLUMN = 6, 9, 10, 11

_TITLE_PATTERN = re.compile(r"\((.*)\)\s*+;?(?:\s*+part\s++(\d{1,9}))?|(.*?)(?:;\s*+part\s++(\d{1,9}))?;?")
_NON_WORD_ID_PATTERN = re.compile(r"\d+[-.]\d+")
"""CoNLL-U's multiword tokens and empty nodes."""
_CONLLU_WIDTH = 10

_MIN_LAYOUT_HEIGHT = 5
"""In a shorter sentence, a column of words could be mistaken for the token numbers."""


class DocumentBuilder:
    """Parses each sentence as soon as the layout for its width is known, and queues it until then."""

    def __init__(self, source: SourceFile, title: str, line: int) -> None:
        self.source, self.title, self.line = source, title, line
        # Keyed by width. Widths from `FULL_WIDTH` on differ only in their arguments, and share one key.
        self._layouts: dict[int, ColumnLayout] = {}
        self._queue: deque[tuple[Table, Sequence[int], int]] = deque()
        self._line_numbers: list[Sequence[int]] = []
        self._cells: list[str] = []
        self._texts: list[str] = []
        self._sentences: list[Sentence] = []
        self._has_invalid_sentence = False

    def add_sentence(self, line_numbers: Sequence[int], rows: list[str], text: str) -> None:
        """Add the sentence in `rows`. `text` is `join_rows(rows)`."""
        try:
            table = Table(rows, True, text)
            if table.width < 2:
                raise BracketError("a token needs at least two columns, the word and its coreference", 0)
            if table.width >= _CONLLU_WIDTH and rows[0][0] in "01":
                table, line_numbers = _remove_non_word_rows(table, line_numbers, rows)
        except BracketError as error:
            self._has_invalid_sentence = True
            self._report_error(error, line_numbers)
            return
        width = table.width if table.width < FULL_WIDTH else FULL_WIDTH
        if width in self._layouts and not self._queue:
            self._parse_sentence(table, line_numbers, width)
            return
        self._queue.append((table, line_numbers, width))
        if width not in self._layouts and table.height >= _MIN_LAYOUT_HEIGHT:
            self._set_layout(table, width)
        while self._queue and self._queue[0][2] in self._layouts:
            self._parse_sentence(*self._queue.popleft())

    def build_document(self) -> Document:
        title = _TITLE_PATTERN.fullmatch(self.title)
        assert title, "the second alternative of the pattern matches any line"
        name, part = title[1] or title[3] or "", int(title[2] or title[4] or 0)
        for table, _, width in sorted(self._queue, key=lambda item: -item[0].height):
            if width not in self._layouts:
                self._set_layout(table, width)
        for item in self._queue:
            self._parse_sentence(*item)
        # Without the cells of an invalid sentence, valid brackets elsewhere would look unbalanced.
        chains = () if self._has_invalid_sentence else self._read_chains()
        sentences = PackedSentences(self._texts, len(self._cells)) if self._texts else tuple(self._sentences)
        return self.source.create_document(name, part, self.line, sentences, chains)

    def _set_layout(self, table: Table, width: int) -> None:
        layout = self._layouts[width] = detect_layout(table)
        if not layout.is_standard and width > layout.word_column + 4 and not self.source.chains_only:
            self.source.log.add_note(
                f"{{count}} document(s) have their words in column {layout.word_column + 1}; "
                "of their other columns, only POS tags, trees and coreference were read"
            )

    def _parse_sentence(self, table: Table, line_numbers: Sequence[int], width: int) -> None:
        layout = self._layouts[width]
        self._line_numbers.append(line_numbers)
        self._cells += table.get_column(-1)
        if self.source.chains_only:
            self._texts.append("\n".join(table.get_column(layout.word_column)))
        else:
            self._sentences.append(self._build_sentence(table, layout, line_numbers))

    def _build_sentence(self, table: Table, layout: ColumnLayout, line_numbers: Sequence[int]) -> Sentence:
        words = tuple(map(intern, table.get_column(layout.word_column)))
        if layout.tag_column is None:
            return Sentence(words)
        is_full = layout.is_standard and table.width >= FULL_WIDTH
        tags = _get_filled_column(table, layout.tag_column)
        parse = _get_filled_column(table, layout.tag_column + 1, NO_SPAN)
        speakers = entities = propositions = None
        if parse and not is_full and "*" not in parse[0]:
            parse = None  # Other layouts use this column for other data.
        if parse:
            try:
                check_parse(parse)
            except BracketError as error:
                self._report_error(error, line_numbers)
        if is_full:
            speakers = _get_filled_column(table, _SPEAKER_COLUMN)
            try:
                if not BLANK.issuperset(cells := table.get_column(_ENTITY_COLUMN)):
                    entities = read_spans(cells, "named entity")
                propositions = _read_propositions(table)
            except BracketError as error:
                self._report_error(error, line_numbers)
        return Sentence(words, tags, parse, entities, speakers, propositions=propositions)

    def _read_chains(self) -> Clustering:
        try:
            return read_chains(self._cells)
        except BracketError as error:
            self._report_error(error, list(chain.from_iterable(self._line_numbers)))
            return ()

    def _report_error(self, error: BracketError, line_numbers: Sequence[int]) -> None:
        self.source.problem(str(error), line_numbers[error.token])


def _remove_non_word_rows(
    table: Table, line_numbers: Sequence[int], rows: list[str]
) -> tuple[Table, Sequence[int]]:
    """Drop CoNLL-U's rows `3-4` and `8.1`, so that token indices agree with those of other formats."""
    ids = table.get_column(0)
    if all(map(str.isdecimal, ids)) or not any(map(str.isdecimal, ids)):
        return table, line_numbers
    is_word = [not _NON_WORD_ID_PATTERN.fullmatch(token_id) for token_id in ids]
    for index, cell in enumerate(table.get_column(-1)):
        if not is_word[index] and cell not in BLANK:
            raise BracketError(
                f"row {ids[index]} is not a word, but has the coreference {cell[:60]!r}", index
            )
    return Table(list(compress(rows, is_word)), optional_end=True), list(compress(line_numbers, is_word))


def _get_filled_column(table: Table, index: int, blank: frozenset[str] = BLANK) -> tuple[str, ...] | None:
    """Return a column before the coreference, or None if it is missing or blank throughout."""
    if index >= table.width - 1 or blank.issuperset(column := table.get_column(index)):
        return None
    return tuple(map(intern, column))


def _read_propositions(table: Table) -> tuple[tuple[str, ...], ...] | None:
    arguments = [table.get_column(index) for index in range(_FIRST_ARGUMENT_COLUMN, table.width - 1)]
    columns = [table.get_column(index) for index in range(_PREDICATE_COLUMN, _SPEAKER_COLUMN)] + arguments
    if all(map(NO_SPAN.issuperset, columns)):
        return None
    for column in arguments:
        read_spans(column, "argument")
    return tuple(zip(*columns, strict=True))
