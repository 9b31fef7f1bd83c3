"""One Java process that serves CoreNLP to this process alone."""

import os
import re
import secrets
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from conll2011.errors import UserError

_START_TIMEOUT_SECONDS = 60
_LISTENING = re.compile(r"listening on port (\d+) with heap (\d+)")
_EXIT_OUT_OF_MEMORY = 3

_FLAGS = (
    # Otherwise the parser catches the error and returns a flat tree, and the result depends on the heap.
    "-XX:+ExitOnOutOfMemoryError",
    # Huge pages need Linux and compact headers Java 24, where they are experimental.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockExperimentalVMOptions",
    # The models are millions of small objects that are read in random order.
    "-XX:+UseTransparentHugePages",
    "-XX:+UseCompactObjectHeaders",
    "-XX:+UseParallelGC",
    # Nearly all that survives one collection is a model, which would otherwise be copied several times.
    "-XX:+AlwaysTenure",
    # At the default size, loading the classes causes a full collection.
    "-XX:MetaspaceSize=128m",
    # Without a limit, the young generation grows to gigabytes with no gain in speed.
    "-Xmn512m",
    # In a short run the optimising compiler takes a third of the CPU time; less inlining, fewer
    # passes and higher thresholds reduce that.
    "-XX:MaxInlineLevel=2",
    "-XX:FreqInlineSize=50",
    "-XX:InlineSmallCode=500",
    "-XX:LoopOptsCount=5",
    "-XX:-DoEscapeAnalysis",
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=4000",
    "-XX:Tier4CompileThreshold=90000",
    "-XX:Tier4BackEdgeThreshold=200000",
    # Deep trees and the patterns that match them recurse deeply.
    "-Xss16m",
    # A killed JVM would leave this file behind.
    "-XX:-UsePerfData",
    # CoreNLP lower-cases words in the default locale.
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    # Nagle's algorithm adds 40 ms to each small request.
    "-Dsun.net.httpserver.nodelay=true",
)


class Jvm:
    """A server, which starts in the background. It exits on `stop`, or when this Python process exits."""

    def __init__(self, java: Path, classpath: Sequence[Path], threads: int, memory: str | None) -> None:
        self.classpath = classpath
        # A percentage respects the memory limits of containers and batch jobs.
        heap = f"-Xmx{memory}" if memory else "-XX:MaxRAMPercentage=60"
        search_path = os.pathsep.join(map(str, classpath))
        self._process = subprocess.Popen(
            [java, heap, *_FLAGS, "-cp", search_path, "j2n.Server", str(threads)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Only Python receives Ctrl-C; a JVM that exited first would be reported as a crash.
            start_new_session=True,
        )
        # CoreNLP's warnings quote the corpus, so the log stays in memory.
        self._log: deque[str] = deque(maxlen=200)
        self._port, self.heap_bytes = "", 0
        self._started = threading.Event()
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

        # Sent through the pipe, because every user of the machine can read a command line.
        self._secret = secrets.token_hex(32)
        with suppress(OSError):
            print(self._secret, file=self._process.stdin, flush=True)

    def wait_until_listening(self) -> None:
        self._started.wait(_START_TIMEOUT_SECONDS)
        if not self._port:
            cause = self.get_exit_reason() or f"no response in {_START_TIMEOUT_SECONDS} seconds"
            self.stop()
            raise UserError(f"CoreNLP did not start: {cause}")

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self._port}/{self._secret}"

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _read_log(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                if not self._port and (match := _LISTENING.match(line)):
                    self._port, self.heap_bytes = match[1], int(match[2])
                    self._started.set()
                elif line.strip():
                    self._log.append(line.strip())
        self._started.set()

    def get_exit_reason(self) -> str | None:
        """Return why the JVM exited, or None if it is still running after 2 seconds."""
        try:
            status = self._process.wait(2)
        except subprocess.TimeoutExpired:
            return None
        self._reader.join(2)
        if status == _EXIT_OUT_OF_MEMORY:
            return "the JVM ran out of memory; increase --memory or decrease --jobs"
        if status < 0:
            name = signal.Signals(-status).name
            hint = ", as happens when the machine is out of memory" if name == "SIGKILL" else ""
            return f"the JVM was killed by {name}{hint}"
        return f"the JVM exited with status {status}: {' / '.join(list(self._log)[-4:])}"

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
