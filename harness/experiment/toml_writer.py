"""Write a specification as experiment.toml."""

import inspect
import os
import sys
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

from harness.execution.plugin_attributes import get_plugin_name
from harness.experiment.paths import STANDARD_INPUT, make_paths_absolute
from harness.experiment.spec import ExperimentSpec

IN_MEMORY_PREFIX = "<in memory: "
"""Starts the placeholder of a value that exists only in memory. The reader refuses it."""

_HEADER = "# Replay with: python -m harness.compare --config FILE\n\n"


def format_experiment(spec: ExperimentSpec) -> str:
    """Return the TOML text of `spec`, with absolute paths, and without the keys that have their default."""
    spec = make_paths_absolute(replace(spec, source_path=None), Path.cwd())
    table = _encode_value(
        replace(spec, corpus=replace(spec.corpus, packaged=spec.corpus.packaged_name, in_memory=None))
    )
    corpus = table.pop("corpus", {})
    if spec.corpus.in_memory or STANDARD_INPUT in spec.corpus.paths:
        corpus["paths"] = [f"{IN_MEMORY_PREFIX}documents>"]
    scoring = {**table.pop("scoring", {}), "seed": spec.scoring.seed}
    arms, recorded = table.pop("arms"), table.pop("recorded", {})
    # One call per section, since tomli_w would otherwise write short arms as inline tables.
    sections = [
        tomli_w.dumps({**table, "corpus": corpus, "scoring": scoring}),
        *(f"[[arms]]\n{_format_arm(arm)}" for arm in arms),
        tomli_w.dumps({"recorded": recorded}),
    ]
    return _HEADER + "\n".join(sections)


def _format_arm(arm: dict[str, Any]) -> str:
    properties = arm.pop("properties", None)
    return tomli_w.dumps(arm) + (f"[arms.properties]\n{tomli_w.dumps(properties)}" if properties else "")


def _encode_value(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if callable(value) or hasattr(value, "resolve_batch"):
        return _encode_plugin(value)
    if isinstance(value, Mapping):
        return {name: _encode_value(item) for name, item in value.items()}
    if is_dataclass(value):
        table = {}
        for field in fields(value):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            if (item := getattr(value, field.name)) is not None and item != default:
                table[field.name] = _encode_value(item)
        return table
    return [_encode_value(item) for item in value]


def _encode_plugin(plugin: Any) -> str:
    """Return `module:object` if that imports the same function or class, and otherwise a placeholder."""
    if inspect.isfunction(plugin) or inspect.isclass(plugin):
        module = sys.modules.get(plugin.__module__)
        name = plugin.__name__
        # Without a spec, the module is a script, a notebook or a plugin file.
        is_importable = getattr(module, "__spec__", None) is not None and plugin.__module__ != "__main__"
        if is_importable and getattr(module, name, None) is plugin:
            return f"{plugin.__module__}:{name}"
    return f"{IN_MEMORY_PREFIX}{get_plugin_name(plugin)}>"
