"""Check the sentences that a transform returned against its input and its declared layers."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from conll2011.columns import BracketError
from conll2011.document import Entity, Sentence
from conll2011.trees import check_parse

_FIELDS_BY_LAYER_NAME = {
    "words": "words",
    "tags": "tags",
    "entities": "entities",
    "trees": "parse",
    "speakers": "speakers",
    "animacy": "animate",
}
"""The layers that a transform may declare, each with its field of `Sentence`."""

_SENTENCE_FIELDS = tuple(field.name for field in fields(Sentence))


def get_layer_name(field_name: str) -> str:
    return next((name for name, value in _FIELDS_BY_LAYER_NAME.items() if value == field_name), field_name)


def parse_declared_layers(changes: str | Iterable[str]) -> frozenset[str]:
    """Return the fields of `Sentence` for a transform's `changes`, given as layer names or as field names."""
    names = [changes] if isinstance(changes, str) else list(map(str, changes))
    field_names = frozenset(_FIELDS_BY_LAYER_NAME.get(name, name) for name in names)
    if unknown := sorted(field_names.difference(_FIELDS_BY_LAYER_NAME.values())):
        raise ValueError(f"`changes` has {unknown[0]!r}; expected any of {', '.join(_FIELDS_BY_LAYER_NAME)}")
    return field_names


def validate_sentences(
    originals: Sequence[Sentence], result: object, declared_fields: Collection[str]
) -> tuple[Sentence, ...]:
    """Return `result` as immutable sentences, in which an unchanged sentence is the original object.

    The message of the ValueError is a predicate whose subject is the transform.
    """
    if not isinstance(result, list) or not all(isinstance(sentence, Sentence) for sentence in result):
        raise ValueError(f"returned {result!r:.80}; expected a sequence of Sentence objects")
    if len(result) != len(originals):
        raise ValueError(
            f"returned {len(result)} sentences for {len(originals)}; expected the same token counts"
        )
    return tuple(
        old if new is old else _validate_sentence(old, new, number, declared_fields)
        for number, (old, new) in enumerate(zip(originals, result, strict=True), 1)
    )


def _validate_sentence(
    old: Sentence, new: Sentence, number: int, declared_fields: Collection[str]
) -> Sentence:
    if isinstance(new.words, Collection) and len(new.words) != len(old):
        raise ValueError(
            f"changed the token count of sentence {number} from {len(old)} to {len(new.words)}; "
            "expected the same token count"
        )
    changed_values = {}
    for field_name in _SENTENCE_FIELDS:
        old_value, value = getattr(old, field_name), getattr(new, field_name)
        if value == old_value or (isinstance(value, list) and tuple(value) == old_value):
            continue
        layer_name = get_layer_name(field_name)
        if field_name not in declared_fields:
            declared = ", ".join(sorted(map(get_layer_name, declared_fields))) or "no layer"
            raise ValueError(
                f"changed the undeclared layer {layer_name!r} (Sentence.{field_name}) in sentence {number}; "
                f"its `changes` attribute declares {declared}"
            )
        try:
            changed_values[field_name] = _CONVERTERS[field_name](value, len(old))
        except (TypeError, ValueError, BracketError) as error:
            raise ValueError(f"returned invalid {layer_name} in sentence {number}: {error}") from None
    sentence = replace(old, **changed_values) if changed_values else old
    return old if sentence == old else sentence


def _convert_column(values: Any, token_count: int) -> tuple[str, ...]:
    column = () if values is None or isinstance(values, str) else tuple(values)
    if len(column) != token_count or not all(isinstance(value, str) and value for value in column):
        raise ValueError(f"expected {token_count} non-empty strings, one per token, got {values!r:.80}")
    return tuple(map(str, column))


def _convert_tags(values: Any, token_count: int) -> tuple[str, ...]:
    tags = _convert_column(values, token_count)
    for tag in tags:
        if tag.split() != [tag]:
            raise ValueError(f"expected tags without whitespace, got {tag!r}")
    return tags


def _convert_parse(values: Any, token_count: int) -> tuple[str, ...]:
    parse = _convert_column(values, token_count)
    check_parse(parse)
    return parse


def _convert_speakers(values: Any, token_count: int) -> tuple[str, ...] | None:
    return None if values is None else _convert_column(values, token_count)


def _convert_entities(values: Any, token_count: int) -> tuple[Entity, ...]:
    entities = tuple(
        Entity(operator.index(first), operator.index(last), str(label)) for first, last, label in values or ()
    )
    for entity in entities:
        if not 0 <= entity.first <= entity.last < token_count or entity.label.split() != [entity.label]:
            raise ValueError(
                f"expected token indices in [0, {token_count - 1}] and a one-word label, got {entity}"
            )
    return entities


def _convert_animacy(values: Any, token_count: int) -> frozenset[int]:
    indices = sorted(map(operator.index, values or ()))
    if not all(0 <= index < token_count for index in indices):
        raise ValueError(f"expected token indices in [0, {token_count - 1}], got {indices}")
    return frozenset(indices)


_CONVERTERS: dict[str, Callable[[Any, int], Any]] = {
    "words": _convert_column,
    "tags": _convert_tags,
    "entities": _convert_entities,
    "parse": _convert_parse,
    "speakers": _convert_speakers,
    "animate": _convert_animacy,
}
