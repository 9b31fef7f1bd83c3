"""Atomic replacement of files: write to a temporary path, then rename."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from conll2011.errors import UserError

LOCK_NAME = ".manifest.lock"
_TEMPORARY_PREFIX = ".j2n-"
_STORAGE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def report_write_errors(path: Path) -> Iterator[None]:
    """Report a failed write under `path`: the OSError names a temporary file, or no file."""
    try:
        yield
    except OSError as error:
        if error.errno in _STORAGE_ERRORS or _TEMPORARY_PREFIX in str(error.filename):
            raise UserError(f"cannot write to {path}: {error.strerror}") from error
        raise


def create_file(path: Path, *, private: bool) -> None:
    """Create an empty file. Only its owner can read a private one."""
    path.touch(mode=0o600 if private else 0o666, exist_ok=False)


@contextmanager
def stage_file(path: Path, *, private: bool) -> Iterator[Path]:
    """Yield an empty temporary file that replaces `path` if the block succeeds."""
    target = path.resolve()
    staged = _get_temporary_sibling(target)
    with report_write_errors(path):
        try:
            create_file(staged, private=private)
            yield staged
            if target.exists():
                shutil.copymode(target, staged)
            staged.replace(target)
        finally:
            staged.unlink(missing_ok=True)


@contextmanager
def stage_directory(target: Path) -> Iterator[Path]:
    """Yield a temporary directory that becomes `target`, which is absent or empty, if the block succeeds."""
    staged = _get_temporary_sibling(target)
    with report_write_errors(target):
        try:
            staged.mkdir()
            yield staged
            with suppress(FileNotFoundError):
                target.rmdir()  # Windows cannot rename onto an empty directory.
            staged.rename(target)
        finally:
            shutil.rmtree(staged, ignore_errors=True)


def _get_temporary_sibling(target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(f"{_TEMPORARY_PREFIX}{os.urandom(8).hex()}.tmp")


def lock_directory(directory: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # Imports asyncio.

    return FileLock(directory / LOCK_NAME)


@contextmanager
def create_staging_directory(directory: Path) -> Iterator[Path]:
    """Lock `directory`, and yield an empty private subdirectory that is removed afterwards."""
    staging_directory = directory / f"{_TEMPORARY_PREFIX}staging"
    directory.mkdir(parents=True, exist_ok=True)
    with report_write_errors(directory), lock_directory(directory):
        try:
            shutil.rmtree(staging_directory, ignore_errors=True)  # SIGKILL leaves it behind.
            staging_directory.mkdir(mode=0o700)
            yield staging_directory
        finally:
            shutil.rmtree(staging_directory, ignore_errors=True)


def write_pieces(path: Path, pieces: Sequence[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def move_files(moves: Iterable[tuple[Path, Path]]) -> None:
    """Rename each source to its target, and undo all renames after a failure."""
    with ExitStack() as rollback:
        for source, target in moves:
            # Registered first, because an interrupt can arrive just after the rename.
            rollback.callback(_undo_move, source, target)
            source.replace(target)
        rollback.pop_all()


def _undo_move(source: Path, target: Path) -> None:
    with suppress(FileNotFoundError):
        target.replace(source)
