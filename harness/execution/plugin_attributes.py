"""Read the name and the optional declarations of a transform or resolver that a user supplies."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from conll2011.document import Layer


def get_plugin_name(spec: str | Callable[..., Any]) -> str:
    """Return the object's name in `file.py:object` or `module:object`, or else the spec or `__name__`."""
    if isinstance(spec, str):
        return spec.rpartition(":")[2]
    return str(getattr(spec, "__name__", type(spec).__name__)).strip("<>")


def read_needs(plugin: object, default: Iterable[Layer]) -> frozenset[Layer]:
    """Return the layers of the plugin's `needs` attribute."""
    return frozenset(map(Layer, getattr(plugin, "needs", default)))


def has_parameter(function: Callable[..., Any], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:  # Functions implemented in C may have no signature.
        return False
