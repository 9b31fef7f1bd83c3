"""Load a transform by name. A new built-in transform is one module and one line in `BUILT_IN_TRANSFORMS`."""

import inspect
from collections.abc import Callable
from typing import Any

from conll2011.errors import UserError
from conll2011.support.plugins import fingerprint_source, list_entry_points, load_plugin
from harness.execution.plugin_attributes import get_plugin_name
from harness.transforms.corrupt_tags import CorruptTags
from harness.transforms.flatten_trees import FlattenTrees
from harness.transforms.function import FunctionTransform
from harness.transforms.remove_entities import RemoveEntities
from harness.transforms.remove_speakers import RemoveSpeakers
from harness.transforms.transform import Transform

BUILT_IN_TRANSFORMS: dict[str, Callable[..., Callable[..., Any]]] = {
    "remove-speakers": RemoveSpeakers,
    "remove-entities": RemoveEntities,
    "corrupt-tags": CorruptTags,
    "flatten-trees": FlattenTrees,
}
ENTRY_POINT_GROUP = "j2n.transforms"

TransformSpec = str | Callable[..., Any]
"""A built-in `NAME[=VALUE]`, an entry point's name, `module:object`, `file.py:object`, or an object."""


def load_transform(spec: TransformSpec) -> Transform:
    name = get_plugin_name(spec)
    if isinstance(spec, str) and spec.partition("=")[0] in BUILT_IN_TRANSFORMS:
        function = _create_built_in(spec)
        return FunctionTransform(name, function, fingerprint_source(function, None))
    if isinstance(spec, str) and ":" not in spec and not spec.endswith(".py"):
        installed = list_entry_points(ENTRY_POINT_GROUP)
        if spec not in installed:
            raise UserError(
                f"unknown transform {spec!r}; expected {', '.join([*BUILT_IN_TRANSFORMS, *installed])}, "
                "module:object or file.py:object"
            )
    plugin = load_plugin(spec, kind="transform", name=name, entry_point_group=ENTRY_POINT_GROUP)
    return FunctionTransform(name, plugin.target, plugin.fingerprint)


def _create_built_in(spec: str) -> Callable[..., Any]:
    name, *arguments = spec.split("=", 1)
    factory = BUILT_IN_TRANSFORMS[name]
    if arguments and not inspect.signature(factory).parameters:
        raise UserError(f"the transform {name} takes no value after '=', got {arguments[0]!r}")
    try:
        return factory(*arguments)
    except ValueError as error:
        raise UserError(f"the transform {name} got an invalid value: {error}") from None
