"""Status messages. Library code logs them, and only commands print them."""

import logging
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from conll2011.support.text import escape_control_characters

P = ParamSpec("P")
R = TypeVar("R")

logger = logging.getLogger("j2n_harness")


def print_status(message: str) -> None:
    """Print to standard error, since standard output holds only results."""
    print(escape_control_characters(message), file=sys.stderr, flush=True)


class _StatusHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_status(record.getMessage())


_HANDLER = _StatusHandler()


def is_status_shown() -> bool:
    return _HANDLER in logger.handlers


def show_status(main: Callable[P, R]) -> Callable[P, R]:
    """Decorate a command so that it prints the library's status messages while it runs."""

    @wraps(main)
    def run_with_status(*args: P.args, **kwargs: P.kwargs) -> R:
        if is_status_shown():
            return main(*args, **kwargs)
        level, propagate = logger.level, logger.propagate
        logger.addHandler(_HANDLER)
        logger.setLevel(logging.INFO)
        logger.propagate = False
        try:
            return main(*args, **kwargs)
        finally:
            logger.removeHandler(_HANDLER)
            logger.setLevel(level)
            logger.propagate = propagate

    return run_with_status
