"""The CoreNLP properties that a user may set, and the validation of their values.

CoreNLP ignores a misspelt property, and others make it load any class or file, so this is an allowlist.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from conll2011.errors import UserError

LEARNED_RESOLVERS = ("statistical", "neural", "fastneural")
RESOLVERS = ("dcoref", *LEARNED_RESOLVERS)

SIEVES = (
    "MarkRole",
    "DiscourseMatch",
    "ExactStringMatch",
    "RelaxedExactStringMatch",
    "PreciseConstructs",
    "StrictHeadMatch1",
    "StrictHeadMatch2",
    "StrictHeadMatch3",
    "StrictHeadMatch4",
    "RelaxedHeadMatch",
    "PronounMatch",
)
"""dcoref's sieves in their default order. Its other sieves need resources that are not loaded."""

_MAX_JAVA_INT = 2**31 - 1


def _split_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def _normalize_sieves(text: str) -> str:
    names = _split_list(text)
    is_exclusion = all(name.startswith("-") for name in names)
    if is_exclusion:
        names = [name.removeprefix("-") for name in names]
    selected = [sieve for sieve in SIEVES if sieve not in names] if is_exclusion else names
    if not selected or not set(names) <= set(SIEVES):
        raise ValueError(
            "a comma-separated list of the sieves to run, or of the sieves to omit with '-' before each "
            f"(sieves: {', '.join(SIEVES)})"
        )
    return ",".join(selected)


def _normalize_integer(text: str, minimum: int) -> str:
    if not re.fullmatch(r"-?[0-9]{1,10}", text) or not minimum <= int(text) <= _MAX_JAVA_INT:
        raise ValueError(f"an integer in [{minimum}, {_MAX_JAVA_INT}]")
    return str(int(text))


def _normalize_boolean(text: str) -> str:
    if text.lower() not in ("true", "false"):
        raise ValueError("true or false")
    return text.lower()


def _normalize_fraction(text: str) -> str:
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE]-?[0-9]+)?", text) or float(text) > 1:
        raise ValueError("a number in [0, 1]")
    return str(float(text))


def _normalize_thresholds(text: str) -> str:
    thresholds = _split_list(text)
    if len(thresholds) not in (1, 4):
        raise ValueError("one number in [0, 1], or four separated by commas")
    return ",".join(map(_normalize_fraction, thresholds))


class _Property(NamedTuple):
    resolvers: tuple[str, ...]
    normalize: Callable[[str], str]
    """Returns the canonical value, or raises a ValueError that describes the expected values."""


_PROPERTIES = {
    "dcoref.sievePasses": _Property(("dcoref",), _normalize_sieves),
    "dcoref.maxdist": _Property(("dcoref",), partial(_normalize_integer, minimum=-1)),
    "dcoref.singleton.predictor": _Property(("dcoref",), _normalize_boolean),
    "dcoref.postprocessing": _Property(("dcoref",), _normalize_boolean),
    "coref.conll": _Property(("statistical", "neural"), _normalize_boolean),
    "coref.maxMentionDistance": _Property(LEARNED_RESOLVERS, partial(_normalize_integer, minimum=1)),
    "coref.maxMentionDistanceWithStringMatch": _Property(
        LEARNED_RESOLVERS, partial(_normalize_integer, minimum=1)
    ),
    "coref.statistical.pairwiseScoreThresholds": _Property(("statistical",), _normalize_thresholds),
    "coref.neural.greedyness": _Property(("neural",), _normalize_fraction),
    "coref.fastneural.greedyness": _Property(("fastneural",), _normalize_fraction),
}


def list_properties(resolver: str) -> list[str]:
    """Return the names of the properties that may be set for `resolver`."""
    return [name for name, definition in _PROPERTIES.items() if resolver in definition.resolvers]


def validate_properties(resolver: str, properties: Mapping[str, object]) -> dict[str, str]:
    """Return `properties` sorted by name, with canonical string values.

    Values may be strings, numbers, Booleans or lists. Raise `UserError` for a property that `resolver`
    does not accept and for an invalid value.
    """
    allowed = list_properties(resolver)
    validated = {}
    for name, value in sorted(properties.items()):
        if name not in allowed:
            expected = f"one of {', '.join(allowed)}" if allowed else "no CoreNLP property"
            raise UserError(f"resolver {resolver} does not accept the property {name!r}; expected {expected}")
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        try:
            validated[name] = _PROPERTIES[name].normalize(text.strip())
        except ValueError as error:
            raise UserError(f"property {name}: expected {error}, got {text!r}") from None
    return validated
