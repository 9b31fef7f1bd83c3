"""Define the error classes and the record of one error."""

from enum import StrEnum
from typing import NamedTuple

from conll2011.document import Span
from harness.scoring.mention_types import MentionType


class ErrorClass(StrEnum):
    SPAN_ERROR = "span_error"
    CONFLATED_ENTITIES = "conflated_entities"
    EXTRA_MENTION = "extra_mention"
    EXTRA_ENTITY = "extra_entity"
    DIVIDED_ENTITY = "divided_entity"
    MISSING_MENTION = "missing_mention"
    MISSING_ENTITY = "missing_entity"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


CLASS_DESCRIPTIONS = {
    ErrorClass.SPAN_ERROR: "A mention has the head of a key mention, but other boundaries.",
    ErrorClass.CONFLATED_ENTITIES: "Mentions of one entity are in the chain of another.",
    ErrorClass.EXTRA_MENTION: "A chain has a mention that is not in the key.",
    ErrorClass.EXTRA_ENTITY: "No mention of a chain is in the key, except pronouns.",
    ErrorClass.DIVIDED_ENTITY: "Mentions are not in the chain of their entity's first name or common noun.",
    ErrorClass.MISSING_MENTION: "A mention of an entity is not in the response.",
    ErrorClass.MISSING_ENTITY: "No mention of an entity is in the response, except pronouns.",
}

NO_ANTECEDENT = "no antecedent"
_DISTANCE_BIN_BY_MAXIMUM = {0: "same sentence", 1: "1 sentence", 3: "2-3 sentences", 9: "4-9 sentences"}
_LAST_DISTANCE_BIN = "10+ sentences"
DISTANCE_BINS = (*_DISTANCE_BIN_BY_MAXIMUM.values(), _LAST_DISTANCE_BIN, NO_ANTECEDENT)


class CorefError(NamedTuple):
    """One error. A mention that the response has, even with wrong boundaries, has the response's span."""

    error_class: ErrorClass
    mentions: tuple[Span, ...]
    """The mentions that the correction changes, moves, removes or adds, in text order."""
    reference: Span
    """For a span error, the key's span. Otherwise the anchor of the chain that has or should have them."""
    mention: Span
    """The one of `mentions` at which the first wrong or missing link starts."""
    antecedent: Span | None
    """The mention before `mention`: in the response's chain for a wrong link, otherwise in the key's."""
    mention_type: MentionType | None
    """Type of `mention`; None if the key has neither English words nor Penn tags."""
    distance: int | None
    """Number of sentences from `antecedent` to `mention`."""

    @property
    def distance_bin(self) -> str:
        if self.distance is None:
            return NO_ANTECEDENT
        labels = (label for maximum, label in _DISTANCE_BIN_BY_MAXIMUM.items() if self.distance <= maximum)
        return next(labels, _LAST_DISTANCE_BIN)
