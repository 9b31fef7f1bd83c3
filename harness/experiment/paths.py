"""Find and rebase the file paths in a specification."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from conll2011.support.files import StrPath
from harness.experiment.spec import ArmSpec, ExperimentSpec
from harness.resolvers.registry import is_command

_PathFunction = Callable[[StrPath], str]

STANDARD_INPUT = "-"


def make_paths_absolute(spec: ExperimentSpec, base_directory: Path) -> ExperimentSpec:
    """Return `spec` with each relative path resolved against the absolute `base_directory`."""

    def make_absolute(path: StrPath) -> str:
        return os.path.normpath(base_directory / Path(path).expanduser())

    spec = _map_paths(spec, make_absolute)
    arms = [
        replace(arm, working_directory=make_absolute(arm.working_directory or "."))
        if is_command(arm.resolver)
        else arm
        for arm in spec.arms
    ]
    return replace(spec, arms=arms)


def list_input_paths(spec: ExperimentSpec) -> list[str]:
    """Return the specification, corpus, plugin, model and response paths that the experiment reads."""
    paths = [str(spec.source_path)] if spec.source_path else []

    def record_path(path: StrPath) -> str:
        paths.append(os.fspath(path))
        return paths[-1]

    _map_paths(spec, record_path)
    return list(dict.fromkeys(paths))


def _map_paths(spec: ExperimentSpec, function: _PathFunction) -> ExperimentSpec:
    corpus_paths = [path if path == STANDARD_INPUT else function(path) for path in spec.corpus.paths]
    arms = [_map_arm_paths(arm, function) for arm in spec.arms]
    return replace(spec, corpus=replace(spec.corpus, paths=corpus_paths), arms=arms)


def _map_arm_paths(arm: ArmSpec, function: _PathFunction) -> ArmSpec:
    return replace(
        arm,
        transforms=[_map_plugin_file(transform, function) for transform in arm.transforms],
        tagger=_map_plugin_with_argument(arm.tagger, function),
        rewrite=_map_plugin_with_argument(arm.rewrite, function),
        resolver=arm.resolver if is_command(arm.resolver) else _map_plugin_file(arm.resolver, function),
        response=arm.response if arm.response in (None, STANDARD_INPUT) else function(arm.response),
    )


def _map_plugin_file(spec: Any, function: _PathFunction) -> Any:
    """Map the file of `file.py:object`."""
    if not isinstance(spec, str):
        return spec
    source, _, attribute = spec.rpartition(":")
    return f"{function(source)}:{attribute}" if source.endswith(".py") else spec


def _map_plugin_with_argument(spec: Any, function: _PathFunction) -> Any:
    """Map both paths of `file.py:object=PATH`."""
    if not isinstance(spec, str):
        return spec
    target, _, argument = spec.partition("=")
    return (
        f"{_map_plugin_file(target, function)}={function(argument)}"
        if argument
        else _map_plugin_file(spec, function)
    )
