"""Write the natural passages as key.jsonl and targets.csv, for `harness.compare` and `harness.score`."""

import argparse
from collections.abc import Sequence
from io import StringIO
from pathlib import Path

from conll2011.formats import jsonlines
from conll2011.support.cli import run_command
from conll2011.support.output import OutputFile, write_output_directory
from conll2011.support.tables import write_csv
from harness.corpora.natural import load_natural_passages


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "books", type=Path, metavar="BOOKS", help="a directory with the books of the natural set"
    )
    parser.add_argument("--split", action="append", choices=["dev", "test"], help="default: test")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the output directory")
    arguments = parser.parse_args(argv)

    passages = load_natural_passages(arguments.books, arguments.split or ["test"])
    key, targets = StringIO(), StringIO()
    jsonlines.write([passage.document for passage in passages], key)
    rows = [(passage.document.id, *passage.target, passage.hit.reading) for passage in passages]
    write_csv(targets, ["document", "first", "last", "stratum"], rows, [""] * 4)
    files = {
        "key.jsonl": OutputFile([key.getvalue().encode()]),
        "targets.csv": OutputFile([targets.getvalue().encode()]),
    }
    write_output_directory(arguments.out, files, inputs=[arguments.books], kind="natural-passages")


if __name__ == "__main__":
    run_command(main)
