"""What `harness.compare` prints and where it writes, without a JVM."""

import csv
from pathlib import Path

import pytest

from harness.compare import main
from harness.corpora.packaged import SAMPLE_PATH
from harness.execution.jobs import Failure
from harness.execution.workers import WorkerPool

PLUGIN_SOURCE = """
def resolve(sentences):
    print("loading model")
    last = int(open("model.txt").read())
    return [[(0, 0), (last, last)]]
"""
OPTIONS = ["--limit=2", "--resolver=mine.py:resolve", "--tagger=identity", "--rewrite=nn", "--no-cache"]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(PLUGIN_SOURCE)
    Path("model.txt").write_text("2")


def test_plugin_output_does_not_reach_standard_output(capsys):
    main([*OPTIONS, "--format=csv"])
    captured = capsys.readouterr()
    assert {row["arm"] for row in csv.DictReader(captured.out.splitlines())} == {"baseline", "identity+nn"}
    assert "loading model" in captured.err


def test_different_results_get_different_default_directories():
    for model in ("2", "3", "2"):
        Path("model.txt").write_text(model)
        main(OPTIONS)
    assert len(list(Path("results/runs").glob("sample-*"))) == 2


def test_existing_gitignore_is_kept_and_the_run_is_still_ignored():
    gitignore = Path("results/runs/.gitignore")
    gitignore.parent.mkdir(parents=True)
    gitignore.write_text("*.log\n")
    main(OPTIONS)
    assert gitignore.read_text() == "*.log\n"
    assert [path.read_text() for path in gitignore.parent.glob("*/.gitignore")] == ["*\n"]


def test_run_inside_the_corpus_directory_is_not_read_back():
    Path("corpus").mkdir()
    Path("corpus/texts.conll").write_bytes(SAMPLE_PATH.read_bytes())
    tables = []
    for _ in range(2):
        main(["corpus", *OPTIONS, "--out=corpus/run"])
        tables.append(Path("corpus/run/documents.csv").read_bytes())
    assert tables[0] == tables[1]


@pytest.mark.parametrize("output_format", ["csv", "json", "latex"])
def test_skipped_document_is_reported_on_standard_error(capsys, monkeypatch, output_format):
    def fail_on_one_document(self, step, tasks):
        for document_id, sentences in tasks.items():
            tags = [["NN"] * len(sentence) for sentence in sentences]
            yield document_id, Failure("timed out") if document_id == "news/shelter" else tags

    monkeypatch.setattr("corenlp.server.Server.get_concurrency", lambda self: 1)
    monkeypatch.setattr(WorkerPool, "run_step", fail_on_one_document)
    main([*OPTIONS, "--pos=corenlp", "--skip-failed", f"--format={output_format}"])
    assert any(
        "news/shelter" in line and "timed out" in line for line in capsys.readouterr().err.splitlines()
    )
