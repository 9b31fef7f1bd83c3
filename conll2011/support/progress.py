"""Progress of a long step."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from conll2011.support.status import is_status_shown, logger

_LOG_INTERVAL_SECONDS = 15


@contextmanager
def track_progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a callback that takes the amount just completed.

    A command on a terminal shows a progress bar. Otherwise progress is logged.
    """
    if not (is_status_shown() and sys.stderr.isatty()):
        yield _create_log_callback(label, total)
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda amount: bar.advance(task, amount)


def _create_log_callback(label: str, total: int) -> Callable[[int], None]:
    completed, last_log_time = 0, time.monotonic()
    logger.info(f"{label} ...")

    def advance(amount: int) -> None:
        nonlocal completed, last_log_time
        completed += amount
        if time.monotonic() - last_log_time > _LOG_INTERVAL_SECONDS:
            last_log_time = time.monotonic()
            logger.info(f"{label}: {completed / total:.0%}")

    return advance
