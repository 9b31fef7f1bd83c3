"""The `Tagger` protocol, and the hits that a tagger returns."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol, runtime_checkable

from conll2011.document import Layer, Sentence


class Reading(StrEnum):
    """What a nominal adjective denotes."""

    PEOPLE = "people"
    """A group of people: "the poor"."""
    ABSTRACT = "abstract"
    """An abstraction: "the unknown"."""
    ELIDED = "elided"
    """An elided noun: "the tallest"."""


class Number(StrEnum):
    SINGULAR = "singular"
    PLURAL = "plural"


class Hit(NamedTuple):
    """A nominal adjective. Taggers return positions, not text, so that they cannot shift a token."""

    sentence: int
    """Index into the sentences that the tagger was given, from 0."""
    token: int
    """Index within that sentence, from 0."""
    reading: Reading | None = None
    """If None, `j2n.reading` supplies the reading and the number."""
    number: Number | None = None
    """None where the sentence does not show it."""
    confidence: float = 1.0


@runtime_checkable
class Tagger(Protocol):
    """Finds nominal adjectives. It never sees coreference chains."""

    @property
    def needs(self) -> frozenset[Layer]:
        """Return the layers that each sentence must have besides its words."""

    @property
    def fingerprint(self) -> str:
        """Return a string that changes whenever the hits may, for cache keys and run signatures."""

    def __call__(self, sentences: Sequence[Sentence]) -> Iterable[Hit]:
        """Return the hits in `sentences`: one document, or a batch of running text."""
