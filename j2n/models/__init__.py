"""Model directories: each has a `model.json`, and the shipped ones are in this package."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from conll2011.errors import InputError
from conll2011.support.files import StrPath, read_text
from conll2011.support.output import OutputFile, check_output_directory, write_output_directory

SHIPPED_MODELS_DIRECTORY = Path(__file__).parent
MODEL_FILE_NAME = "model.json"
ADAPTER_FILE_NAME = "adapter.safetensors"
FORMAT_VERSION = 1


@contextmanager
def open_model(directory: Path, *kinds: str) -> Iterator[dict[str, Any]]:
    """Yield the fields of a model of one of `kinds`. A field that the block cannot use raises InputError."""
    path = directory / MODEL_FILE_NAME
    if not path.is_file():
        raise InputError(
            f"not a directory with a {MODEL_FILE_NAME}; `python -m j2n train {kinds[0]}` creates one",
            directory,
        )
    try:
        fields = json.loads(read_text(path), parse_constant=_reject_constant)
        if fields["format"] != FORMAT_VERSION:
            raise InputError(
                f"the model has format {fields['format']!r}, and this release reads format {FORMAT_VERSION}",
                path,
            )
        if fields["model"] not in kinds:
            raise InputError(f"this is a {fields['model']} model, not a {' or '.join(kinds)} model", path)
        yield fields
    except json.JSONDecodeError as error:
        raise InputError(f"the model is damaged: {error.msg}", path, error.lineno) from error
    except KeyError as error:
        raise InputError(f"the model is damaged: it lacks {error}", path) from error
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged: {error}", path) from error


def check_model_directory(
    directory: Path, kind: str, inputs: Collection[StrPath], file_names: Collection[str] = ()
) -> None:
    """Raise the error that `save_model` would raise for these `file_names`. Call it before training."""
    check_output_directory(
        directory,
        [MODEL_FILE_NAME, *file_names],
        inputs=inputs,
        kind=f"model-{kind}",
        replaceable=_list_previous_files(directory, kind),
    )


def save_model(
    directory: Path,
    kind: str,
    fields: Mapping[str, Any],
    *,
    files: Mapping[str, bytes] | None = None,
    inputs: Collection[StrPath] = (),
) -> None:
    """Write `model.json` and `files` atomically. Only a previous model of the same `kind` is replaced."""
    # One value a line, so that version control can compare two models.
    text = json.dumps({"format": FORMAT_VERSION, "model": kind, **fields}, indent=0, ensure_ascii=False)
    contents = {**(files or {}), MODEL_FILE_NAME: f"{text}\n".encode()}
    write_output_directory(
        directory,
        {name: OutputFile([content]) for name, content in contents.items()},
        inputs=inputs,
        kind=f"model-{kind}",
        replaceable=_list_previous_files(directory, kind),
    )


def fingerprint_adapter(content: bytes) -> str:
    """Return the `adapter` field of a `bert` model. Saved models depend on this exact formula."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n") + b"\0").hexdigest()[:16]


def _list_previous_files(directory: Path, kind: str) -> list[str]:
    """Return the files of the model in `directory`, which has no manifest if it is shipped or was copied."""
    if not (directory / MODEL_FILE_NAME).is_file():
        return []
    try:
        with open_model(directory, kind) as fields:
            names = [MODEL_FILE_NAME]
            if "adapter" in fields:
                names.append(ADAPTER_FILE_NAME)
            if "archive" in fields:
                names.append(Path(fields["archive"]).name)
            return names
    except InputError as error:
        raise InputError(
            f"this file would be lost, and is not a {kind} model ({error.problem}); move it, or "
            "choose another output directory",
            directory / MODEL_FILE_NAME,
        ) from error


def _reject_constant(constant: str) -> NoReturn:
    raise ValueError(f"expected a finite number, got {constant}")
