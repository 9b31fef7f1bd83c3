"""Errors that a user can act on. Commands print them without a traceback."""

import os
from typing import NamedTuple


class SourceLocation(NamedTuple):
    """A position in an input file. `line` counts from 1, and is None for the whole file."""

    path: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class UserError(Exception):
    """An invalid input, option or environment, as opposed to a bug in this program."""


class InputError(UserError):
    """An error in an input file."""

    def __init__(self, problem: str, path: str | os.PathLike[str], line: int | None = None) -> None:
        super().__init__(problem, path, line)
        self.problem, self.path, self.line = problem, path, line

    @property
    def location(self) -> SourceLocation:
        return SourceLocation(os.fspath(self.path), self.line)

    def __str__(self) -> str:
        return f"{self.location}: {self.problem}"
