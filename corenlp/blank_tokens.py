"""Tokens of white space alone, such as spaCy's line breaks, are withheld from CoreNLP.

Its models would tag them as words and make them parts of mentions.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import compress, count
from typing import TypeVar

from conll2011.document import Entity, Sentence

T = TypeVar("T")

_BLANK_TAG = "SYM"
_OPENING_BRACKET = re.compile(r"\([^(*]+")


def find_word_indexes(words: Sequence[str]) -> list[int]:
    """Return the indexes of the tokens that are not blank."""
    return list(compress(count(), map(str.strip, words)))


def remove_blank_tokens(sentence: Sentence) -> Sentence:
    """Return the sentence without blank tokens, in the layers that CoreNLP reads. It may be empty."""
    indexes = find_word_indexes(sentence.words)
    if len(indexes) == len(sentence):
        return sentence

    def select_cells(column: Sequence[T]) -> tuple[T, ...]:
        return tuple(column[index] for index in indexes)

    entities = None
    if sentence.entities is not None:
        shifted = (
            Entity(bisect_left(indexes, first), bisect_right(indexes, last) - 1, label)
            for first, last, label in sentence.entities
        )
        entities = tuple(entity for entity in shifted if entity.first <= entity.last)
    return Sentence(
        words=select_cells(sentence.words),
        tags=sentence.tags and select_cells(sentence.tags),
        parse=sentence.parse and _remove_leaves(sentence.parse, set(indexes)),
        entities=entities,
        speakers=sentence.speakers and select_cells(sentence.speakers),
        animate=frozenset(new for new, old in enumerate(indexes) if old in sentence.animate),
    )


def _remove_leaves(parse: Sequence[str], kept_indexes: set[int]) -> tuple[str, ...]:
    bits: list[str] = []
    empty_phrases: list[str] = []
    for index, bit in enumerate(parse):
        empty_phrases += _OPENING_BRACKET.findall(bit)
        if index in kept_indexes:
            bits.append("".join(empty_phrases) + "*")
            empty_phrases.clear()
        for _ in range(bit.count(")")):
            if empty_phrases:
                empty_phrases.pop()
            else:
                bits[-1] += ")"
    return tuple(bits)


def restore_tags(tags: Sequence[str], words: Sequence[str]) -> list[str]:
    """Return a tag for each of `words`, given the tags of those that are not blank."""
    return _fill_blanks(tags, words, _BLANK_TAG)


def restore_entities(entities: Sequence[Entity], words: Sequence[str]) -> list[Entity]:
    """Return the entities with indexes that count the blank tokens of `words`."""
    indexes = find_word_indexes(words)
    return [Entity(indexes[first], indexes[last], label) for first, last, label in entities]


def restore_parse(parse: Sequence[str], words: Sequence[str]) -> list[str]:
    """Return parse bits for all `words`. A blank token joins the lowest phrase that surrounds it."""
    inner_bits = list(parse)
    if inner_bits:
        inner_bits[0] = inner_bits[0].removeprefix("(TOP")
        inner_bits[-1] = inner_bits[-1].removesuffix(")")
    bits = _fill_blanks(inner_bits, words, "*")
    if bits:
        bits[0] = "(TOP" + bits[0]
        bits[-1] += ")"
    return bits


def _fill_blanks(values: Sequence[str], words: Sequence[str], filler: str) -> list[str]:
    by_index = dict(zip(find_word_indexes(words), values, strict=True))
    return [by_index.get(index, filler) for index in range(len(words))]
