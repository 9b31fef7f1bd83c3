import sys

import pytest

from benchmarks.measure import measure_command
from conll2011.errors import UserError

BUSY_LOOP = "import time\nwhile time.process_time() < 0.3: pass"


def build_python_command(code):
    return [sys.executable, "-S", "-c", code]


def test_output_environment_and_directory(tmp_path):
    result = measure_command(
        build_python_command("import os; print(os.environ['WORD'], os.getcwd())"),
        cwd=tmp_path,
        env={"WORD": "hi"},
    )
    assert result.stdout == f"hi {tmp_path}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to the supervisor")
def test_the_cpu_time_of_a_child_that_nobody_waits_for_counts():
    assert (
        measure_command(
            build_python_command(f"import subprocess; subprocess.Popen({build_python_command(BUSY_LOOP)})")
        ).cpu
        >= 0.3
    )


def test_memory_is_summed_over_the_tree():
    hold = "import time; block = b'x' * 60_000_000; time.sleep(0.7)"
    parent = f"import subprocess; block = b'x' * 60_000_000; subprocess.run({build_python_command(hold)})"
    assert measure_command(build_python_command(parent)).peak_mb > 120


def test_the_callers_memory_is_not_charged():
    allocation = b"x" * 100_000_000
    assert measure_command(build_python_command("pass")).peak_mb < len(allocation) / 2e6


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (build_python_command("raise SystemExit('broken')"), "broken\nexit status 1"),
        (["no-such-program"], "No such file"),
    ],
)
def test_a_failure_is_not_a_measurement(command, cause):
    with pytest.raises(UserError, match=cause):
        measure_command(command)
