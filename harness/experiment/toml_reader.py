"""Read a specification from experiment.toml, and name any key that is unknown or has the wrong type."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from conll2011.corpus import SPLITS
from conll2011.errors import InputError, UserError
from conll2011.formats.offsets import OFFSET_CONVENTIONS
from conll2011.support.files import StrPath, read_text
from harness.corpora.spec import CorpusSpec
from harness.experiment.paths import make_paths_absolute
from harness.experiment.spec import ArmSpec, ExperimentSpec
from harness.experiment.toml_writer import IN_MEMORY_PREFIX
from harness.scoring.options import ScoringOptions


class _Type(NamedTuple):
    description: str
    accepts: Callable[[Any], bool]


def _create_list_type(description: str, item: _Type) -> _Type:
    return _Type(description, lambda value: isinstance(value, list) and all(map(item.accepts, value)))


def _create_choice_type(choices: Sequence[str]) -> _Type:
    return _Type(f"one of {', '.join(choices)}", lambda value: value in choices)


_STRING = _Type("a non-empty string", lambda value: isinstance(value, str) and bool(value))
_BOOLEAN = _Type("true or false", lambda value: isinstance(value, bool))
_INTEGER = _Type(f"an integer in [0, {2**32 - 1}]", lambda value: type(value) is int and 0 <= value < 2**32)
_NUMBER = _Type("a number", lambda value: type(value) in (int, float))
_TABLE = _Type("a table", lambda value: isinstance(value, dict))
_STRINGS = _create_list_type("an array of strings", _STRING)
_OFFSETS = _create_choice_type(tuple(OFFSET_CONVENTIONS))

EXPERIMENT_KEYS = {
    **dict.fromkeys(("corpus", "scoring", "recorded"), _TABLE),
    **dict.fromkeys(("substitute", "semantics"), _BOOLEAN),
    "arms": _create_list_type("an array of tables, each written as [[arms]]", _TABLE),
    "seeds": _INTEGER,
}
CORPUS_KEYS = {
    **dict.fromkeys(("packaged", "language", "clusters_field"), _STRING),
    "paths": _STRINGS,
    "split": _create_list_type(f"an array of {', '.join(SPLITS)}", _create_choice_type(tuple(SPLITS))),
    "limit": _INTEGER,
    "edition": _create_choice_type(("auto", "gold")),
    "offsets": _OFFSETS,
}
SCORING_KEYS = {
    **dict.fromkeys(("match", "zero_match"), _STRING),
    "metrics": _STRINGS,
    "drop_singletons": _BOOLEAN,
    "seed": _INTEGER,
    "margin": _NUMBER,
}
ARM_KEYS = {
    **dict.fromkeys(
        ("name", "baseline", "pos", "trees", "parser", "tagger", "tagger_name", "rewrite"), _STRING
    ),
    **dict.fromkeys(
        ("mentions", "resolver", "working_directory", "response", "response_clusters_field"), _STRING
    ),
    **dict.fromkeys(("control_nouns", "placebo"), _BOOLEAN),
    "transforms": _STRINGS,
    "seed": _INTEGER,
    "properties": _TABLE,
    "response_offsets": _OFFSETS,
}


def read_experiment(path: StrPath, corpus_paths: Sequence[StrPath] = ()) -> ExperimentSpec:
    """Return the specification in `path`, whose relative paths start at its own directory.

    `corpus_paths`, if given, replace the corpus that the file names.
    """
    text = read_text(path)
    try:
        table = tomllib.loads(text)
        if corpus_paths and isinstance(corpus := table.setdefault("corpus", {}), dict):
            corpus.pop("packaged", None)
            corpus["paths"] = [str(Path(item).absolute()) for item in corpus_paths]
        spec = _decode_experiment(table)
    except (tomllib.TOMLDecodeError, UserError) as error:
        raise InputError(str(error), path) from None
    source_path = Path(path).resolve()
    return replace(make_paths_absolute(spec, source_path.parent), source_path=source_path)


def _decode_experiment(table: dict[str, Any]) -> ExperimentSpec:
    _check_table(table, EXPERIMENT_KEYS, "")
    corpus, scoring = table.pop("corpus", {}), table.pop("scoring", {})
    _check_table(corpus, CORPUS_KEYS, "corpus.")
    _check_table(scoring, SCORING_KEYS, "scoring.")
    arms = [_decode_arm(arm, f"arms[{index}].") for index, arm in enumerate(table.pop("arms", []))]
    return ExperimentSpec(arms, CorpusSpec(**corpus), ScoringOptions(**scoring), **table)


def _decode_arm(table: dict[str, Any], prefix: str) -> ArmSpec:
    _check_table(table, ARM_KEYS, prefix)
    if "name" not in table:
        raise UserError(f"the key {prefix}name is missing")
    properties = dict(_flatten_dotted_keys(table.pop("properties", {})))
    return ArmSpec(**table, properties=properties)


def _flatten_dotted_keys(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Undo TOML's reading of an unquoted `dcoref.maxdist` as a nested table."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten_dotted_keys(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _check_table(table: Mapping[str, Any], types: Mapping[str, _Type], prefix: str) -> None:
    for name, value in table.items():
        if name not in types:
            raise UserError(f"unknown key {prefix}{name}; expected one of {', '.join(sorted(types))}")
        if not types[name].accepts(value):
            raise UserError(f"{prefix}{name} must be {types[name].description}, got {value!r:.80}")
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str) and item.startswith(IN_MEMORY_PREFIX):
                expected = "the corpus's paths" if name == "paths" else "file.py:object or module:object"
                raise UserError(f"{prefix}{name} is {item}, which is in no file; replace it with {expected}")
