"""Time each command and Python call as a whole process, on a small input and on one ten times its size."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.interface_cases import COMMANDS, PYTHON_CALLS, PYTHON_PRELUDE, SENTENCE, SENTENCE_COMMANDS
from benchmarks.measure import format_measurement, measure_command
from benchmarks.scoring_inputs import perturb_chains
from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats import conll
from conll2011.formats.conllu import ConlluWriter
from conll2011.support.cli import parse_positive_int, run_command
from conll2011.support.seed import DEFAULT_SEED
from conll2011.support.status import print_status
from j2n.corpora.treebank import read_treebanks
from j2n.semantics.detokenizer import detokenize

_SIZE_RATIO = 10


def write_inputs(documents: Sequence[Document], directory: Path) -> None:
    directory.mkdir()
    random = Random(DEFAULT_SEED)
    for name, written in (
        ("key", documents),
        ("response", [perturb_chains(row, random) for row in documents]),
    ):
        with (directory / f"{name}.conll").open("w", encoding="utf-8") as file:
            conll.write(written, file)
    with (directory / "treebank.conllu").open("w", encoding="utf-8") as file:
        writer = ConlluWriter(file)
        for document in documents:
            writer.write_document(replace(document, chains=()))
    paragraphs = (" ".join(detokenize(row.words) for row in document.sentences) for document in documents)
    (directory / "text.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
    (directory / "sentence.txt").write_text(SENTENCE, encoding="utf-8")


def _build_module_cases(commands: Sequence[str]) -> dict[str, list[str]]:
    return {command: [sys.executable, "-m", *shlex.split(command)] for command in commands}


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces", description=__doc__)
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="with chains, trees and dependencies, like GUM"
    )
    add_corpus_options(parser)
    parser.add_argument(
        "--documents", type=parse_positive_int, default=3, metavar="N", help="in the small input (default: 3)"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="time the cases whose names have TEXT")
    arguments = parser.parse_args(argv)

    documents = read_treebanks(arguments.corpus, **get_corpus_options(arguments))
    if len(documents) < (large_count := arguments.documents * _SIZE_RATIO):
        raise UserError(f"the large input needs {large_count} documents, and the corpus has {len(documents)}")
    large = sorted(Random(DEFAULT_SEED).sample(documents, large_count), key=lambda document: document.length)
    small = large[_SIZE_RATIO // 2 :: _SIZE_RATIO]
    cases = _build_module_cases(COMMANDS) | {
        name: [sys.executable, "-c", f"{PYTHON_PRELUDE}; {code}"] for name, code in PYTHON_CALLS.items()
    }
    sentence_cases = {
        "import torch": [sys.executable, "-c", "import torch"],
        **_build_module_cases(SENTENCE_COMMANDS),
    }
    with TemporaryDirectory() as root:
        directories = Path(root, "small"), Path(root, "large")
        for part, directory in zip((small, large), directories, strict=True):
            write_inputs(part, directory)
        sizes = (f"{sum(document.length for document in part):,} tokens" for part in (small, large))
        print(f"| Wall s, CPU s, peak MB | {' | '.join(sizes)} | Ratio of wall times |\n|---|--:|--:|--:|")
        for name in (name for name in cases if arguments.only in name):
            try:
                first, second = (measure_command(cases[name], cwd=directory) for directory in directories)
            except UserError as error:
                # A small sample may lack what a study needs, which must not lose the other rows.
                print_status(str(error))
                print(f"| `{name}` | failed | | |", flush=True)
                continue
            cells = format_measurement(first), format_measurement(second), f"{second.wall / first.wall:.1f}"
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
        print("\n| One sentence | Wall s, CPU s, peak MB |\n|---|--:|")
        for name in (name for name in sentence_cases if arguments.only in name):
            cell = format_measurement(measure_command(sentence_cases[name], cwd=directories[0]))
            print(f"| `{name.replace('|', ',')}` | {cell} |", flush=True)


if __name__ == "__main__":
    run_command(main)
