"""Read a large response in a second process, while the first one reads the key."""

import os
import pickle
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from conll2011.corpus import Corpus
from conll2011.support.files import STDIN, StrPath
from conll2011.support.processors import count_cores

Reader = Callable[[], Corpus]

_MIN_SUBPROCESS_BYTES = 10_000_000
"""A smaller response is read in less time than it takes to start a process."""


def start_reader(reader: Reader, paths: Sequence[StrPath], cleanup: ExitStack) -> Reader:
    """Start `reader` in a second process if `paths` are large files. Return a function for its result."""
    statuses = _stat_files(paths)
    if sum(status.st_size for status in statuses) < _MIN_SUBPROCESS_BYTES or count_cores() < 2:
        return reader
    from concurrent.futures import ProcessPoolExecutor

    executor = cleanup.enter_context(ProcessPoolExecutor(1, initializer=_ignore_interrupts))
    future = executor.submit(_read_if_same_files, reader, paths, statuses)
    return lambda: reader() if (packed := future.result()) is None else _unpack_corpus(*packed)


def _stat_files(paths: Sequence[StrPath]) -> list[os.stat_result]:
    """Return the status of each path, or an empty list unless all are regular files."""
    if all(path != STDIN and Path(path).is_file() for path in paths):
        return [Path(path).stat() for path in paths]
    return []


def _read_if_same_files(
    reader: Reader, paths: Sequence[StrPath], expected: Sequence[os.stat_result]
) -> tuple[Corpus, list[bytes]] | None:
    """Return None if `paths` are other files in this process, as the path of a file descriptor may be."""
    actual = _stat_files(paths)
    if len(actual) != len(expected) or not all(map(os.path.samestat, actual, expected)):
        return None
    corpus = reader()
    # One pickle of all documents takes twice as long, because its table of objects outgrows the CPU's cache.
    return replace(corpus, documents=()), list(map(pickle.dumps, corpus.documents))


def _unpack_corpus(corpus: Corpus, documents: Sequence[bytes]) -> Corpus:
    return replace(corpus, documents=tuple(map(pickle.loads, documents)))


def _ignore_interrupts() -> None:
    """Leave Ctrl-C to the parent, which reports it without a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
