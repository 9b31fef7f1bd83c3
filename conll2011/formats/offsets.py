"""The conventions by which a JSON file may number the first and last token of a mention."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from conll2011.document import Clustering, Document, Span


class OffsetConvention(NamedTuple):
    """Adding the shifts to a pair in this convention gives a `Span`: from 0, with both ends included."""

    description: str
    first_shift: int
    last_shift: int


OFFSET_CONVENTIONS = {
    "inclusive": OffsetConvention("counted from 0, end included", 0, 0),
    "exclusive": OffsetConvention("counted from 0, end excluded", 0, -1),
    "inclusive-from-1": OffsetConvention("counted from 1, end included", -1, -1),
    "exclusive-from-1": OffsetConvention("counted from 1, end excluded", -1, -2),
}
"""The values of `--offsets`."""

_PERSONAL_PRONOUNS = frozenset({"i", "me", "you", "he", "him", "she", "it", "we", "us", "they", "them"})
_MIN_PRONOUN_COUNT = 5
_MIN_PRONOUN_SHARE = 0.15
_SAMPLE_MENTION_COUNT = 500
_MIN_ALIGNED_COUNT = 2
_MIN_ALIGNED_GAIN_FACTOR = 3


def convert_offsets(clusters: Sequence[Sequence[Span]], name: str, length: int, unit: str) -> Clustering:
    """Return `clusters`, given in the convention `name`, as chains over `length` tokens or characters.

    Raises ValueError if a mention is out of range, naming each convention under which all would fit.
    """
    description, first_shift, last_shift = OFFSET_CONVENTIONS[name]
    if invalid_pair := _find_invalid_pair(clusters, name, length):
        alternatives = [
            _format_advice(other)
            for other in OFFSET_CONVENTIONS
            if not _find_invalid_pair(clusters, other, length)
        ]
        raise ValueError(
            f"mention {list(invalid_pair)} does not fit the document's {length} {unit} with offsets "
            f"{description}" + "".join(f"; all mentions fit if they are {advice}" for advice in alternatives)
        )
    return tuple(
        tuple(sorted([(first + first_shift, last + last_shift) for first, last in cluster]))
        for cluster in clusters
        if cluster
    )


def _find_invalid_pair(clusters: Sequence[Sequence[Span]], name: str, length: int) -> Span | None:
    _, first_shift, last_shift = OFFSET_CONVENTIONS[name]
    for pair in chain.from_iterable(clusters):
        if not 0 <= pair[0] + first_shift <= pair[1] + last_shift < length:
            return pair
    return None


def describe_shifted_offsets(documents: Sequence[Document]) -> str | None:
    """Return an error message if English documents that were read as `inclusive` use another convention.

    The evidence is that many mentions are a personal pronoun under that convention, and almost none as read.
    A key has no other file to be compared with, so only its own words can show this.
    """
    pronoun_counts = dict.fromkeys(OFFSET_CONVENTIONS, 0)
    mention_count = 0
    for document in documents:
        if mention_count >= _SAMPLE_MENTION_COUNT:
            break
        words = document.words
        for first, last in chain.from_iterable(document.chains):
            mention_count += 1
            for name, (_, first_shift, last_shift) in OFFSET_CONVENTIONS.items():
                if 0 <= first + first_shift == last + last_shift:
                    pronoun_counts[name] += words[first + first_shift].lower() in _PERSONAL_PRONOUNS
    name = max(pronoun_counts, key=pronoun_counts.__getitem__)
    count_as_read = pronoun_counts["inclusive"]
    threshold = max(_MIN_PRONOUN_COUNT * (count_as_read + 1), _MIN_PRONOUN_SHARE * mention_count)
    if pronoun_counts[name] < threshold:
        return None
    return (
        f"the mentions appear to be {_format_advice(name)}: {pronoun_counts[name]:,} of {mention_count:,} "
        f"are then a personal pronoun, and {count_as_read:,} with --offsets inclusive"
    )


def check_character_offsets(text: str, clusters: Sequence[Sequence[Span]], name: str) -> None:
    """Raise ValueError if most mentions cut words in the convention `name`, and are whole in another."""
    pairs = list(chain.from_iterable(clusters))
    aligned_counts = {
        other: sum(_covers_whole_words(text, first + first_shift, last + last_shift) for first, last in pairs)
        for other, (_, first_shift, last_shift) in OFFSET_CONVENTIONS.items()
    }
    best_name = max(aligned_counts, key=aligned_counts.__getitem__)
    count, best_count = aligned_counts[name], aligned_counts[best_name]
    if best_count >= _MIN_ALIGNED_COUNT and best_count > max(
        _MIN_ALIGNED_GAIN_FACTOR * count, len(pairs) / 2
    ):
        raise ValueError(
            f"the character offsets appear to be {_format_advice(best_name)}: {best_count:,} of "
            f"{len(pairs):,} mentions are then whole words, and {count:,} with --offsets {name}"
        )


def _covers_whole_words(text: str, first: int, last: int) -> bool:
    if not 0 <= first <= last < len(text) or text[first].isspace() or text[last].isspace():
        return False
    starts_inside_word = first > 0 and text[first - 1 : first + 1].isalnum()
    ends_inside_word = last + 1 < len(text) and text[last : last + 2].isalnum()
    return not (starts_inside_word or ends_inside_word)


def _format_advice(name: str) -> str:
    return f"{OFFSET_CONVENTIONS[name].description} (--offsets {name}, or --key-offsets for a key)"
