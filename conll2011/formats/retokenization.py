"""Align a response to a key that tokenizes the same text differently, by character position."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from conll2011.document import Document, Span
from conll2011.formats.table import unescape_cell
from conll2011.mentions import create_mention, get_pieces
from conll2011.trees import unescape_brackets

_QUOTE_SPELLINGS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "`": "'"})
_ONTONOTES_SPELLINGS = {"/.": ".", "/?": "?", "/-": "-"}
_NON_WORD_PATTERN = re.compile(r"\W+")


class Alignment(NamedTuple):
    document: Document
    """The response with the key's sentences, and its chains in the key's token indices."""
    cut_mention_count: int
    """The number of mentions that start or end inside a token of the key. They equal no key mention."""


def normalize_word(word: str) -> str:
    """Undo the spellings that depend on the format: `-LRB-`, OntoNotes' `/.`, and escaped white space."""
    return _ONTONOTES_SPELLINGS.get(word) or unescape_cell(unescape_brackets(word))


def compute_text_fingerprint(document: Document) -> str:
    """Return a hash of the letters and digits, which is equal for two tokenizations of one text."""
    letters = _NON_WORD_PATTERN.sub("", unescape_brackets("".join(document.words)))
    return hashlib.sha256(letters.encode(errors="replace")).hexdigest()


def align_to_key(key: Document, response: Document) -> Alignment | None:
    """Move the mentions of `response` onto the tokens of `key`. Return None if the texts differ."""
    for spell in (_remove_white_space, _normalize_spelling):
        key_words, response_words = list(map(spell, key.words)), list(map(spell, response.words))
        if "".join(key_words) == "".join(response_words):
            break
    else:
        return None
    key_offsets = list(accumulate(map(len, key_words), initial=0))
    response_offsets = list(accumulate(map(len, response_words), initial=0))
    if key_offsets == response_offsets:
        return Alignment(replace(response, sentences=key.sentences), 0)
    if not key_offsets[-1]:
        return None

    chains = []
    cut_mention_count = 0
    for chain in response.chains:
        mentions: list[Span] = []
        for mention in chain:
            if not (
                ranges := [(response_offsets[a], response_offsets[b + 1]) for a, b in get_pieces(mention)]
            ):
                return None  # An empty node has no character position.
            pieces = [_find_covering_tokens(start, end, key_offsets) for start, end in ranges]
            if ranges != [(key_offsets[first], key_offsets[last + 1]) for first, last in pieces]:
                cut_mention_count += 1
                mentions.append(create_mention(pieces, variant=("cut", ranges[0][0], ranges[-1][1])))
            else:
                mentions.append(pieces[0] if len(pieces) == 1 else create_mention(pieces))
        chains.append(tuple(mentions))
    return Alignment(replace(response, sentences=key.sentences, chains=tuple(chains)), cut_mention_count)


def _find_covering_tokens(start: int, end: int, token_offsets: Sequence[int]) -> Span:
    """Return the tokens that overlap the characters from `start` up to `end`."""
    first = min(bisect_right(token_offsets, start), len(token_offsets) - 1) - 1
    return first, max(first, bisect_left(token_offsets, end) - 1)


def _remove_white_space(word: str) -> str:
    return "".join(unescape_cell(word).split())


def _normalize_spelling(word: str) -> str:
    word = normalize_word(word).replace("``", '"').replace("''", '"').translate(_QUOTE_SPELLINGS)
    return _remove_white_space(word)
