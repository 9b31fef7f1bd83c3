"""Manifests: hidden files that list the outputs in a directory, each with its SHA-256 digest.

A file counts as our own output only while it matches its digest.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from conll2011.errors import InputError

RUN_KIND = "run"
MANIFEST_PATTERN = ".manifest*.json"
_FORMAT_VERSION = 1


class Manifest(NamedTuple):
    digests: Mapping[str, str]
    """By path relative to the manifest's directory."""
    input_directory: str | None = None
    """`.` if that directory was an input of the command, `..` if one of its ancestors was."""

    def serialize(self) -> bytes:
        record: dict[str, object] = {"format": _FORMAT_VERSION, "files": dict(self.digests)}
        if self.input_directory:
            record["input_directory"] = self.input_directory
        return f"{json.dumps(record, indent=2)}\n".encode()

    def list_intact_files(self, directory: Path) -> list[str]:
        return [name for name, digest in self.digests.items() if compute_digest(directory / name) == digest]


def get_manifest_name(kind: str) -> str:
    """Return the file name for one kind of output, so that several kinds can share a directory."""
    return ".manifest.json" if kind == RUN_KIND else f".manifest.{kind}.json"


def read_manifest(path: Path) -> Manifest:
    """Read a manifest. A missing one is empty, and an invalid one raises InputError."""
    if not os.path.lexists(path):
        return Manifest({})
    try:
        record = json.loads(path.read_bytes())
        digests = dict(record["files"]) if record["format"] == _FORMAT_VERSION else {}
    except (ValueError, KeyError, TypeError):
        digests = {}
    # The directory may come from another user, so its manifest must not name files outside it.
    directory = path.parent.resolve()
    if not digests or not all(
        (directory / name).parent.resolve().is_relative_to(directory) for name in digests
    ):
        raise InputError("not a manifest of this program's output; choose another output directory", path)
    return Manifest(digests, record.get("input_directory"))


def compute_digest(path: Path) -> str | None:
    """Return the SHA-256 digest of a regular file, or None for any other path."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
