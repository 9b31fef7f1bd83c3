"""Decide which files are the inputs of a command, and which are its own earlier output."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from conll2011.errors import InputError, UserError
from conll2011.support.files import STDIN, StrPath
from conll2011.support.manifest import (
    MANIFEST_PATTERN,
    RUN_KIND,
    compute_digest,
    get_manifest_name,
    read_manifest,
)


def exclude_own_outputs(directory: StrPath, files: Iterable[Path]) -> list[Path]:
    """Return `files`, which lie under the input `directory`, without our unmodified output.

    That is each run in a subdirectory, and whatever a command wrote inside its own input directory.
    """
    root, candidates = Path(directory), list(files)
    parents = {parent for file in candidates for parent in file.parents if parent.is_relative_to(root)}
    digests: dict[Path, str] = {}
    for parent in parents:
        for path in parent.glob(MANIFEST_PATTERN):
            with suppress(InputError):  # Another program's manifest excludes nothing.
                manifest = read_manifest(path)
                if parent == root:
                    is_excluded = manifest.input_directory == "."
                else:
                    is_excluded = bool(manifest.input_directory) or path.name == get_manifest_name(RUN_KIND)
                if is_excluded:
                    digests |= {parent / name: digest for name, digest in manifest.digests.items()}
    return [file for file in candidates if file not in digests or compute_digest(file) != digests[file]]


def locate_input_directory(directory: Path, inputs: Iterable[StrPath]) -> str | None:
    """Return the `Manifest.input_directory` of output that is written to `directory`."""
    roots = {Path(path).resolve() for path in inputs if os.fspath(path) != STDIN}
    if directory.resolve() in roots:
        return "."
    return ".." if roots.intersection(directory.resolve().parents) else None


def check_not_inputs(replaced_paths: Sequence[Path], inputs: Iterable[StrPath]) -> None:
    """Raise UserError if one of the existing files `replaced_paths` is an input."""
    if not replaced_paths:
        return
    for path in replaced_paths:
        if _is_standard_input(path):
            raise UserError(f"{path} is standard input and would be replaced; choose another output path")
    for source in inputs:
        if os.fspath(source) != STDIN and (matches := _find_files_in_input(replaced_paths, Path(source))):
            raise UserError(
                f"{matches[0]} would be replaced, but belongs to the input {source}; "
                "choose another output path"
            )


def _is_standard_input(path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    except (OSError, ValueError, AttributeError):  # Closed, or not backed by a file descriptor.
        return False


def _find_files_in_input(paths: Sequence[Path], source: Path) -> list[Path]:
    if not source.is_dir():
        return [path for path in paths if source.exists() and path.samefile(source)]
    root = source.resolve()
    resolved = [path.resolve() for path in paths]
    inside = exclude_own_outputs(root, [path for path in resolved if path.is_relative_to(root)])
    # A symbolic link in the directory makes its target an input too.
    targets = {path.resolve() for path in root.rglob("*") if path.is_symlink()}
    return inside + [path for path in resolved if targets.intersection([path, *path.parents])]
