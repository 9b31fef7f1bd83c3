import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from conll2011.errors import UserError
from conll2011.support.output import (
    OutputFile,
    exclude_own_outputs,
    open_output,
    write_new_directory,
    write_output_directory,
)


def write_text(path, text="new", inputs=(), **options):
    with open_output(path, inputs=inputs, **options) as file:
        file.write(text)


def write_directory(directory, names=("a.csv",), inputs=(), **options):
    write_output_directory(
        directory, {name: OutputFile([b"new"]) for name in names}, inputs=inputs, **options
    )


def list_inputs(directory):
    files = sorted(path for path in directory.rglob("[!.]*") if path.is_file())
    return [path.relative_to(directory).as_posix() for path in exclude_own_outputs(directory, files)]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "story.txt").write_text("old")
    return tmp_path / "corpus"


def test_failed_write_leaves_only_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "a", inputs=()) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_replacement_keeps_links_and_permissions(tmp_path):
    (tmp_path / "a").touch(0o640)
    (tmp_path / "link").symlink_to("a")
    write_text(tmp_path / "link")
    assert (tmp_path / "a").read_text() == "new"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o640


def test_new_files_are_private_by_default(tmp_path):
    write_text(tmp_path / "private")
    write_text(tmp_path / "public", private=False)
    (tmp_path / "plain").touch()
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "public").stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.parametrize("source", ["corpus/story.txt", "corpus", "corpus/../corpus", "link", "links", "."])
def test_input_is_never_replaced(corpus, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "link").symlink_to(corpus / "story.txt")
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "nested").symlink_to(corpus)
    with pytest.raises(UserError, match="belongs to the input"):
        write_text(corpus / "story.txt", inputs=[source])
    assert (corpus / "story.txt").read_text() == "old"


def test_redirected_standard_input_is_never_replaced(corpus, monkeypatch):
    with (corpus / "story.txt").open() as file:
        monkeypatch.setattr("sys.stdin", file)
        with pytest.raises(UserError, match="is standard input"):
            write_text(corpus / "story.txt")


def test_output_inside_an_input_directory_is_replaceable_and_not_an_input(corpus):
    for _ in range(2):
        write_text(corpus / "hits.txt", inputs=[corpus])
        write_text(corpus / "more" / "hits.txt", inputs=[corpus])
        write_directory(corpus, inputs=[corpus])
        write_directory(corpus / "run", inputs=[corpus])
    assert list_inputs(corpus) == ["story.txt"]
    assert list_inputs(corpus / "run") == ["a.csv"]


def test_edited_output_becomes_an_input(corpus):
    write_text(corpus / "hits.txt", inputs=[corpus])
    (corpus / "hits.txt").write_text("edited")
    assert list_inputs(corpus) == ["hits.txt", "story.txt"]
    with pytest.raises(UserError, match="belongs to the input"):
        write_text(corpus / "hits.txt", inputs=[corpus])


def test_converted_corpus_is_an_input_but_a_run_is_not(corpus):
    write_text(corpus / "converted.txt")
    write_directory(corpus / "converted", kind="convert")
    write_directory(corpus / "run")
    assert list_inputs(corpus) == ["converted/a.csv", "converted.txt", "story.txt"]


def test_run_that_is_read_is_not_replaced(tmp_path):
    write_directory(tmp_path, ["responses/a.conll"])
    for source in (tmp_path, tmp_path / "responses", tmp_path / "responses" / "a.conll"):
        with pytest.raises(UserError, match="belongs to the input"):
            write_directory(tmp_path, inputs=[source])


def test_kinds_share_a_directory_but_not_files(tmp_path):
    write_directory(tmp_path, ["a.csv", "b.csv"], kind="first")
    write_directory(tmp_path, ["c.csv"], kind="second")
    write_directory(tmp_path, ["a.csv"], kind="first")
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["a.csv", "c.csv"]
    with pytest.raises(UserError, match=r"c\.csv was not written by an earlier run"):
        write_directory(tmp_path, ["c.csv"], kind="first")


def test_unlisted_file_is_replaced_only_if_declared_replaceable(corpus):
    with pytest.raises(UserError, match="would be lost"):
        write_directory(corpus, ["story.txt"])
    write_directory(corpus, ["story.txt"], replaceable=["story.txt"])
    assert (corpus / "story.txt").read_text() == "new"


def test_new_directory_contains_only_its_files_and_is_not_read_back(corpus):
    (corpus / "json").mkdir()
    write_new_directory(corpus / "json", {"a.json": OutputFile([b"{}"])}, inputs=[corpus])
    assert [path.name for path in (corpus / "json").iterdir()] == ["a.json"]
    assert (list_inputs(corpus), list_inputs(corpus / "json")) == (["story.txt"], ["a.json"])
    with pytest.raises(UserError, match="not an empty directory"):
        write_new_directory(corpus / "json", {}, inputs=())


def test_full_device_is_named():
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with pytest.raises(UserError, match="cannot write to /dev/full: No space"):
        write_text("/dev/full")


def start_command(body, directory, **options):
    code = (
        "from conll2011.support.cli import run_command\n"
        "from conll2011.support.output import *\n"
        f"def main(argv):\n {body}\n"
        "run_command(main)"
    )
    return subprocess.Popen(
        [sys.executable, "-B", "-c", code],
        cwd=directory,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )


@pytest.mark.parametrize(
    "body",
    [
        "with open_output('out', inputs=()) as file: file.write('x' * 9999)",
        "write_output_directory('out', {'a': OutputFile([b'x' * 9999])}, inputs=())",
    ],
)
def test_exceeded_storage_names_the_path(tmp_path, body):
    process = start_command(
        body, tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert b"error: cannot write to out: " in process.communicate()[1]
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size]


def test_sigterm_leaves_no_temporary_file(tmp_path):
    body = "with open_output('out', inputs=()): print(flush=True); __import__('time').sleep(60)"
    with start_command(body, tmp_path) as process:
        process.stdout.readline()
        assert len(list(tmp_path.iterdir())) == 1
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())
