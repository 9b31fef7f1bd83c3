"""`python -m harness.compare` in subprocesses."""

import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

from conll2011.errors import UserError
from harness import compare_taggers
from harness.corpora.packaged import SAMPLE_PATH, load_sample
from harness.execution.result_cache import ResultCache

COMMAND = [sys.executable, "-m", "harness.compare"]


def run_process(*arguments, cwd=None, python=()):
    command = [COMMAND[0], *python, *COMMAND[1:], *map(str, arguments)]
    # An empty PATH shows that no Java is needed on it.
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=cwd, env={**os.environ, "PATH": ""}
    )


def read_files(directory):
    return {
        str(path.relative_to(directory)): path.read_bytes()
        for path in directory.rglob("[!.]*")
        if path.is_file()
    }


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            process.kill()
            pytest.fail("the run timed out")
        assert process.poll() is None, "the run ended too early"
        time.sleep(0.005)


def find_running(processes):
    return [p for p in psutil.wait_procs(processes, timeout=5)[1] if p.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """Run the default experiment in a directory whose name has a space and an accent."""
    directory = tmp_path_factory.mktemp("run") / "mes données"
    directory.mkdir()
    process_result = run_process("--cache", "cache", "--verify", "--jobs=2", cwd=directory)
    assert process_result.returncode == 0, process_result.stderr
    (out,) = (directory / "results" / "runs").glob("sample-*")
    return process_result, out, directory / "cache"


def test_default_command_runs_the_sample_and_marks_it_as_a_demonstration(first_run):
    process_result, out, _ = first_run
    assert "a demonstration, not evidence" in " ".join(process_result.stdout.split())
    scores = pd.read_csv(out / "scores.csv")
    assert list(scores.columns[:6]) == ["arm", "metric", "precision", "recall", "f1", "delta_f1"]
    delta = scores[scores.metric == "conll"].set_index("arm").delta_f1
    assert list(delta.index) == ["baseline", "linear+nn", "linear+agree"]
    assert delta["linear+nn"] < 0 < delta["linear+agree"]
    signature = json.loads((out / "signature.json").read_text())
    assert signature["corenlp"]["properties"]["Coreference"]["dcoref.replicate.conll"] == "true"
    assert (out.parent / ".gitignore").read_text().endswith("*\n")


def test_the_written_responses_score_as_the_run_did(first_run):
    _, out, _ = first_run
    command = [
        sys.executable,
        "-m",
        "harness.score",
        "key.conll",
        "responses/linear+agree.conll",
        "--format=csv",
    ]
    row = subprocess.check_output([*command, "--metric=conll"], cwd=out, text=True).splitlines()[1]
    assert float(row.split(",")[4]) == pytest.approx(pd.read_csv(out / "scores.csv").f1.iloc[-1])


def test_a_cached_run_gives_the_same_files_with_no_jvm_stanza_or_torch(first_run, tmp_path):
    _, out, cache = first_run
    process_result = run_process(
        "--cache", cache, "--out", tmp_path, "--memory=1m", python=["-X", "importtime"]
    )
    imported = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in process_result.stderr.splitlines()
    }
    assert "harness" in imported
    assert not imported & {"stanza", "torch", "transformers", "sklearn", "scipy", "matplotlib"}
    assert read_files(tmp_path) == read_files(out)


def test_a_killed_run_leaves_no_jvm_and_resumes_to_the_same_files_with_one_job(first_run, tmp_path):
    _, out, _ = first_run
    cache = ResultCache(tmp_path / "cache")
    arguments = ["--cache", cache.path.parent, "--out", tmp_path / "out", "--jobs=1"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: cache.count_entries() > 45, process)  # The tagger's 40 results come first.
        jvms = psutil.Process(process.pid).children()
        process.kill()
    assert len(jvms) == 1
    assert not find_running(jvms)
    assert not (tmp_path / "out").exists()

    cached_count = cache.count_entries() - 40
    process_result = run_process(*arguments)
    assert f" of 120 documents computed, {cached_count} from the cache" in process_result.stderr
    assert read_files(tmp_path / "out") == read_files(out)


def test_ctrl_c_ends_the_run_and_its_jvm_without_a_traceback(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "--no-cache"], stderr=subprocess.PIPE, text=True, cwd=tmp_path
    ) as process:
        wait_until(lambda: any(p.num_threads() > 15 for p in psutil.Process(process.pid).children()), process)
        jvms = psutil.Process(process.pid).children()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=20)[1]
    assert (process.returncode, errors.splitlines()[-1]) == (130, "interrupted")
    assert "Traceback" not in errors
    assert not find_running(jvms)


def test_a_cluster_gives_the_same_files_though_a_worker_is_killed(first_run, tmp_path):
    from distributed import LocalCluster

    _, out, _ = first_run
    cache = ResultCache(tmp_path / "cache")
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        arguments = [
            "--cache",
            cache.path.parent,
            "--out",
            tmp_path / "out",
            "--scheduler",
            cluster.scheduler_address,
        ]
        workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL) as process:
            wait_until(lambda: cache.count_entries() > 43, process)
            jvms = [jvm for worker in workers for jvm in worker.children()]
            assert not psutil.Process(process.pid).children()
            workers[0].kill()
            assert process.poll() is None
        assert process.returncode == 0
        assert len(jvms) == 2
        replacement_jvms = [
            jvm
            for nanny in cluster.workers.values()
            if nanny.pid
            for jvm in psutil.Process(nanny.pid).children()
        ]
        assert not find_running(jvms + replacement_jvms)
    assert read_files(tmp_path / "out") == read_files(out)


def test_a_cluster_serves_one_server_twice_and_refuses_another_version(server, monkeypatch):
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        options = {"cache": False, "server": server}
        corpus, address = load_sample().documents[:1], cluster.scheduler_address
        local = compare_taggers(corpus, "screen", **options)
        for _ in range(2):
            assert compare_taggers(corpus, "screen", scheduler=address, **options).arms == local.arms
        monkeypatch.setattr("harness.execution.workers.fingerprint_pipeline_code", lambda: "client edit")
        with pytest.raises(UserError, match="a worker has another version"):
            compare_taggers(corpus, "screen", scheduler=address, **options)


def edit_sample(old, new):
    text = SAMPLE_PATH.read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "corpus.conll: "),
        ("Plain prose is no corpus.\n", [], "corpus.conll:1: "),
        (edit_sample("(LOCATION)\t0)", "(LOCATION)\t-"), [], "corpus.conll:2: "),
        (edit_sample("(PP*", "*"), [], "the tree does not match its words"),
        (
            "#begin document (a); part 000\na 0 0 [WORD] NN (TOP*) - - - - * (1)\n#end document\n",
            [],
            ":1: the document a is a skeleton",
        ),
        (edit_sample("city", "town"), ["--tagger=scren"], "unknown tagger 'scren'"),
        (edit_sample("city", "town"), ["--java=no-such-java"], "expected an executable or a Java home"),
        (edit_sample("city", "town"), ["--out=corpus.conll"], "not a directory"),
    ],
    ids=["missing", "prose", "brackets", "tree", "skeleton", "tagger", "java", "out"],
)
def test_invalid_input_gets_one_message_and_writes_nothing(tmp_path, content, options, message):
    if content:
        (tmp_path / "corpus.conll").write_text(content, encoding="utf-8")
    process_result = run_process("corpus.conll", "--no-cache", *options, cwd=tmp_path)
    (line,) = process_result.stderr.splitlines()
    assert (process_result.returncode, process_result.stdout) == (1, "")
    assert line.startswith("error: ")
    assert message in line
    assert not (tmp_path / "results").exists()
