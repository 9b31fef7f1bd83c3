"""Time MUC + B³ + CEAF-e as whole processes: harness.score, scorch as a library, and the reference scorer.

The inputs are built from the corpus that you give: 2 million tokens in many documents, and 100,000 tokens in
one. The run fails unless all scorers give the same counts.
"""

import argparse
import csv
import random
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.measure import Measurement, measure_command
from benchmarks.scoring_inputs import concatenate_documents, perturb_chains, repeat_documents
from conll2011.corpus import read_corpus
from conll2011.document import Document
from conll2011.errors import InputError, UserError
from conll2011.formats import conll
from conll2011.metrics import AVERAGES, Counts
from conll2011.support.cli import add_seed_option, parse_positive_int, run_command
from conll2011.support.status import print_status
from conll2011.support.tables import format_table

_METRICS = AVERAGES["conll"]
_HARNESS = "harness.score"
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
"""Idle BLAS threads would be charged to scorch."""


class Run(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float
    counts: dict[str, Counts]


Scorer = Callable[[Path, Path], Run]


def _create_python_scorer(*arguments: str | Path) -> Scorer:
    def run_scorer(key: Path, response: Path) -> Run:
        measurement = measure_command([sys.executable, *arguments, key, response], env=_ONE_THREAD)
        counts = {
            row["metric"]: Counts(*(float(row[field]) for field in Counts._fields))
            for row in csv.DictReader(measurement.stdout.splitlines())
        }
        return Run(measurement.cpu, measurement.wall, measurement.peak_mb, counts)

    return run_scorer


def _create_perl_scorer(script: Path) -> Scorer:
    def parse_totals(measurement: Measurement) -> Counts:
        match = re.search(
            r"Coreference: Recall: \((\S+) / (\S+)\).*Precision: \((\S+) / (\S+)\)", measurement.stdout
        )
        if not match:
            raise InputError("printed no totals: is it the reference scorer's scorer.pl?", script)
        return Counts(*map(float, match.groups()))

    def run_scorer(key: Path, response: Path) -> Run:
        # It takes one metric at a time, or `all`, which adds the far slower BLANC.
        runs = {
            metric: measure_command(["perl", script, metric, key, response, "none"]) for metric in _METRICS
        }
        return Run(
            sum(measurement.cpu for measurement in runs.values()),
            sum(measurement.wall for measurement in runs.values()),
            max(measurement.peak_mb for measurement in runs.values()),
            {metric: parse_totals(measurement) for metric, measurement in runs.items()},
        )

    return run_scorer


def check_agreement(name: str, peer_counts: dict[str, Counts], harness_counts: dict[str, Counts]) -> None:
    for metric in _METRICS:
        if not all(
            isclose(a, b, rel_tol=1e-9)
            for a, b in zip(peer_counts[metric], harness_counts[metric], strict=True)
        ):
            raise UserError(
                f"on {metric}, {name} gives {peer_counts[metric]} "
                f"and {_HARNESS} gives {harness_counts[metric]}"
            )


def _benchmark_input(
    documents: Iterable[Document], schedule: Sequence[tuple[str, Scorer]], seed: int
) -> list[list[str]]:
    """Return one table row for each scorer on one input, with the medians of its runs."""
    keys, generator = list(documents), random.Random(seed)
    size = f"{sum(key.length for key in keys):,} tokens in {len(keys):,} document(s)"
    runs: dict[str, list[Run]] = {}
    with TemporaryDirectory() as directory:
        key, response = Path(directory, "key.conll"), Path(directory, "response.conll")
        for path, written in (
            (key, keys),
            (response, [perturb_chains(document, generator) for document in keys]),
        ):
            with path.open("w", encoding="utf-8") as file:
                conll.write(written, file)
        for name, run_scorer in schedule:
            print_status(f"{size}: {name}")
            runs.setdefault(name, []).append(run_scorer(key, response))
            check_agreement(name, runs[name][-1].counts, runs[_HARNESS][0].counts)
    harness_cpu = median(result.cpu for result in runs[_HARNESS])
    harness_wall = median(result.wall for result in runs[_HARNESS])
    rows = []
    for name, results in runs.items():
        cpu, wall = median(result.cpu for result in results), median(result.wall for result in results)
        peak = max(result.peak_mb for result in results)
        rows.append(
            [
                size,
                name,
                str(len(results)),
                f"{cpu:.2f}",
                f"{wall:.2f}",
                f"{peak:.0f}",
                f"{cpu / harness_cpu:.1f}x",
                f"{wall / harness_wall:.1f}x",
            ]
        )
    return rows


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scoring", description=__doc__)
    parser.add_argument(
        "corpus", metavar="CORPUS", nargs="+", help="files or directories with coreference chains"
    )
    parser.add_argument(
        "--scorer-pl", type=Path, metavar="PATH", help="the reference scorer; left out if not given"
    )
    parser.add_argument(
        "--tokens",
        type=parse_positive_int,
        default=2_000_000,
        help="of the first input; the second has a twentieth",
    )
    parser.add_argument(
        "--runs", type=parse_positive_int, default=3, help="of each Python scorer, in turns (default: 3)"
    )
    add_seed_option(parser, "for the order of documents and the errors")
    args = parser.parse_args(argv)
    if args.scorer_pl and not args.scorer_pl.is_file():
        raise InputError("no such file", args.scorer_pl)

    corpus = [document for document in read_corpus(args.corpus).documents if document.chains]
    if not corpus:
        raise UserError("the corpus has no coreference chains")
    random.Random(args.seed).shuffle(corpus)
    schedule = args.runs * [
        (
            _HARNESS,
            _create_python_scorer("-m", "harness.score", "--format=csv", f"--metric={','.join(_METRICS)}"),
        ),
        ("scorch as a library", _create_python_scorer("-P", Path(__file__).with_name("scorch_peer.py"))),
    ]
    # Perl runs once, and not on the long document, on which it needs many minutes and gigabytes.
    perl = [("scorer.pl", _create_perl_scorer(args.scorer_pl))] if args.scorer_pl else []
    rows = _benchmark_input(repeat_documents(corpus, args.tokens), schedule + perl, args.seed)
    rows += _benchmark_input([concatenate_documents(corpus, max(1, args.tokens // 20))], schedule, args.seed)
    header = ["input", "scorer", "runs", "CPU s", "wall s", "peak MB", "CPU / harness", "wall / harness"]
    print("\n".join(format_table(header, rows, left=range(2))))
    print("\nAll scorers gave the same counts for MUC, B³ and CEAF-e. Times are medians.")


if __name__ == "__main__":
    run_command(main)
