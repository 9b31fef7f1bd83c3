"""Choose the field that holds the chains of a JSON lines file.

Systems copy their input record and add their prediction. Scoring the copied gold chains would give 100,
so a file with several fields that are shaped like clusters is read only if the choice is unambiguous.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from conll2011.errors import InputError

DEFAULT_FIELD = "clusters"

# The names in these collections are normalized by `normalize_field_name`.
_GOLD_FIELDS = ("goldclusters", "clusters")
"""In order of preference."""
_PREDICTION_FIELDS = frozenset(
    {"predictedclusters", "predclusters", "predictions", "spanclusters", "clusterstokenoffsets"}
)
_OTHER_FIELDS = frozenset(
    """sentences tokens text words casedwords sentid partid speaker speakers pos deprel head ner constituents
    pronouns subtokenmap sentencemap wordclusters head2span topspans headscores clustersstrings
    clusterstokentext clusterschartext tokenoffsets mentionoffsets""".split()  # noqa: SIM905
)
"""Fields of known writers that hold something else, or the same prediction in another form."""
_PREDICTION_NAME_PATTERN = re.compile(
    r"(?=.*(pred|sys|hyp|out|resp)).*(cluster|chain|coref)|(preds?|predicted|prediction|hypothesis)$"
)
_OVERWRITTEN_FIELD = "spanclusters"
"""wl-coref's gold data and its predictions both use this name."""

_SERIALIZED_CLUSTERS_PATTERN = re.compile(r"\s*[\[({][\s\S]*?[\[(]\s*[\[(]\s*\d+\s*,\s*\d+\s*[\])]")
_SPAN_STRING_PATTERN = re.compile(r"[\[(]?\d+ ?[-:,] ?\d+[\])]?")
_START_KEY_PATTERN = re.compile(r"(?i)start|begin|^(first|span)$")

_CHOICE_ADVICE = "choose one with --clusters-field (for the key of harness.score, --key-clusters-field)"


@lru_cache(maxsize=1 << 10)
def normalize_field_name(name: str) -> str:
    """Remove case and separators, so that `predicted_clusters` equals `predictedClusters`."""
    return re.sub(r"[\W_]", "", name.lower())


def flatten_record(record: dict[str, Any]) -> dict[str, Any]:
    """Add the fields of nested objects as `outer.inner`, so that a prediction inside one is found."""
    nested_fields = {}
    objects = [(field, value) for field, value in record.items() if isinstance(value, dict)]
    while objects:
        prefix, fields = objects.pop()
        for field, value in fields.items():
            if isinstance(value, dict):
                objects.append((f"{prefix}.{field}", value))
            if _has_cluster_shape(value) or (isinstance(value, list) and "cluster" in field.lower()):
                nested_fields[f"{prefix}.{field}"] = value
    return record | nested_fields


def list_cluster_fields(records: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return the fields that may hold chains in at least one record."""
    candidates: dict[str, None] = {}
    empty_fields: dict[str, None] = {}
    filled_fields: set[str] = set()
    for record in records:
        for field, value in record.items():
            name = normalize_field_name(field)
            # Maverick repeats its prediction in character offsets.
            is_repeat = field == "clusters_char_offsets" and "clusters_token_offsets" in record
            if name in _OTHER_FIELDS or is_repeat:
                continue
            if _is_cluster_name(name) or _has_cluster_shape(value):
                candidates[field] = None
            elif value in ([], [[]]):
                empty_fields[field] = None
            elif value is not None:
                filled_fields.add(field)
    # A field that is empty in every record may come from a system that found no chain.
    return [*candidates | {field: None for field in empty_fields if field not in filled_fields}]


def _is_cluster_name(name: str) -> bool:
    return name in _GOLD_FIELDS or name in _PREDICTION_FIELDS or bool(_PREDICTION_NAME_PATTERN.match(name))


def _has_cluster_shape(value: object) -> bool:
    """Return whether `value` holds clusters in any notation, readable or not, by its first cluster."""
    if isinstance(value, str):
        return bool(_SERIALIZED_CLUSTERS_PATTERN.match(value))
    clusters = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(clusters, list):
        return False
    cluster = next(filter(None, clusters), None)
    mention_lists = cluster.values() if isinstance(cluster, dict) else [cluster]
    return any(
        isinstance(mentions, list) and mentions and all(map(_is_mention, mentions[:3]))
        for mentions in mention_lists
    )


def _is_mention(value: object) -> bool:
    """Return whether `value` is a list with two adjacent numbers, an object with a start, or "3-4"."""
    if isinstance(value, dict):
        return any(map(_START_KEY_PATTERN.search, value))
    if isinstance(value, str):
        return bool(_SPAN_STRING_PATTERN.fullmatch(value))
    if not isinstance(value, list):
        return False
    is_number = [isinstance(item, int | float) or str(item).isdecimal() for item in value[:3]]
    return any(map(all, pairwise(is_number)))


def choose_cluster_field(candidates: list[str], *, requested: str | None, prefer_gold: bool) -> str:
    """Return `requested`, the only candidate, or the only known gold or prediction field.

    Raises ValueError if there is none of these.
    """
    if requested:
        if candidates and requested not in candidates:
            raise ValueError(
                f"the clusters field must be one of {format_fields(candidates)}, got {requested!r}"
            )
        return requested
    if len(candidates) <= 1:
        return candidates[0] if candidates else DEFAULT_FIELD
    names = {field: normalize_field_name(field) for field in candidates}
    if prefer_gold:
        gold_name = next((name for name in _GOLD_FIELDS if name in names.values()), None)
        matches = [field for field in candidates if names[field] == gold_name]
    else:
        matches = [field for field in candidates if names[field] in _PREDICTION_FIELDS]
        if _OVERWRITTEN_FIELD in names.values():
            # Beside any field that is not a gold one, it may be the copied gold data.
            matches = [field for field in candidates if names[field] not in _GOLD_FIELDS]
    if len(matches) != 1:
        raise ValueError(f"several fields may hold the chains: {format_fields(candidates)}; {_CHOICE_ADVICE}")
    return matches[0]


def check_same_kind_of_field(paths_by_field: Mapping[str, str]) -> None:
    """Refuse a corpus in which some files give their predictions and others fall back to gold chains."""
    gold_fields = [field for field in paths_by_field if normalize_field_name(field) in _GOLD_FIELDS]
    other_fields = [field for field in paths_by_field if field not in gold_fields]
    if gold_fields and other_fields:
        raise InputError(
            f"the chains are in {gold_fields[0]!r} here, but in {other_fields[0]!r} in "
            f"{paths_by_field[other_fields[0]]}; {_CHOICE_ADVICE}",
            paths_by_field[gold_fields[0]],
        )


def format_fields(fields: Iterable[str]) -> str:
    return ", ".join(repr(field[:60]) for field in fields)
