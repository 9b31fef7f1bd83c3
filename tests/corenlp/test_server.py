import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from conll2011.document import Sentence
from conll2011.errors import UserError
from corenlp import install, protocol, steps
from corenlp.jars import ENGLISH_MODELS
from corenlp.server import AnnotationError, Server, Settings

SENTENCE = Sentence(("They", "left", "."))


def test_the_jvm_listens_only_on_loopback_and_requires_the_secret(server):
    jvm = server.start()
    address = urlsplit(jvm.endpoint)
    process = psutil.Process(jvm.pid)
    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [("127.0.0.1", address.port)]
    assert address.path[1:] not in " ".join([*process.cmdline(), *process.environ().values()])

    with requests.Session() as session:
        session.trust_env = False
        for path in ("/", "/ping", address.path[:-1]):
            assert session.post(f"http://{address.netloc}{path}", data="Text.").status_code == 401
        assert session.post(jvm.endpoint, params={"annotators": "tokenize"}, data="Text.").ok


def test_proxy_settings_do_not_divert_the_corpus(monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(name, "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "example.org")
    with Server() as server:
        response = server.annotate(protocol.encode_text("One two"), {"annotators": "tokenize"})
    assert [token.word for token in response.sentence[0].token] == ["One", "two"]
    assert os.environ["no_proxy"] == "example.org,127.0.0.1"


@pytest.mark.parametrize(
    "signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name
)
def test_the_jvm_ends_with_python(signal_number, server, tmp_path):
    server.start()  # Complete any download first.
    script = (
        "import time, corenlp.server as s; x = s.Server(); print(x.start().pid, flush=True); time.sleep(99)"
    )
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "cwd": tmp_path}
    with subprocess.Popen([sys.executable, "-c", script], **options) as python:
        jvm = psutil.Process(int(python.stdout.readline()))
        python.send_signal(signal_number)
    assert not [p for p in psutil.wait_procs([jvm], timeout=5)[1] if p.status() != psutil.STATUS_ZOMBIE]
    assert list(tmp_path.iterdir()) == []


def test_running_out_of_memory_names_the_cause():
    with Server(Settings(memory="40m")) as server, pytest.raises(AnnotationError, match=r"memory.*--memory"):
        steps.POS_STEP.run(server, [SENTENCE])


def test_a_heap_that_java_refuses_names_the_cause():
    with Server(Settings(memory="1m")) as server, pytest.raises(UserError, match=r"did not start.*heap"):
        server.start()


@pytest.mark.parametrize(("memory", "threads", "expected"), [("2g", None, 1), ("5g", None, 5), ("2g", 3, 3)])
def test_the_heap_limits_how_many_requests_run_at_once(monkeypatch, memory, threads, expected):
    monkeypatch.setattr("corenlp.server.count_cores", lambda: 32)
    with Server(Settings(memory=memory, threads=threads)) as server:
        assert server.get_concurrency() == expected


def test_a_dead_jvm_is_replaced_and_a_closed_server_starts_none():
    with Server() as server:
        first = server.start()
        os.kill(first.pid, signal.SIGKILL)
        assert "killed by SIGKILL" in first.get_exit_reason()
        second = server.start()
        assert second.is_alive
    assert not second.is_alive
    with pytest.raises(AnnotationError, match="closed"):
        server.start()


@pytest.mark.parametrize("is_required_early", [True, False])
def test_a_jar_required_before_the_first_start_causes_no_restart(monkeypatch, is_required_early):
    path = install.install_jar(ENGLISH_MODELS)
    find_jar, install_jar, downloaded = install.find_jar, install.install_jar, []

    def download_models(jar):
        if jar != ENGLISH_MODELS:
            return install_jar(jar)
        downloaded.append(jar)
        return path

    monkeypatch.setattr(install, "install_jar", download_models)
    monkeypatch.setattr(
        install, "find_jar", lambda jar: None if jar == ENGLISH_MODELS and not downloaded else find_jar(jar)
    )
    with Server() as server:
        server.require_jars([ENGLISH_MODELS] if is_required_early else [])
        assert not downloaded
        first = server.start()
        second = server.start([ENGLISH_MODELS])
        assert path in second.classpath
        assert (second is first) == is_required_early


def test_an_error_in_corenlp_is_reported_and_the_jvm_keeps_running(server):
    jvm = server.start()
    with pytest.raises(AnnotationError, match="No annotator named nonsense"):
        server.annotate(protocol.encode_text("Text."), {"annotators": "nonsense"})
    assert server.start() is jvm


def test_the_client_does_not_import_torch_and_keeps_stanza_usable():
    script = (
        "import sys, corenlp.stanza_client; assert 'torch' not in sys.modules;"
        "from stanza import Pipeline; import stanza;"
        "print(Pipeline.__name__, stanza.server.CoreNLPClient.__name__)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout == "Pipeline CoreNLPClient\n"
