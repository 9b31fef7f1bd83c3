"""Time head matching as whole processes: harness.score and the CorefUD scorer, with all their metrics.

The run fails unless both give the same scores to two decimals.
"""

import argparse
import csv
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Measurement, measure_command
from conll2011.errors import InputError, UserError
from conll2011.support.cli import parse_positive_int, run_command
from conll2011.support.status import print_status
from conll2011.support.tables import format_table

_HARNESS, _OFFICIAL = "harness.score", "CorefUD scorer"
_METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mor", "zero")
_OFFICIAL_SCORE_PATTERN = re.compile(r"^(\w+)\nRecall: \S+ +Precision: \S+ +F1: (\S+)$", re.MULTILINE)
_ROUNDING_TOLERANCE = 0.00501


def check_agreement(harness_output: str, official_output: str) -> None:
    """Raise UserError unless the CSV of harness.score has every F1 that the CorefUD scorer printed."""
    actual = {row["metric"]: float(row["f1"]) for row in csv.DictReader(harness_output.splitlines())}
    expected = dict(_OFFICIAL_SCORE_PATTERN.findall(official_output))
    for metric in _METRICS:
        if metric not in expected:
            raise UserError(f"the {_OFFICIAL} printed no score for {metric}")
        if abs(actual[metric] - float(expected[metric])) > _ROUNDING_TOLERANCE:
            raise UserError(f"{metric} F1 is {actual[metric]} in {_HARNESS}; expected {expected[metric]}")


def measure_commands(commands: dict[str, list[str]], run_count: int) -> dict[str, list[Measurement]]:
    """Run the commands in turns, after one unmeasured run that compiles each one's bytecode."""
    measurements: dict[str, list[Measurement]] = {name: [] for name in commands}
    with TemporaryDirectory() as bytecode_directory:
        environment = {
            "PYTHONPYCACHEPREFIX": bytecode_directory,
            "PYTHONDONTWRITEBYTECODE": "",
            # Idle BLAS threads would be charged to the CorefUD scorer.
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        for run_index in range(run_count + 1):
            for name, command in commands.items():
                print_status(f"{name}: run {run_index} of {run_count}" if run_index else f"{name}: warm-up")
                measurements[name].append(measure_command(command, env=environment))
            check_agreement(measurements[_HARNESS][-1].stdout, measurements[_OFFICIAL][-1].stdout)
    return {name: runs[1:] for name, runs in measurements.items()}


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corefud", description=__doc__)
    parser.add_argument("key", metavar="KEY", help="a CorefUD file")
    parser.add_argument("response", metavar="RESPONSE", help="a CorefUD file with the same sentences")
    parser.add_argument(
        "--scorer", type=Path, required=True, metavar="DIR", help="a clone of ufal/corefud-scorer"
    )
    parser.add_argument(
        "--scorer-python",
        default=sys.executable,
        metavar="PATH",
        help="an interpreter that has the scorer's requirements (default: this one)",
    )
    parser.add_argument("--runs", type=parse_positive_int, default=3, help="runs of each scorer (default: 3)")
    arguments = parser.parse_args(argv)
    script = arguments.scorer / "corefud-scorer.py"
    if not script.is_file():
        raise InputError("no such file; --scorer must be a clone of ufal/corefud-scorer", script)

    files = [arguments.key, arguments.response]
    options = ["--match=head", "--drop-singletons", "--format=csv", f"--metric={','.join(_METRICS)},conll"]
    commands = {
        _HARNESS: [sys.executable, "-m", "harness.score", *files, *options],
        _OFFICIAL: [arguments.scorer_python, str(script), *files, "--match=head"],
    }
    measurements = measure_commands(commands, arguments.runs)
    harness_cpu = median(run.cpu for run in measurements[_HARNESS])
    rows = []
    for name, runs in measurements.items():
        cpu, wall = median(run.cpu for run in runs), median(run.wall for run in runs)
        peak_mb = max(run.peak_mb for run in runs)
        rows.append([name, f"{cpu:.2f}", f"{wall:.2f}", f"{peak_mb:.0f}", f"{cpu / harness_cpu:.1f}x"])
    print(
        "\n".join(format_table(["scorer", "CPU s", "wall s", "peak MB", "relative CPU"], rows, left=range(1)))
    )
    print(
        f"\nBoth gave the same F1 on {len(_METRICS)} metrics. Times are medians of {arguments.runs} run(s)."
    )


if __name__ == "__main__":
    run_command(main)
