"""Nominal adjectives (JN): detection, classification and rewriting."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j2n.text.recogniser import NominalAdjective, find_nominal_adjectives

__all__ = ["NominalAdjective", "find_nominal_adjectives"]


def __getattr__(name: str) -> object:
    # Imported lazily, so that importing another module of the package does not load the tokenizer.
    if name in __all__:
        return getattr(import_module("j2n.text.recogniser"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
