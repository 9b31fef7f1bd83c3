"""`python -m harness.cache`: show the size of the result cache, or clear it."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from conll2011.support.cli import run_command
from harness.execution.result_cache import ResultCache


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m harness.cache", description="Show the size of the result cache, or clear it."
    )
    parser.add_argument(
        "--cache", type=Path, metavar="DIR", help="cache directory (default: the user's cache directory)"
    )
    parser.add_argument("--clear", action="store_true", help="delete the results, but not CoreNLP's jars")
    return parser


def main(argv: Sequence[str]) -> None:
    arguments = create_parser().parse_args(argv)
    cache = ResultCache(arguments.cache)
    if arguments.clear:
        cache.delete_file()
    if cache.path.exists():
        print(f"{cache.path}: {cache.count_entries():,} results, {cache.path.stat().st_size / 1e6:.1f} MB")
    else:
        print(f"{cache.path}: empty")


if __name__ == "__main__":
    run_command(main)
