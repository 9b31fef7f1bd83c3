"""Replace a noun phrase with two tokens, and keep every layer of its sentence consistent."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from conll2011.document import Dependency, Entity, Sentence

T = TypeVar("T")

_OPENING_BRACKET = re.compile(r"\(([^(*]+)")


class Replacement(NamedTuple):
    """Replace the tokens `first` to `last` of a sentence with a determiner and a head."""

    first: int
    last: int
    determiner: str
    head: str
    head_tag: str

    def map_first(self, token: int) -> int:
        """Return the new index of a token that starts a span."""
        return token if token <= self.first else self.map_last(token)

    def map_last(self, token: int) -> int:
        """Return the new index of any other token. Those within the phrase map to its new head."""
        if token < self.first:
            return token
        return self.first + 1 + max(0, token - self.last)


def is_replaceable(sentence: Sentence, first: int, last: int) -> bool:
    """Return True if each layer that `sentence` has agrees that the span is a common-noun phrase."""
    if sentence.tags and sentence.tags[last] not in ("NN", "NNS"):
        return False
    if sentence.parse and _get_boundary_bits(sentence.parse, first, last) is None:
        return False
    if any(entity.first <= last and first <= entity.last for entity in sentence.entities or ()):
        return False
    if sentence.speakers and len(set(sentence.speakers[first : last + 1])) > 1:
        return False
    if sentence.dependencies:
        roots = [i for i in range(first, last + 1) if not first <= sentence.dependencies[i].head <= last]
        return roots == [last]
    return True


def replace_phrase(sentence: Sentence, replacement: Replacement) -> Sentence:
    """Apply `replacement` to a span that `is_replaceable`. Propositions are dropped."""
    first, last = replacement.first, replacement.last

    def splice(column: Sequence[T], values: Sequence[T]) -> tuple[T, ...]:
        return (*column[:first], *values, *column[last + 1 :])

    edited = Sentence(splice(sentence.words, (replacement.determiner, replacement.head)))
    if sentence.tags:
        edited = replace(edited, tags=splice(sentence.tags, ("DT", replacement.head_tag)))
    if sentence.parse and (bits := _get_boundary_bits(sentence.parse, first, last)):
        edited = replace(edited, parse=splice(sentence.parse, bits))
    if sentence.entities is not None:
        entities = (
            Entity(replacement.map_first(entity.first), replacement.map_last(entity.last), entity.label)
            for entity in sentence.entities
        )
        edited = replace(edited, entities=tuple(entities))
    if sentence.speakers:
        edited = replace(edited, speakers=splice(sentence.speakers, [sentence.speakers[first]] * 2))
    if sentence.lemmas:
        edited = replace(edited, lemmas=splice(sentence.lemmas, ("the", replacement.head)))
    if sentence.dependencies:
        mapped = [
            Dependency(replacement.map_last(head), relation) for head, relation in sentence.dependencies
        ]
        edited = replace(edited, dependencies=splice(mapped, (Dependency(first + 1, "det"), mapped[last])))
    if sentence.chunks:
        edited = replace(edited, chunks=splice(sentence.chunks, ("B-NP", "I-NP")))
    return edited


def _get_boundary_bits(parse: Sequence[str], first: int, last: int) -> tuple[str, str] | None:
    """Return the parse bits of the two new tokens, or None if the span is not an NP."""
    labels = _OPENING_BRACKET.findall(parse[first])
    # Brackets opened at `first` that are still open at `last`, and those opened above them since.
    outer_count, inner_count = len(labels), 0
    for index in range(first, last):
        if index > first:
            inner_count += parse[index].count("(")
        inner_count -= parse[index].count(")")
        if inner_count < 0:
            outer_count, inner_count = outer_count + inner_count, 0
    if last > first:
        inner_count += parse[last].count("(")
    close_count = parse[last].count(")") - inner_count
    while outer_count > 0 and close_count > 0:
        if labels[outer_count - 1] == "NP":
            return "".join(f"({label}" for label in labels[:outer_count]) + "*", "*" + ")" * close_count
        outer_count, close_count = outer_count - 1, close_count - 1
    return None
