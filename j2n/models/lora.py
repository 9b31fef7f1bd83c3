"""Low-rank changes (LoRA) to the matrices of a pretrained encoder."""

from collections.abc import Container, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

DOWN_SUFFIX, UP_SUFFIX = ".down", ".up"
"""The name suffixes of a matrix's two low-rank factors. The matrix changes by `up @ down`."""

Adapter = Mapping[str, NDArray[Any]]
"""Factors by module name and suffix. Tensors with other names are ignored."""


class AdapterMismatchError(ValueError):
    """The adapter names a module that the encoder lacks, or has the wrong shape for it."""


def extract_adapter(tensors: Mapping[str, Any]) -> Adapter:
    """Return the factors among a model's `tensors`."""
    return {name: tensor for name, tensor in tensors.items() if name.endswith((DOWN_SUFFIX, UP_SUFFIX))}


def check_modules(adapter: Adapter, encoder_modules: Container[str]) -> None:
    for name in adapter:
        if name.endswith(DOWN_SUFFIX) and name.removesuffix(DOWN_SUFFIX) not in encoder_modules:
            raise AdapterMismatchError(f"the encoder has no module {name.removesuffix(DOWN_SUFFIX)}")


def merge_adapter(adapter: Adapter, module: str, weight: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the fine-tuned weight of `module`. Once merged, the adapter costs no time in inference."""
    down, up = adapter.get(module + DOWN_SUFFIX), adapter.get(module + UP_SUFFIX)
    if down is None:
        return weight
    if up is None or (*up.shape, *down.shape[1:]) != (len(weight), len(down), *weight.shape[1:]):
        raise AdapterMismatchError(f"the factors of {module} do not form a matrix of shape {weight.shape}")
    merged = up.astype(np.float32) @ down.astype(np.float32)
    merged += weight
    return merged
