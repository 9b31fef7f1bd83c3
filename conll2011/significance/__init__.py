"""Paired tests and intervals for any score that is a function of additive counts."""

from importlib import import_module
from typing import TYPE_CHECKING

from conll2011.significance.inference import holm

if TYPE_CHECKING:
    from conll2011.significance.paired import (
        Pair,
        accuracy,
        coreference_f1,
        effects,
        f1,
        interval,
        paired_test,
        paired_tests,
        precision,
        recall,
    )

__all__ = [
    "Pair",
    "accuracy",
    "coreference_f1",
    "effects",
    "f1",
    "holm",
    "interval",
    "paired_test",
    "paired_tests",
    "precision",
    "recall",
]


def __getattr__(name: str) -> object:
    # Defer NumPy: scoring a single response needs no test.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.paired"), name)
