"""The rows of one CoNLL-U sentence, validated and converted to a `Sentence`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, filterfalse
from sys import intern

from conll2011.columns import BracketError
from conll2011.document import Dependency, PackedSentences, Sentence
from conll2011.formats.conllu.syntax import COLUMN_NAMES, DEPREL, FORM, HEAD, ID, LEMMA, XPOS
from conll2011.formats.table import Table, split_rows

_NON_WORD_ID = re.compile(r"[0-9]{1,9}[-.][0-9]{1,9}")
_RANGE_ID = re.compile(r"[0-9]{1,9}-[0-9]{1,9}")
_INVALID_HEAD = -2


class SentenceRows:
    """A sentence's rows. Every method raises BracketError, with the row index, for an invalid row."""

    def __init__(self, rows: list[str]) -> None:
        self.table = Table(rows)
        if self.table.width != len(COLUMN_NAMES):
            raise BracketError(f"{self.table.width} column(s), where CoNLL-U has 10, separated by tabs", 0)
        self.ids = self.table.get_column(ID)
        self.is_word = None if self.ids == _list_word_ids(len(rows)) else _find_word_rows(self.ids)
        """False for multiword tokens (`3-4`) and empty nodes (`8.1`). None if every row is a word."""
        self.word_count = len(rows) if self.is_word is None else sum(self.is_word)

    def pack_words(self) -> str:
        return "\n".join(self._get_cells(FORM))

    def decode_dependencies(self) -> tuple[Dependency, ...]:
        return tuple(map(_decode_dependency, self._get_cells(HEAD), self._get_cells(DEPREL)))

    def decode_sentence(self, speaker: str, lines: Sequence[str]) -> Sentence:
        words = tuple(map(intern, self._get_cells(FORM)))
        dependencies = None
        if heads := self._get_layer(HEAD):
            dependencies = self.decode_dependencies()
            if error := _find_dependency_error(dependencies):
                word, problem = error
                raise BracketError(f"HEAD {heads[word][:20]!r} {problem}", self.ids.index(str(word + 1)))
        return Sentence(
            words,
            tags=self._get_layer(XPOS),
            lemmas=self._get_layer(LEMMA),
            dependencies=dependencies,
            speakers=("_".join(speaker.split()),) * len(words) if speaker else None,
            conllu_lines=tuple(lines),
        )

    def _get_cells(self, column: int) -> list[str]:
        cells = self.table.get_column(column)
        return cells if self.is_word is None else list(compress(cells, self.is_word))

    def _get_layer(self, column: int) -> tuple[str, ...] | None:
        cells = self._get_cells(column)
        return None if cells.count("_") == len(cells) else tuple(map(intern, cells))


class PackedDependencySentences(PackedSentences):
    """Packed sentences that also have dependencies, which are not validated."""

    def __init__(self, texts: Iterable[str], tokens: int, packed_rows: Iterable[str]) -> None:
        """Each of `packed_rows` is the `Table.text` of a sentence."""
        super().__init__(texts, tokens)
        self.packed_rows = tuple(packed_rows)

    def _unpack_sentence(self, index: int) -> Sentence:
        rows = SentenceRows(split_rows(self.packed_rows[index]))
        return replace(super()._unpack_sentence(index), dependencies=rows.decode_dependencies())


@lru_cache(maxsize=256)
def _list_word_ids(word_count: int) -> list[str]:
    return list(map(str, range(1, word_count + 1)))


def _find_word_rows(ids: Sequence[str]) -> list[bool]:
    is_word = list(map(str.isdecimal, ids))
    word_ids = list(compress(ids, is_word))
    other_ids = filterfalse(str.isdecimal, ids)
    # The common case, multiword tokens only, needs no loop over the words.
    if word_ids and word_ids == _list_word_ids(len(word_ids)) and all(map(_RANGE_ID.fullmatch, other_ids)):
        return is_word
    expected = 1
    for row, text in enumerate(ids):
        if text == str(expected):
            expected += 1
        elif not _NON_WORD_ID.fullmatch(text):
            raise BracketError(f"the ID is {text[:20]!r}, where word {expected} should come", row)
        elif "." in text and int(text.partition(".")[0]) != expected - 1:
            raise BracketError(f"the empty node has the ID {text!r}; expected {expected - 1}.N", row)
    if expected == 1:
        raise BracketError("this sentence has no words", 0)
    return is_word


@lru_cache(maxsize=1 << 14)
def _decode_dependency(head: str, relation: str) -> Dependency:
    return Dependency(int(head) - 1 if head.isdecimal() and len(head) < 10 else _INVALID_HEAD, relation)


def _find_dependency_error(dependencies: Sequence[Dependency]) -> tuple[int, str] | None:
    """Return a word from which the heads do not lead to the root, and the reason."""
    reached_from = [-1] * len(dependencies)
    for start in range(len(dependencies)):
        word = start
        while word >= 0 and reached_from[word] < 0:
            reached_from[word] = start
            head = dependencies[word].head
            if not -1 <= head < len(dependencies):
                return word, "is not a word of this sentence, nor 0"
            word = head
        if word >= 0 and reached_from[word] == start:
            return word, "is part of a cycle"
    return None
