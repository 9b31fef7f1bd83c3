"""Detect mentions that are numbered in another convention than the one they were read in."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from conll2011.document import Clustering, Span
from conll2011.errors import UserError
from conll2011.formats.offsets import OFFSET_CONVENTIONS, OffsetConvention
from conll2011.mentions import flatten_chains, has_irregular_mentions

SPAN_CONVENTION = "inclusive"
"""The convention of `Span`. Stating it for a side turns off the check of that side."""

_MIN_MATCH_COUNT = 2
_MIN_GAIN_FACTOR = 3
"""In the right convention, a shift loses most matches. In a wrong one, a few match by chance."""
_MIN_WEAK_MATCH_COUNT = 20
_MIN_WEAK_MATCH_SHARE = 0.1
"""A weak system matches under half of the mentions even after the shift, so that takes more evidence."""


class _Candidate(NamedTuple):
    """A convention other than the one that a side was read in, or None, and the shift that it implies."""

    convention: str | None = None
    first_shift: int = 0
    last_shift: int = 0


def get_offset_convention(name: str | None) -> OffsetConvention:
    if (name or SPAN_CONVENTION) not in OFFSET_CONVENTIONS:
        raise UserError(f"offsets must be one of {', '.join(OFFSET_CONVENTIONS)}, got {name!r}")
    return OFFSET_CONVENTIONS[name or SPAN_CONVENTION]


def check_offsets(
    key: Sequence[Clustering],
    response: Sequence[Clustering],
    name: str,
    key_offsets: str | None,
    response_offsets: str | None,
) -> None:
    """Raise UserError if reading a side in another convention would match far more mentions.

    `key_offsets` and `response_offsets` are the conventions that the user stated, or None.
    """
    if key_offsets == response_offsets == SPAN_CONVENTION:
        return
    key_spans, response_spans = (list(map(_collect_spans, side)) for side in (key, response))
    max_count = sum(map(min, map(len, key_spans), map(len, response_spans)))
    count = sum(
        len(spans & other_spans) for spans, other_spans in zip(key_spans, response_spans, strict=True)
    )
    if _MIN_GAIN_FACTOR * count >= max_count:
        return
    pairs = list(product(_list_candidates(key_offsets), _list_candidates(response_offsets)))
    # Of pairs with the same relative shift, `max` keeps the first, which changes the fewest sides.
    pairs.sort(key=lambda pair: sum(candidate.convention is not None for candidate in pair))
    counts = {pair: _count_matches(key_spans, response_spans, *pair) for pair in pairs}
    best_pair = max(counts, key=counts.__getitem__)
    best_count = counts[best_pair]
    matches_most = best_count >= _MIN_MATCH_COUNT and 2 * best_count > max_count
    matches_many = best_count >= max(_MIN_WEAK_MATCH_COUNT, _MIN_WEAK_MATCH_SHARE * max_count)
    if best_count > _MIN_GAIN_FACTOR * count and (matches_most or matches_many):
        raise UserError(_describe_conventions(name, *best_pair, count, best_count))


def _collect_spans(chains: Clustering) -> set[Span]:
    """Return the plain extents of the mentions, so that only a shift can change the number of matches."""
    return set().union(*(flatten_chains(chains) if has_irregular_mentions(chains) else chains))


def _list_candidates(stated_name: str | None) -> list[_Candidate]:
    if stated_name == SPAN_CONVENTION:
        return [_Candidate()]
    used = get_offset_convention(stated_name)
    return [_Candidate()] + [
        _Candidate(name, other.first_shift - used.first_shift, other.last_shift - used.last_shift)
        for name, other in OFFSET_CONVENTIONS.items()
        if other != used
    ]


def _count_matches(
    key_spans: Sequence[set[Span]], response_spans: Sequence[set[Span]], key: _Candidate, response: _Candidate
) -> int:
    first_shift, last_shift = response.first_shift - key.first_shift, response.last_shift - key.last_shift
    return sum(
        (first + first_shift, last + last_shift) in spans
        for spans, other_spans in zip(key_spans, response_spans, strict=True)
        for first, last in other_spans
    )


def _describe_conventions(
    name: str, key: _Candidate, response: _Candidate, count: int, best_count: int
) -> str:
    sides = [("the key", "key_offsets", key.convention), (name, "offsets", response.convention)]
    diagnoses, options, keywords = [], [], []
    for side, keyword, convention in sides:
        if convention:
            diagnoses.append(f"the offsets of {side} are {OFFSET_CONVENTIONS[convention].description}")
            options.append(f"--{keyword.replace('_', '-')} {convention}")
            keywords.append(f"{keyword}={convention!r}")
    return (
        f"{count:,} mention(s) of {name} match the key, but {best_count:,} do if {' and '.join(diagnoses)}. "
        f"State that with {' '.join(options)} (in Python, {', '.join(keywords)}). To score the offsets "
        f"as they are, give --offsets {SPAN_CONVENTION} --key-offsets {SPAN_CONVENTION}"
    )
