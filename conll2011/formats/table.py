"""The lines of a sentence as columns.

This dominates reading time, so a sentence is split in one call and a column is one slice of the result.
Only sentences with irregular separators are split line by line.
"""

import re
from collections import Counter
from collections.abc import Iterable

from conll2011.columns import BracketError
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats.brackets import BLANK, is_coreference_cell

_ROW_END = "\0"
"""A sentinel cell between rows. No file contains it, because decoding refuses zero bytes."""
_ROW_SEPARATOR = f"\t{_ROW_END}\t"

_OTHER_WHITE_SPACE_PATTERN = re.compile(r"[^\S \t]")
_SPACES_PATTERN = re.compile(r"[ \t]+")
_SPACE_SEPARATED_PATTERN = re.compile(r" *+\S++ ++\d++ ++\d++ |[^\t]*+[ \t]*+\Z")
"""A first row with spaces after its document, part and number, or with no tab between any cells."""

# Unicode's Control Pictures stand for the characters that would end a cell or a row.
_SEPARATORS, _SEPARATOR_SYMBOLS = "\0\t\n\r", "\u2400\u2409\u240a\u240d"
_SPACE_SYMBOL = "\u2420"
_ESCAPES = str.maketrans(_SEPARATORS, _SEPARATOR_SYMBOLS)
_UNESCAPES = str.maketrans(_SEPARATOR_SYMBOLS + _SPACE_SYMBOL, _SEPARATORS + " ")
_ESCAPABLE_PATTERN = re.compile(f"[{_SEPARATORS} ]")

join_rows = _ROW_SEPARATOR.join


def split_rows(text: str) -> list[str]:
    """Invert `join_rows`."""
    return text.split(_ROW_SEPARATOR)


class Table:
    """The cells of one sentence. Raises BracketError, with the row index, if rows differ in width."""

    __slots__ = ("_cells", "_stride", "height", "text", "width")

    def __init__(self, lines: list[str], optional_end: bool = False, text: str = "") -> None:
        """Split `lines`. With `optional_end`, the last column is coreference, whose cells may be empty.

        `text` is `join_rows(lines)`, if the caller has already computed it.
        """
        self.height = len(lines)
        self.text = text = text or join_rows(lines)
        has_spaces = " " in text
        is_space_separated = has_spaces and _SPACE_SEPARATED_PATTERN.match(lines[0]) is not None
        if is_space_separated:
            # `str.split` would also split a word at a no-break space or a Unicode line separator.
            is_regular = not _has_other_white_space(text) and self._set_cells(text.split())
        else:
            is_padded = has_spaces and (" \t" in text or "\t " in text or " " in (text[0], text[-1]))
            is_regular = not is_padded and self._set_cells(text.split("\t"))
        if not is_regular or (not self._cells[-1] and not any(self.get_column(-1))):
            rows = _split_at_spaces(lines) if is_space_separated else _split_at_tabs(lines, optional_end)
            _check_equal_widths(rows)
            self._set_cells([cell for row in rows for cell in (*row, _ROW_END)][:-1])

    def _set_cells(self, cells: list[str]) -> bool:
        """Store `cells`, and return whether they form rows of equal width."""
        self._cells = cells
        self._stride, remainder = divmod(len(cells) + 1, self.height)
        self.width = self._stride - 1
        return not remainder and cells[self.width :: self._stride].count(_ROW_END) == self.height - 1

    def get_column(self, index: int) -> list[str]:
        return self._cells[index % self.width :: self._stride]


def _has_other_white_space(text: str) -> bool:
    if text.isascii():
        return any(control in text for control in "\x0b\x0c\x1c\x1d\x1e\x1f")
    return _OTHER_WHITE_SPACE_PATTERN.search(text) is not None


def _split_at_spaces(lines: list[str]) -> list[list[str]]:
    return [_SPACES_PATTERN.split(line.strip(" \t")) for line in lines]


def _split_at_tabs(lines: list[str], optional_end: bool) -> list[list[str]]:
    """Return rows without trailing blanks, except for an empty coreference cell.

    LitBank leaves that cell empty where there is no mention, and an editor may have trimmed those tabs.
    """
    rows = [[cell.strip(" ") for cell in line.rstrip(" \t").split("\t")] for line in lines]
    if not optional_end:
        return rows
    max_width = max(map(len, rows))
    last_cells = [row[-1] for row in rows if len(row) == max_width]
    bracket_count = sum(cell not in BLANK and is_coreference_cell(cell) for cell in last_cells)
    if bracket_count and bracket_count + sum(map(str.isdecimal, last_cells)) == len(last_cells):
        # Only the rows inside mentions have the last column.
        for row, line in zip(rows, lines, strict=True):
            if len(row) == max_width - 1 and (
                row[-1] == "_" or _has_trailing_tab(line) or not is_coreference_cell(row[-1])
            ):
                row.append("")
    elif not bracket_count and not BLANK.issuperset(last_cells) and all(map(_has_trailing_tab, lines)):
        return [[*row, ""] for row in rows]
    return rows


def _has_trailing_tab(line: str) -> bool:
    return line.rstrip(" ").endswith("\t")


def _check_equal_widths(rows: list[list[str]]) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows):
        if len(row) != width:
            raise BracketError(f"{len(row)} column(s), where the rest of the sentence has {width}", index)


def escape_cell(word: str) -> str:
    """Replace tabs, line breaks and zero bytes, and the spaces of a blank word, with visible symbols."""
    return (word.replace(" ", _SPACE_SYMBOL) if word.isspace() else word).translate(_ESCAPES)


def unescape_cell(cell: str) -> str:
    return cell if cell.isascii() else cell.translate(_UNESCAPES)


def escape_cells(words: tuple[str, ...]) -> tuple[str, ...]:
    """Apply `escape_cell` to each word, so that every token stays one cell of one row."""
    return tuple(map(escape_cell, words)) if _ESCAPABLE_PATTERN.search("".join(words)) else words


def describe_escaped_words(documents: Iterable[Document]) -> list[str]:
    """Return a note if `escape_cells` changes any word of `documents`."""
    count = sum(
        word != cell
        for document in documents
        for sentence in document.sentences
        if (cells := escape_cells(sentence.words)) is not sentence.words
        for word, cell in zip(sentence.words, cells, strict=True)
    )
    note = f"{count:,} word(s) with a line break, a tab or only spaces were written with symbols (U+240A)"
    return [note] if count else []


def check_separators(text: str, row_count: int, tab_count: int, document: Document) -> None:
    """Raise UserError if `text` has more separators than the writer put into it."""
    if text.count("\n") != row_count - 1 or text.count("\t") != tab_count or "\r" in text or _ROW_END in text:
        raise UserError(
            f"{document.id} has a tab, a line break or a zero byte inside a name or label, "
            "which only JSON lines can hold"
        )
