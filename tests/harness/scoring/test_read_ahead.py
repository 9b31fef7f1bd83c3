import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from conll2011.corpus import Corpus
from conll2011.document import Document
from harness.scoring import read_ahead


@pytest.fixture
def response(tmp_path, monkeypatch):
    """A file that counts as large, for a subprocess that inherits no file descriptors."""
    executor_type = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", executor_type)
    monkeypatch.setattr(read_ahead, "_MIN_SUBPROCESS_BYTES", 1)
    monkeypatch.setattr(read_ahead, "count_cores", lambda: 2)
    path = tmp_path / "response"
    path.write_text("rows")
    return path


def read_process_id():
    """Return a corpus whose only document is named after the process that read it."""
    return Corpus((Document(str(os.getpid()), ()),), notes=("a note",))


def get_reader_process_id(paths, cleanup):
    corpus = read_ahead.start_reader(read_process_id, paths, cleanup)()
    assert corpus.notes == ("a note",)
    (document,) = corpus.documents
    return int(document.name)


def test_only_regular_files_are_read_in_a_subprocess(response):
    with ExitStack() as cleanup:
        assert get_reader_process_id([response], cleanup) != os.getpid()
        assert get_reader_process_id([response, "-"], cleanup) == os.getpid()


def test_a_file_descriptor_that_the_subprocess_lacks_is_read_by_the_parent(response):
    with response.open() as file, ExitStack() as cleanup:
        path = Path("/dev/fd", str(file.fileno()))
        assert get_reader_process_id([path], cleanup) == os.getpid()
