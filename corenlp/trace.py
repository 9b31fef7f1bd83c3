"""A resolver's record of one document: the features of each mention, and the links that it made."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from conll2011.document import Span

AGREEMENT_FEATURES = ("number", "gender", "animacy", "entity_type")
"""The fields of `MentionFeatures` that dcoref's agreement test compares, in the order of the test."""

# An entity drops these values, in this order, when it also has another one.
_WILDCARD_VALUES = ("unknown", "O", "MISC")


class MentionFeatures(NamedTuple):
    """One mention as the resolver represented it. Token indexes are document-wide."""

    span: Span
    head: int
    type: str
    """`pronominal`, `nominal`, `proper` or `list`."""
    number: str
    """`singular`, `plural` or `unknown`."""
    gender: str
    """`male`, `female`, `neutral` or `unknown`."""
    animacy: str
    """`animate`, `inanimate` or `unknown`."""
    person: str
    """`i`, `you`, `he`, `she`, `we`, `they`, `it` or `unknown`."""
    entity_type: str = "O"
    """The named-entity label of the head, or `O` for none."""
    is_generic: bool = False
    """dcoref never searches for an antecedent of a generic mention, such as a bare plural."""
    is_predicted_singleton: bool = False
    """dcoref never links two predicted singletons, unless one of them is a proper name."""


class Link(NamedTuple):
    """A decision that merged the entity of `mention` into that of `antecedent`."""

    mention: Span
    antecedent: Span
    sieve: str | None
    """The dcoref sieve that made the link; None for a learned resolver."""
    is_in_response: bool = True
    """False if post-processing removed either mention, as it does with appositives and predicates."""


class ResolverTrace(NamedTuple):
    mentions: tuple[MentionFeatures, ...] = ()
    """Every mention that the resolver considered, linked or not, sorted by span."""
    links: tuple[Link, ...] = ()
    """In the order in which they were made."""


def encode_trace(trace: ResolverTrace) -> dict[str, Any]:
    """Return the trace as a JSON value, with one row for each mention and link."""
    return {
        "mentions": [[list(mention.span), *mention[1:]] for mention in trace.mentions],
        "links": [[list(link.mention), list(link.antecedent), *link[2:]] for link in trace.links],
    }


def decode_trace(value: Mapping[str, Any]) -> ResolverTrace:
    """Return the trace that `encode_trace` encoded as `value`."""
    return ResolverTrace(
        tuple(MentionFeatures(tuple(span), *features) for span, *features in value["mentions"]),
        tuple(
            Link(tuple(mention), tuple(antecedent), *details)
            for mention, antecedent, *details in value["links"]
        ),
    )


def find_disagreements(
    entity: Collection[MentionFeatures], antecedent_entity: Collection[MentionFeatures]
) -> list[str]:
    """Return the `AGREEMENT_FEATURES` on which dcoref's agreement test rejects two entities.

    dcoref pools the values of an entity's mentions, and rejects a pair when each entity has a known
    value that the other lacks.
    """
    disagreements = []
    for feature in AGREEMENT_FEATURES:
        values, antecedent_values = pool_values(entity, feature), pool_values(antecedent_entity, feature)
        has_wildcard = not (values | antecedent_values).isdisjoint(_WILDCARD_VALUES)
        if not has_wildcard and values - antecedent_values and antecedent_values - values:
            disagreements.append(feature)
    return disagreements


def pool_values(entity: Collection[MentionFeatures], feature: str) -> set[str]:
    """Return the values of `feature` that dcoref attributes to an entity with these mentions."""
    values = {getattr(mention, feature) for mention in entity}
    for wildcard in _WILDCARD_VALUES:
        if len(values) > 1:
            values.discard(wildcard)
    return values
