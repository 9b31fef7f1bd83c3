import hashlib
import logging
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from conll2011.errors import UserError
from corenlp import download, install, runtime
from corenlp.jars import CORENLP, ENGLISH_MODELS, MODELS, Jar

CONTENT = b"a small jar" * 5000
JAR = Jar("org.example:thing:1.0:models", hashlib.sha256(CONTENT).hexdigest(), len(CONTENT))


@pytest.fixture(autouse=True)
def use_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(install, "get_cache_directory", lambda: tmp_path / "caché dir")
    monkeypatch.delenv("CORENLP_HOME", raising=False)


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Serve a loopback repository pair, and return their queues of bodies or error statuses."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            queue = queues.get(self.path.removesuffix("/org/example/thing/1.0/thing-1.0-models.jar"))
            response = queue.pop(0) if queue else 404
            if isinstance(response, int):
                return self.send_error(response)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            return self.wfile.write(response)

        def log_message(self, *_):
            pass

    queues = {"/central": [], "/mirror": []}
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://user:password@127.0.0.1:{http.server_port}"
        (tmp_path / "jgo.conf").write_text(
            f"[repositories]\nmirror = {url}/mirror/\ncentral = {url}/central\n"
        )
        monkeypatch.setenv("JGO_CONFIG_FILE", str(tmp_path / "jgo.conf"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download._RETRY, "backoff_factor", 0)
        yield SimpleNamespace(central=queues["/central"], mirror=queues["/mirror"])
        http.shutdown()


def list_cached_files():
    return [path.name for path in install.get_jar_directory().rglob("*") if path.suffix != ".lock"]


def test_a_jar_is_downloaded_once(repository, caplog):
    caplog.set_level(logging.INFO)
    repository.central.append(CONTENT)
    assert install.install_jar(JAR).read_bytes() == CONTENT
    assert "Downloading thing-1.0-models.jar" in caplog.text
    assert install.install_jar(JAR).read_bytes() == CONTENT
    assert list_cached_files() == [JAR.name]


@pytest.mark.parametrize(
    ("body", "message"),
    [(CONTENT[: len(CONTENT) // 2], "could not download"), (CONTENT.upper(), "wrong SHA-256")],
    ids=["truncated", "altered"],
)
def test_a_corrupt_download_is_deleted(repository, body, message):
    repository.central.extend([body, CONTENT])
    with pytest.raises(UserError, match=message):
        install.install_jar(JAR)
    assert list_cached_files() == []
    assert install.install_jar(JAR).read_bytes() == CONTENT


def test_a_missing_jar_points_to_corenlp_home(repository):
    with pytest.raises(UserError, match=r"org\.example:thing:1\.0:models.*CORENLP_HOME"):
        install.install_jar(JAR)


def test_configured_repositories_precede_the_default(tmp_path, monkeypatch):
    (tmp_path / "jgo.conf").write_text("[repositories]\nmirror = http://127.0.0.1/mirror\n")
    monkeypatch.setenv("JGO_CONFIG_FILE", str(tmp_path / "jgo.conf"))
    assert list(download.list_repositories()) == ["mirror", "central"]
    (tmp_path / "jgo.conf").write_text("mirror = no section header")
    with pytest.raises(UserError, match=r"cannot read the repositories in .*jgo\.conf"):
        download.list_repositories()


def test_transient_errors_of_a_mirror_are_retried(repository):
    repository.mirror.extend([503, 429, 502, CONTENT])
    assert install.install_jar(JAR).read_bytes() == CONTENT


def test_the_error_has_each_status_and_no_password(repository):
    repository.mirror.extend([403, CONTENT])
    repository.central.extend([503] * 4)
    with pytest.raises(UserError, match=r"mirror: HTTP 403 Forbidden; repository central: HTTP 503") as error:
        install.install_jar(JAR)
    assert "password" not in str(error.value)


def test_a_truncated_cached_jar_is_downloaded_again(repository):
    repository.central.extend([CONTENT, CONTENT])
    install.install_jar(JAR).write_bytes(CONTENT[:10])
    assert install.install_jar(JAR).read_bytes() == CONTENT


def test_a_cache_directory_that_cannot_be_created_names_the_remedy(tmp_path):
    (tmp_path / "caché dir").write_text("a file is in the way")
    with pytest.raises(UserError, match=r"cannot write to .*XDG_CACHE_HOME"):
        install.install_jar(JAR)


def test_corenlp_home_needs_no_download_and_is_part_of_the_identity(tmp_path, monkeypatch, repository):
    names = [CORENLP.name, MODELS.name, "stanford-corenlp-models-english.jar", "joda-time.jar"]
    for name in names:
        (tmp_path / name).write_text("jar")
    pinned = runtime.get_runtime_identity(None)
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    assert install.get_classpath([ENGLISH_MODELS]) == [tmp_path / name for name in names]
    before = runtime.get_runtime_identity(None)
    (tmp_path / MODELS.name).write_text("other models")
    assert len({str(pinned), str(before), str(runtime.get_runtime_identity(None))}) == 3


def test_corenlp_home_with_another_version_is_refused(tmp_path, monkeypatch):
    (tmp_path / "stanford-corenlp-4.5.7.jar").touch()
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    with pytest.raises(UserError, match=r"does not contain stanford-corenlp-4\.5\.10\.jar"):
        install.get_classpath()
