"""Read UTF-8 text, with errors that name the file and line."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from conll2011.errors import InputError

StrPath = str | os.PathLike[str]

STDIN = "-"
_CHUNK_BYTES = 1 << 18


def format_path(path: StrPath) -> str:
    """Return the name of `path` for messages."""
    return "<stdin>" if os.fspath(path) == STDIN else os.fspath(path)


def read_lines(path: StrPath) -> Iterator[list[str]]:
    """Yield a UTF-8 file (`-` is standard input) in chunks of whole lines, each split at line endings.

    The last item of a chunk that ends with a line ending is an empty string. A BOM is dropped.
    """
    if os.fspath(path) == STDIN and sys.stdin is None:
        raise InputError("standard input is closed", format_path(path))
    try:
        with nullcontext(sys.stdin.buffer) if os.fspath(path) == STDIN else Path(path).open("rb") as file:
            line = 1
            while data := file.read(_CHUNK_BYTES):
                data += file.readline()
                text = _decode(data, format_path(path), line)
                if "\r" in text:
                    text = text.replace("\r\n", "\n").replace("\r", "\n")
                lines = text.split("\n")
                line += len(lines) - 1
                yield lines
    except OSError as error:
        raise InputError(error.strerror or str(error), format_path(path)) from error


def _decode(data: bytes, path: str, line: int) -> str:
    if (zero := data.find(0)) >= 0:
        problem = "not UTF-8 text: it has zero bytes, as UTF-16 and compressed files do; save it as UTF-8"
        raise InputError(problem, path, line + _count_line_endings(data[:zero]))
    try:
        return data.decode("utf-8-sig" if line == 1 else "utf-8")
    except UnicodeDecodeError as error:
        problem = f"not UTF-8 text: byte 0x{error.object[error.start]:02x} is not valid; save it as UTF-8"
        raise InputError(problem, path, line + _count_line_endings(error.object[: error.start])) from None


def _count_line_endings(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")


def read_text(path: StrPath) -> str:
    """Return the text of a file, with `\\n` line endings."""
    return "".join(map("\n".join, read_lines(path)))


def open_text(path: StrPath) -> TextIO:
    """Return `read_text` as a file object. Only `\\n` ends a line, unlike in `str.splitlines`."""
    return io.StringIO(read_text(path))


def escape_csv_formula(text: str) -> str:
    """Escape `text` so that a spreadsheet does not evaluate it as a formula."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(tuple("=+-@")) else text
