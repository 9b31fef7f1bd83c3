"""The write guard, through which every command writes its files.

It never replaces an input, nor a file that only shares a name with one of ours. Writes are atomic, and files
are private unless the caller states that they hold no corpus text.
"""

import hashlib
import os
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple, TextIO

from conll2011.errors import UserError
from conll2011.support import staging
from conll2011.support.files import StrPath
from conll2011.support.inputs import check_not_inputs, exclude_own_outputs, locate_input_directory
from conll2011.support.manifest import RUN_KIND, Manifest, compute_digest, get_manifest_name, read_manifest

__all__ = [
    "OutputFile",
    "check_new_directory",
    "check_output_directory",
    "check_output_file",
    "exclude_own_outputs",
    "open_output",
    "write_new_directory",
    "write_output_directory",
]

_SINGLE_FILE_KIND = "files"


class OutputFile(NamedTuple):
    pieces: Sequence[bytes]
    """The content. Files may share pieces, which saves memory."""
    private: bool = True


def check_output_file(path: StrPath, inputs: Collection[StrPath]) -> None:
    """Raise the UserError that `open_output` would raise. Call it before any long computation."""
    target = Path(path)
    if target.is_dir():
        raise UserError(f"cannot write to {path}: it is a directory; expected a file path")
    if not _is_stream(target):
        _check_writable(target.resolve().parent, target)
        check_not_inputs([target] if target.exists() else [], inputs)


@contextmanager
def open_output(path: StrPath, *, inputs: Collection[StrPath], private: bool = True) -> Iterator[TextIO]:
    """Open a UTF-8 file, named by the user, that replaces `path` only if the block succeeds.

    `inputs` are all files and directories that the command was given. Line endings are not translated.
    """
    check_output_file(path, inputs)
    target = Path(path)
    if _is_stream(target):
        with staging.report_write_errors(target), target.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    with staging.stage_file(target, private=private) as staged:
        with staged.open("w", encoding="utf-8", newline="") as file:
            yield file
        _record_own_outputs(target.resolve().parent, {target.resolve().name: staged}, inputs)


def check_output_directory(
    directory: StrPath,
    names: Iterable[str],
    *,
    inputs: Collection[StrPath],
    kind: str = RUN_KIND,
    replaceable: Collection[str] = (),
) -> None:
    """Raise the UserError that `write_output_directory` would raise. Creates nothing."""
    root, names = Path(directory), list(names)
    for parent in sorted({root, *((root / name).parent for name in names)}):
        _check_writable(parent, root)
    with staging.lock_directory(root) if (root / staging.LOCK_NAME).exists() else nullcontext():
        _list_replaced_files(root, names, inputs, kind, replaceable)


def write_output_directory(
    directory: StrPath,
    files: Mapping[str, OutputFile],
    *,
    inputs: Collection[StrPath],
    kind: str = RUN_KIND,
    replaceable: Collection[str] = (),
) -> None:
    """Replace the previous output of this `kind` with `files`, by relative path: all of them, or none.

    Each `kind`, such as `run` or `study-pos`, has a manifest of its own. `replaceable` names existing files
    that the caller has identified as previous output although no manifest lists them.
    """
    root = Path(directory)
    check_output_directory(root, files, inputs=inputs, kind=kind, replaceable=replaceable)
    digests = {name: hashlib.sha256(b"".join(file.pieces)).hexdigest() for name, file in files.items()}
    manifest = Manifest(digests, locate_input_directory(root, inputs))
    manifest_file = (
        {get_manifest_name(kind): OutputFile([manifest.serialize()], private=False)} if files else {}
    )
    with staging.create_staging_directory(root) as staging_directory:
        # All old files move out before a new one moves in, and the manifest is last out and first in. So
        # SIGKILL between two moves leaves the files of one output only, and its manifest lists them.
        replaced_paths = _list_replaced_files(root, files, inputs, kind, replaceable)
        moves = [(path, staging_directory / f"old-{index}") for index, path in enumerate(replaced_paths)]
        for index, (name, file) in enumerate({**manifest_file, **files}.items()):
            staged = staging_directory / f"new-{index}"
            staging.create_file(staged, private=file.private)
            staging.write_pieces(staged, file.pieces)
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            moves.append((staged, root / name))
        staging.move_files(moves)


def write_new_directory(
    directory: StrPath, files: Mapping[str, OutputFile], *, inputs: Collection[StrPath]
) -> None:
    """Create `directory` with exactly `files` and no manifest, for programs that read every entry of it."""
    check_new_directory(directory)
    target = Path(directory).resolve()
    with staging.stage_directory(target) as staged:
        for name, file in files.items():
            staging.create_file(staged / name, private=file.private)
            staging.write_pieces(staged / name, file.pieces)
        _record_own_outputs(target.parent, {f"{target.name}/{name}": staged / name for name in files}, inputs)


def check_new_directory(directory: StrPath) -> None:
    """Raise the UserError that `write_new_directory` would raise."""
    target = Path(directory)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UserError(f"{directory} exists and is not an empty directory; choose another output directory")
    _check_writable(target.resolve().parent, target)


def _is_stream(path: Path) -> bool:
    """Return True for a device or a pipe, such as /dev/null, which is written in place."""
    return path.exists() and not path.is_file()


def _check_writable(directory: Path, output_path: Path) -> None:
    existing = next(path for path in (directory, *directory.absolute().parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise UserError(f"cannot write to {output_path}: {existing} is not a directory")
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise UserError(f"cannot write to {output_path}: {error.strerror}") from None


def _list_replaced_files(
    root: Path, names: Iterable[str], inputs: Collection[StrPath], kind: str, replaceable: Collection[str]
) -> list[Path]:
    """Return the previous output, its manifest last. Raise UserError if another file would be lost."""
    manifest_path = root / get_manifest_name(kind)
    manifest = read_manifest(manifest_path)
    own_names = {
        *manifest.list_intact_files(root),
        *(name for name in replaceable if (root / name).is_file()),
    }
    for name in names:
        if name not in own_names and os.path.lexists(root / name):
            reason = (
                "was changed after a run wrote it"
                if name in manifest.digests
                else "was not written by an earlier run"
            )
            raise UserError(
                f"{root / name} {reason}, and would be lost; move it, or choose another output directory"
            )
    paths = [root / name for name in sorted(own_names)]
    check_not_inputs(paths, inputs)
    return [*paths, manifest_path] if manifest.digests else paths


def _record_own_outputs(
    directory: Path, staged_files: Mapping[str, Path], inputs: Collection[StrPath]
) -> None:
    """List files that are written inside an input directory, so that the next run does not read them."""
    input_directory = locate_input_directory(directory, inputs)
    if input_directory is None or not staged_files:
        return
    manifest_path = directory / get_manifest_name(_SINGLE_FILE_KIND)
    with staging.lock_directory(directory):
        previous = read_manifest(manifest_path)
        digests = {name: compute_digest(staged) or "" for name, staged in staged_files.items()}
        manifest = Manifest(
            {**previous.digests, **digests}, "." if previous.input_directory == "." else input_directory
        )
        with staging.stage_file(manifest_path, private=False) as staged_manifest:
            staged_manifest.write_bytes(manifest.serialize())
