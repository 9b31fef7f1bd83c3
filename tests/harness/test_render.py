import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conll2011.errors import UserError
from harness import Comparison, render
from harness.report.formats import FORMATS

VERSION_1 = Path(__file__).parent / "runs" / "run-version-1.json.gz"


def test_rendering_again_gives_the_same_bytes_in_any_process(comparison, tmp_path):
    comparison.save(tmp_path / "first")
    command = [sys.executable, "-m", "harness.render", tmp_path / "first", "--out", tmp_path / "again"]
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONUTF8": "1"}
    process = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=True)
    assert process.stdout == comparison.render()
    # The manifest contains the SHA-256 of every other file.
    assert len({(tmp_path / run / ".manifest.json").read_text() for run in ("first", "again")}) == 1


def test_rendering_a_table_loads_no_heavy_library():
    program = "import sys, harness.render as r; r.main(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, VERSION_1], text=True).split()
    assert "harness.runs.serialization" in modules
    assert not {"corenlp.server", "stanza", "torch", "pandas", "jinja2"} & set(modules)


def test_the_command_prints_the_chosen_format(comparison, capsys):
    render.main([str(VERSION_1), "--format", "latex"])
    assert capsys.readouterr().out == comparison.render("latex")


@pytest.mark.parametrize("format", FORMATS)
def test_notes_and_skipped_documents_reach_stderr_in_every_format(format, capsys):
    render.main([str(VERSION_1), "--format", format])
    lines = capsys.readouterr().err.splitlines()
    assert "Note: These three documents are made up." in lines
    assert "Skipped huge: CoreNLP ran out of memory" in lines


@pytest.mark.parametrize("run", [".", "run.json.gz"])
def test_the_input_run_is_never_replaced(comparison, tmp_path, monkeypatch, run):
    comparison.save(tmp_path)
    inode = (tmp_path / "run.json.gz").stat().st_ino
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="belongs to the input"):
        render.main([run, "--out", str(tmp_path)])
    loaded = Comparison.load(run)
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(UserError, match="belongs to the input"):
        loaded.save(tmp_path)
    assert (tmp_path / "run.json.gz").stat().st_ino == inode


def test_a_copied_run_file_is_rendered_into_a_subdirectory(comparison, tmp_path):
    shutil.copy(VERSION_1, tmp_path / "run.json.gz")
    render.main([str(tmp_path), "--out", str(tmp_path / "rendered")])
    assert Comparison.load(tmp_path / "rendered") == comparison
