"""CoreNLP on demand: a JVM that starts with the first request and is replaced after a failure."""

import threading
import uuid
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Self

from conll2011.errors import UserError
from conll2011.support.files import StrPath
from conll2011.support.processors import count_cores
from corenlp import install, runtime
from corenlp.jars import Jar
from corenlp.jvm import Jvm

# A cluster worker outlives a run whose client was killed, and then never gets a call to `close`.
_IDLE_TIMEOUT_SECONDS = 300

_REQUEST_PROPERTIES = {
    "inputFormat": "serialized",
    "outputFormat": "serialized",
    # Otherwise the server adds its own tokeniser and tagger, and silently overwrites the given tags.
    "enforceRequirements": "false",
    # The client enforces `Settings.timeout`, because a parser that the server interrupts returns a flat tree.
    "timeout": str(2**31 - 1),
}


class AnnotationError(UserError):
    """A request failed: CoreNLP raised an error, timed out or crashed."""


@dataclass(frozen=True)
class Settings:
    """JVM settings. A field that is None gets its default on the machine that runs the JVM."""

    java: StrPath | None = None
    memory: str | None = None
    """The maximum heap size in Java's notation, such as `6g`."""
    threads: int | None = None
    timeout: float = 600
    """Seconds allowed for one request."""


class Server:
    """A thread-safe CoreNLP client. A copy pickled to another process starts a JVM in that process."""

    def __init__(self, settings: Settings | None = None, identity: uuid.UUID | None = None) -> None:
        self.settings = settings or Settings()
        self._identity = identity or uuid.uuid4()
        self._lock = threading.RLock()
        self._jvm: Jvm | None = None
        self._client: Any = None
        self._jars: set[Jar] = set()
        self._request_count = 0
        self._idle_timer: threading.Timer | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _get_process_local_copy, (self._identity, self.settings)

    def get_concurrency(self) -> int:
        """Start the JVM, and return how many requests to run at once: one per core, limited by the heap."""
        # The models take up to 2 GB, and a thread that parses a long mention 0.5 GB.
        heap_limit = (self.start().heap_bytes - 2 * 2**30) // 2**29
        return self.settings.threads or max(1, min(count_cores(), heap_limit))

    def require_jars(self, jars: Iterable[Jar]) -> None:
        """Add `jars` to the class path of the next start, so that a later step causes no restart.

        Nothing is downloaded or started until a request needs the JVM.
        """
        with self._lock:
            self._jars.update(jars)

    def start(self, jars: Collection[Jar] = ()) -> Jvm:
        """Return a running JVM with `jars` on its class path, downloading and compiling as needed."""
        with self._lock:
            if self._closed:
                raise AnnotationError("the server was closed")
            self.require_jars(jars)
            if self._jvm and any(install.install_jar(jar) not in self._jvm.classpath for jar in jars):
                self.stop()
            if self._jvm is None or not self._jvm.is_alive:
                self.stop()
                java = runtime.find_java(self.settings.java)
                classpath = [*install.get_classpath(self._jars), runtime.build_classes(java)]
                self._jvm = Jvm(java, classpath, self.settings.threads or count_cores(), self.settings.memory)
                import_module("corenlp.stanza_client")  # It takes as long as the JVM does to start.
            self._jvm.wait_until_listening()
            return self._jvm

    def annotate(self, message: Any, properties: Mapping[str, str], jars: Collection[Jar] = ()) -> Any:
        """Send a protobuf document through the annotators that `properties` name."""
        from corenlp.stanza_client import AnnotationException, create_client

        with self._lock:
            jvm = self.start(jars)
            client = self._client = self._client or create_client(jvm.endpoint, self.settings.timeout)
            self._update_request_count(+1)
        try:
            return client.update(message, properties={**_REQUEST_PROPERTIES, **properties})
        except AnnotationException as error:
            raise AnnotationError(self._describe_failure(error, jvm)) from None
        finally:
            self._update_request_count(-1)

    def _describe_failure(self, error: Exception, jvm: Jvm) -> str:
        import requests

        from corenlp.stanza_client import TimeoutException

        if isinstance(error, TimeoutException):
            jvm.stop()  # The request cannot be cancelled otherwise.
            return f"CoreNLP request timed out after {self.settings.timeout:g} s; increase --timeout"
        if isinstance(error.__cause__, requests.HTTPError):
            return str(error).rpartition("IllegalStateException: ")[2]
        return jvm.get_exit_reason() or "the connection to the JVM was lost"

    def _update_request_count(self, change: int) -> None:
        with self._lock:
            self._request_count += change
            if self._idle_timer:
                self._idle_timer.cancel()
            if not self._request_count and not self._closed:
                self._idle_timer = threading.Timer(_IDLE_TIMEOUT_SECONDS, self._stop_if_idle)
                self._idle_timer.daemon = True
                self._idle_timer.start()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if not self._request_count:
                self.stop()

    def stop(self) -> None:
        """Stop the JVM. The next request starts a new one."""
        with self._lock:
            if self._jvm:
                self._jvm.stop()
            self._jvm = self._client = None

    def close(self) -> None:
        """Stop the JVM and refuse further requests."""
        with self._lock:
            self._closed = True
            self.stop()
            if self._idle_timer:
                self._idle_timer.cancel()


_process_local_copies: dict[uuid.UUID, Server] = {}


def _get_process_local_copy(identity: uuid.UUID, settings: Settings) -> Server:
    return _process_local_copies.setdefault(identity, Server(settings, identity))
