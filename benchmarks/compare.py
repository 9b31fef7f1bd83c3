"""Time `harness.compare` beside the other ways to run the experiment: whole processes, cold cache."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Measurement, format_measurement, measure_command
from benchmarks.stanford_runner import measure_runner
from conll2011.commands.options import add_corpus_options
from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.formats import conll, jsonlines
from conll2011.support.cli import parse_positive_int, run_command
from conll2011.support.output import open_output
from conll2011.support.status import print_status
from harness import Comparison, compare_taggers

ONE_ARM = ("--tagger=linear", "--rewrite=nn")
# Not `agree`: the runner cannot be told about animacy.
TAGGERS, REWRITES = ("linear", "jj2nn"), ("nn", "nns")
FOUR_ARMS = (*(f"--tagger={name}" for name in TAGGERS), *(f"--rewrite={name}" for name in REWRITES))

_STANZA_SCRIPT = (sys.executable, "-m", "benchmarks.plain_stanza")
_MIN_SCALE_DOCUMENT_COUNT = 200
_RUN_COUNT = 3

Row = tuple[str, Measurement, Measurement]
"""What was compared, our measurement and the other one."""


class Benchmark:
    def __init__(self, comparison: Comparison, directory: Path) -> None:
        """`comparison` has the four arms. It gives each measured program its input, and is not timed."""
        self._comparison = comparison
        self._paths = (directory / str(number) for number in count())

    def _write_corpus(self, documents: Sequence[Document], name: str = "corpus.conll") -> Path:
        path = next(self._paths) / name
        with open_output(path, inputs=()) as file:
            (jsonlines if path.suffix == ".jsonl" else conll).write(documents, file)
        return path

    def _write_texts(self) -> str:
        """Write a text file for each document. Blank lines give every sentence splitter the same breaks."""
        directory = next(self._paths)
        for index, document in enumerate(self._comparison.key):
            with open_output(directory / f"{index}.txt", inputs=()) as file:
                file.writelines(" ".join(sentence.words) + "\n\n" for sentence in document.sentences)
        return str(directory)

    def _measure_harness(self, corpus: Path, arms: Sequence[str], cache: Path | None = None) -> Measurement:
        path_options = ["--cache", cache or next(self._paths), "--out", next(self._paths)]
        return measure_command(
            [sys.executable, "-m", "harness.compare", corpus, *arms, *map(str, path_options)]
        )

    def _measure_arm_counts(self, corpus: Path) -> tuple[Measurement, Measurement]:
        """Return the medians for one arm and for four. The runs alternate, to cancel drift."""
        pairs = [
            (self._measure_harness(corpus, ONE_ARM), self._measure_harness(corpus, FOUR_ARMS))
            for _ in range(_RUN_COUNT)
        ]
        one, four = (_aggregate_measurements(runs, median) for runs in zip(*pairs, strict=True))
        return one, four

    def measure_given_trees(self) -> Iterator[Row]:
        corpus, cache = self._write_corpus(self._comparison.key), next(self._paths)
        runs = [measure_runner(arm.documents, next(self._paths)) for arm in self._comparison.arms]
        print_status(
            f"Our chains equal the runner's on all {len(self._comparison.key)} documents of {len(runs)} arms."
        )
        one, four = self._measure_arm_counts(corpus)
        yield "1 arm, given trees / the runner twice", one, _aggregate_measurements(runs[:2], sum)
        yield "4 arms, given trees / the runner five times", four, _aggregate_measurements(runs, sum)
        yield "each further arm, given trees / the first pass", _estimate_further_arm(one, four), one
        first = self._measure_harness(corpus, ONE_ARM, cache)
        yield "the same command again / its first run", self._measure_harness(corpus, ONE_ARM, cache), first

    def measure_parsed_trees(self) -> Iterator[Row]:
        untagged = [
            replace(d, sentences=tuple(Sentence(s.words) for s in d.sentences)) for d in self._comparison.key
        ]
        corpus = self._write_corpus(untagged, "corpus.jsonl")
        one, four = self._measure_arm_counts(corpus)
        script = measure_command([*_STANZA_SCRIPT, self._write_texts(), "--tokenized", "--passes=2"])
        yield "1 arm, words only / the stanza script twice", one, script
        yield "each further arm, words only / the first pass", _estimate_further_arm(one, four), one

    def measure_plain_text(self) -> Iterator[Row]:
        directory = self._write_texts()
        command = [sys.executable, "-m", "harness.resolve", directory, "--cache", next(self._paths)]
        yield (
            "harness.resolve, plain text / the stanza script once",
            measure_command(list(map(str, command))),
            measure_command([*_STANZA_SCRIPT, directory]),
        )

    def measure_scale(self) -> Iterator[Row]:
        documents = self._comparison.key
        if len(documents) < _MIN_SCALE_DOCUMENT_COUNT:
            raise UserError(
                f"scale needs {_MIN_SCALE_DOCUMENT_COUNT} documents; a tenth of fewer is mostly start-up"
            )
        tenth = sorted(documents, key=lambda document: document.length)[5::10]
        sizes = (f"{sum(document.length for document in part):,}" for part in (tenth, documents))
        runs = (self._measure_harness(self._write_corpus(part), ONE_ARM) for part in (tenth, documents))
        yield " / ".join(sizes) + " tokens", next(runs), next(runs)


def _estimate_further_arm(one_arm: Measurement, four_arms: Measurement) -> Measurement:
    return four_arms._replace(wall=(four_arms.wall - one_arm.wall) / 3, cpu=(four_arms.cpu - one_arm.cpu) / 3)


def _aggregate_measurements(
    runs: Sequence[Measurement], aggregate: Callable[[Iterable[float]], float]
) -> Measurement:
    """Return the `aggregate` of the wall times and of the CPU times, with the highest peak memory."""
    wall, cpu = aggregate(run.wall for run in runs), aggregate(run.cpu for run in runs)
    return Measurement(wall, cpu, max(run.peak_mb for run in runs), "", "")


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    parser.add_argument("corpus", nargs="+", metavar="CORPUS")
    add_corpus_options(parser)
    parser.add_argument(
        "--limit", type=parse_positive_int, metavar="N", help="use N documents, evenly spaced"
    )
    parser.add_argument(
        "--only", action="append", choices=["given", "parse", "text", "scale"], help="default: all but scale"
    )
    arguments = parser.parse_args(argv)

    documents = read_corpus(arguments.corpus, split=arguments.split, edition=arguments.edition).documents
    if arguments.limit:
        documents = documents[:: max(1, len(documents) // arguments.limit)][: arguments.limit]
    parts = arguments.only or ["given", "parse", "text"]
    comparison = compare_taggers(documents, TAGGERS if "given" in parts else "identity", REWRITES)
    print(f"{len(documents)} documents, {sum(document.length for document in documents):,} tokens\n")
    print("| A / B | A: wall s, CPU s, peak MB | B: wall s, CPU s, peak MB | B ÷ A: wall | CPU | memory |")
    print("|---|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as directory:
        benchmark = Benchmark(comparison, Path(directory))
        methods = {
            "given": benchmark.measure_given_trees,
            "parse": benchmark.measure_parsed_trees,
            "text": benchmark.measure_plain_text,
            "scale": benchmark.measure_scale,
        }
        for part in parts:
            for label, a, b in methods[part]():
                figures = map(format_measurement, (a, b))
                ratios = (
                    f"{y / x:.2f}" if x > 0 else "below noise" for x, y in zip(a[:3], b[:3], strict=True)
                )
                print(f"| {' | '.join([label, *figures, *ratios])} |", flush=True)


if __name__ == "__main__":
    run_command(main)
