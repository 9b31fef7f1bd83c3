"""Read the configuration and single tensors of a pretrained encoder, without torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from conll2011.errors import InputError
from j2n.models.download import CONFIG_FILE_NAME, WEIGHTS_FILE_NAME

Vectors = NDArray[np.float32]
SubwordMatrix = NDArray[np.int64]

_DTYPES = {"F16": "<f2", "F32": "<f4", "I64": "<i8"}
_HEADER_LENGTH_SIZE = 8


class Checkpoint:
    """Tensors have the names that they have in the base model of transformers, without a prefix."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        path = directory / WEIGHTS_FILE_NAME
        with convert_loading_errors(directory):
            self.config: dict[str, Any] = json.loads((directory / CONFIG_FILE_NAME).read_bytes())
            prefix = f"{self.config['model_type']}."
            # The library validates the file, but it can only copy a tensor, which takes longer than using it.
            with safe_open(path, "numpy") as weights:
                names = weights.keys()
            content = np.asarray(np.memmap(path, mode="r"))
        header_end = _HEADER_LENGTH_SIZE + int.from_bytes(content[:_HEADER_LENGTH_SIZE].tobytes(), "little")
        header = json.loads(content[_HEADER_LENGTH_SIZE:header_end].tobytes())
        self._data = content[header_end:]
        # The original BERT checkpoints call the parameters of a LayerNorm gamma and beta.
        self._entries = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): header[name]
            for name in names
        }
        self.is_readable = all(entry["dtype"] in _DTYPES for entry in self._entries.values())

    def read_tensor(self, name: str, rows: SubwordMatrix | slice = slice(None)) -> Vectors:
        """Return `tensor[rows]`. A whole tensor is a read-only view of the file, if its format allows."""
        if name not in self._entries:
            raise InputError(f"cannot load an encoder from this directory: it has no {name}", self.directory)
        entry = self._entries[name]
        tensor = (
            self._data[slice(*entry["data_offsets"])].view(_DTYPES[entry["dtype"]]).reshape(entry["shape"])
        )
        return np.require(tensor[rows], np.float32, "A")

    def apply_layer_norm(self, module: str, vectors: Vectors) -> Vectors:
        normalized = vectors - vectors.mean(axis=-1, keepdims=True)
        normalized /= np.sqrt(normalized.var(axis=-1, keepdims=True) + self.config["layer_norm_eps"])
        result: Vectors = normalized * self.read_tensor(f"{module}.weight") + self.read_tensor(
            f"{module}.bias"
        )
        return result


@contextmanager
def convert_loading_errors(directory: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise InputError(
            f"cannot load an encoder from this directory: {str(error).splitlines()[0]}", directory
        ) from error
