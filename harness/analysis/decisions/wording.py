"""Describe mention features and links in English."""

from collections.abc import Callable

from conll2011.document import Span
from corenlp.trace import Link, MentionFeatures, pool_values
from harness.analysis.decisions.history import Entity

Quote = Callable[[Span], str]
"""Returns the display text of a span. Explanations get every word of the corpus through it."""

_VALUE_FEATURES = ("type", "number", "gender", "animacy", "person", "entity_type")
_FLAG_FEATURES = {"is_generic": "generic", "is_predicted_singleton": "predicted singleton"}


def format_feature_name(feature: str) -> str:
    return _FLAG_FEATURES.get(feature, feature.replace("_", " "))


def describe_link(link: Link, quote: Quote) -> str:
    return f"{link.sieve or 'the resolver'} linked {quote(link.mention)} to {quote(link.antecedent)}"


def describe_features(mention: MentionFeatures, quote: Quote) -> str:
    """Return a text such as "head “gifted”, type nominal, number unknown, ..."."""
    values = [f"{format_feature_name(name)} {getattr(mention, name)}" for name in _VALUE_FEATURES]
    flags = [label for name, label in _FLAG_FEATURES.items() if getattr(mention, name)]
    return ", ".join([f"head {quote((mention.head, mention.head))}", *values, *flags])


def describe_feature_changes(old: MentionFeatures, new: MentionFeatures, quote: Quote) -> dict[str, str]:
    """Return a clause such as "number went from unknown to singular" for each feature that differs."""

    def format_value(mention: MentionFeatures, feature: str) -> str:
        value = getattr(mention, feature)
        if feature in _FLAG_FEATURES:
            return "yes" if value else "no"
        return quote((value, value)) if feature == "head" else str(value)

    return {
        name: f"{format_feature_name(name)} went from {format_value(old, name)} to {format_value(new, name)}"
        for name in ("head", *_VALUE_FEATURES, *_FLAG_FEATURES)
        if getattr(old, name) != getattr(new, name)
    }


def describe_entity_value(mention: MentionFeatures, entity: Entity, feature: str, quote: Quote) -> str:
    """Describe the value of `feature` that dcoref pools over the `entity` of `mention`."""
    values = pool_values(entity.samples, feature)
    text = " and ".join(sorted(values))
    if values != {getattr(mention, feature)}:
        sources = {getattr(item, feature): item.span for item in (*entity.samples, mention)}
        quotes = ", ".join(quote(sources[value]) for value in sorted(values))
        return f"the entity of {quote(mention.span)} is {text} (from {quotes})"
    # Only the word list makes a mention inanimate that is neither a pronoun nor a named entity.
    if text == "inanimate" and mention.type != "pronominal" and mention.entity_type == "O":
        text += f" (dcoref lists {quote((mention.head, mention.head))} as inanimate)"
    return f"{quote(mention.span)} is {text}"
