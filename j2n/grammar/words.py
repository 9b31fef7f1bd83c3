"""A sentence's normalized words, with searches that keep feature extraction linear in its length."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

_STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"")

Predicate = Callable[["NormalizedWords", int], bool]
"""Tests the word at an index. It is a cache key, so pass a module-level function and not a lambda."""


def parse_word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def normalize_words(words: Iterable[str]) -> list[str]:
    """Lowercase the words and straighten their quotes, as for headings and typeset text."""
    return [word.lower() if word.isascii() else word.lower().translate(_STRAIGHT_QUOTES) for word in words]


def get_padded_item(items: Sequence[str], index: int) -> str:
    """Return the word or tag at `index`, or a boundary symbol if that is outside the sentence."""
    if index < 0:
        return "<s>"
    return items[index] if index < len(items) else "</s>"


class NormalizedWords(list[str]):
    """One sentence's words and optional tags. Searches are memoized, so do not modify the words."""

    def __init__(self, words: Iterable[str], tags: Sequence[str] = ()) -> None:
        super().__init__(normalize_words(words))
        self.tags = tags
        self._search_results: dict[tuple[Predicate, int], dict[int, int]] = {}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self)

    def find_next(self, predicate: Predicate, start: int) -> int:
        """Return the first index from `start` on that satisfies `predicate`, or one past the sentence."""
        return self._find_index(predicate, start, 1)

    def find_previous(self, predicate: Predicate, start: int) -> int:
        """Return the last index up to `start` that satisfies `predicate`, or a negative one."""
        return self._find_index(predicate, start, -1)

    def _find_index(self, predicate: Predicate, start: int, step: int) -> int:
        results = self._search_results.setdefault((predicate, step), {})
        index = start
        while 0 <= index < len(self) and index not in results and not predicate(self, index):
            index += step
        result = results.get(index, index)
        results.update(dict.fromkeys(range(start, index + step, step), result))
        return result
