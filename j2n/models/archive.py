"""The archive of a semantic model: one compressed NumPy file, which `model.json` names."""

import hashlib
import io
import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conll2011.errors import InputError
from conll2011.support.files import StrPath
from j2n import models

Floats = NDArray[np.floating[Any]]

_TABLES_KEY, _SCALE_SUFFIX = "tables", ".scale"


def save_archive(
    directory: Path,
    kind: str,
    contents: Mapping[str, Any],
    metadata: Mapping[str, Any],
    *,
    inputs: Collection[StrPath],
) -> None:
    """Save arrays and JSON values. Float matrices are quantised to int8 with one scale per row."""
    tables = {key: value for key, value in contents.items() if not isinstance(value, np.ndarray)}
    arrays: dict[str, Any] = {_TABLES_KEY: np.frombuffer(json.dumps(tables).encode(), np.uint8)}
    for key in sorted(contents.keys() - tables.keys()):
        arrays[key] = array = contents[key]
        if array.ndim > 1 and array.dtype.kind == "f":
            scale = np.maximum(np.abs(array).max(axis=-1, keepdims=True) / 127, 1e-6).astype(np.float16)
            arrays[key] = np.round(array / scale).clip(-127, 127).astype(np.int8)
            arrays[key + _SCALE_SUFFIX] = scale
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)

    data = buffer.getvalue()
    file_name = _build_archive_name(kind, data)
    models.save_model(
        directory, kind, {"archive": file_name, **metadata}, files={file_name: data}, inputs=inputs
    )


@contextmanager
def open_archive(directory: Path | None, kind: str) -> Iterator[dict[str, Any]]:
    """Yield the saved contents, by default of the shipped model. A missing key raises InputError."""
    directory = directory or models.SHIPPED_MODELS_DIRECTORY / kind
    with models.open_model(directory, kind) as fields:
        path = directory / Path(fields["archive"]).name
        data = path.read_bytes()
        if _build_archive_name(kind, data) != path.name:
            raise InputError(
                "the model is damaged: the archive's SHA-256 digest differs from the one in its name", path
            )
        arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
        for key in [key for key in arrays if key + _SCALE_SUFFIX in arrays]:
            arrays[key] = arrays[key] * arrays.pop(key + _SCALE_SUFFIX).astype(np.float32)
        yield json.loads(arrays.pop(_TABLES_KEY).tobytes()) | arrays


def _build_archive_name(kind: str, data: bytes) -> str:
    return f"{kind}-{hashlib.sha256(data).hexdigest()[:12]}.npz"
