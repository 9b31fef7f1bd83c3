"""The command-line options of every command that starts CoreNLP."""

import argparse
import re

from conll2011.support.cli import ArgumentContainer, parse_positive_int
from corenlp.server import Settings


def _parse_memory_size(text: str) -> str:
    if not (match := re.fullmatch(r"([1-9]\d*) ?([mg])b?", text.lower())):
        raise argparse.ArgumentTypeError(f"expected a size such as 6g or 3500m, got {text!r}")
    return match[1] + match[2]


def add_server_options(parser: ArgumentContainer) -> None:
    parser.add_argument(
        "--jobs",
        type=parse_positive_int,
        metavar="N",
        help="documents to process in parallel (default: all cores)",
    )
    parser.add_argument(
        "--memory",
        type=_parse_memory_size,
        metavar="SIZE",
        help="maximum Java heap size, such as 6g (default: 60%% of memory)",
    )
    parser.add_argument(
        "--timeout",
        type=parse_positive_int,
        default=Settings.timeout,
        metavar="SECONDS",
        help="time limit for one document (default: %(default)s)",
    )
    parser.add_argument(
        "--java", metavar="PATH", help="Java 11+ executable or home directory (default: the bundled Java)"
    )


def get_server_settings(arguments: argparse.Namespace) -> Settings:
    return Settings(arguments.java, arguments.memory, arguments.jobs, arguments.timeout)
