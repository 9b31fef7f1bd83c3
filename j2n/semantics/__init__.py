"""Inference for adjective classes, attributes, adjective selection and nominal semantic roles."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j2n.semantics.explainer import describe

__all__ = ["describe"]


def __getattr__(name: str) -> object:
    # Deferred, so that importing the package does not import NumPy or LemmInflect.
    if name in __all__:
        return getattr(import_module("j2n.semantics.explainer"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
