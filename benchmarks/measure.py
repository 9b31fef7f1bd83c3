"""Wall time, CPU time and peak memory of a command and of every process that it starts.

A small supervisor, this file run as a script, starts the command. Started from the benchmark itself, the
command would be charged with the benchmark's memory, because the kernel's peak survives `exec`.
"""

import ctypes
import json
import os
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

import psutil

from conll2011.errors import UserError

_SAMPLE_SECONDS = 0.05
_GRACE_SECONDS = 5
_PR_SET_CHILD_SUBREAPER = 36


class Measurement(NamedTuple):
    wall: float
    """Seconds until the command itself ended."""
    cpu: float
    """User and system seconds of all its processes and threads. Orphans count on Linux only."""
    peak_mb: float
    """The most resident memory that its processes held together, in units of 10^6 bytes."""
    stdout: str
    stderr: str


def format_measurement(measurement: Measurement) -> str:
    """Return wall seconds, CPU seconds and peak MB as one table cell."""
    return f"{measurement.wall:.1f}, {measurement.cpu:.1f}, {measurement.peak_mb:,.0f}"


def measure_command(
    command: Sequence[str | os.PathLike[str]],
    *,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> Measurement:
    """Run a command with `env` added to the environment. Raise UserError if it fails."""
    arguments = [os.fspath(argument) for argument in command]
    with TemporaryDirectory() as directory:
        report = Path(directory, "usage.json")
        process = subprocess.run(
            [sys.executable, "-P", __file__, report, *arguments],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if process.returncode:
            raise UserError(f"{shlex.join(arguments)} failed:\n{process.stderr[-2000:].rstrip()}")
        wall, cpu, peak_mb = json.loads(report.read_text())
    return Measurement(wall, cpu, peak_mb, process.stdout, process.stderr)


def _supervise_command(report: Path, command: Sequence[str]) -> str | None:
    """Run the command and write its resource usage to `report`. Return an error message if it fails."""
    if sys.platform == "linux":
        # A JVM that outlives its parent by a moment becomes our child, so its CPU time is not lost.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    supervisor = psutil.Process()
    finished = Event()
    peak = 0

    def sample_memory() -> None:
        nonlocal peak
        while not finished.wait(_SAMPLE_SECONDS):
            peak = max(peak, sum(map(_get_resident_bytes, supervisor.children(recursive=True))))

    Thread(target=sample_memory, daemon=True).start()
    start = time.perf_counter()
    try:
        status = subprocess.call(command)
    except OSError as error:
        return f"{command[0]}: {error.strerror}"
    finally:
        wall = time.perf_counter() - start
        _, surviving_processes = psutil.wait_procs(
            supervisor.children(recursive=True), timeout=_GRACE_SECONDS
        )
        for process in surviving_processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(surviving_processes)
        finished.set()

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    # Sampling can miss a short peak. The kernel knows that of the largest single process exactly.
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    report.write_text(json.dumps([wall, usage.ru_utime + usage.ru_stime, max(peak, largest) / 1e6]))
    return f"exit status {status}" if status else None


def _get_resident_bytes(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.NoSuchProcess:
        return 0


if __name__ == "__main__":
    sys.exit(_supervise_command(Path(sys.argv[1]), sys.argv[2:]))
