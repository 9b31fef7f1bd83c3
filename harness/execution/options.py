"""Define how an experiment is executed. No execution option changes a document's chains."""

import argparse
from dataclasses import dataclass, field
from pathlib import Path

from conll2011.support.cli import ArgumentContainer
from conll2011.support.files import StrPath
from corenlp.options import add_server_options, get_server_settings
from corenlp.server import Server, Settings


@dataclass(frozen=True)
class ExecutionOptions:
    cache: StrPath | bool = True
    """Cache directory; True selects the user's cache directory, and False disables the cache."""
    reuse: bool = True
    """False computes every input of every arm, and bypasses the cache."""
    skip_failed: bool = False
    server: Server | None = None
    """JVM shared with other calls. If None, the run starts its own with `server_settings`."""
    scheduler: str | None = None
    """Address of a Dask scheduler."""
    server_settings: Settings = field(default_factory=Settings)


def add_execution_options(parser: ArgumentContainer) -> None:
    """Add the options that `read_execution_options` reads back."""
    add_server_options(parser)
    parser.add_argument("--skip-failed", action="store_true", help="drop failing documents from every arm")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run CoreNLP on this Dask cluster")
    cache = parser.add_mutually_exclusive_group()
    cache.add_argument(
        "--cache", type=Path, metavar="DIR", help="cache directory (default: the user's cache directory)"
    )
    cache.add_argument("--no-cache", action="store_true", help="neither read nor write cached results")
    parser.add_argument(
        "--no-reuse", action="store_true", help="compute everything for every arm, as a check"
    )


def read_execution_options(arguments: argparse.Namespace) -> ExecutionOptions:
    return ExecutionOptions(
        cache=arguments.cache or not arguments.no_cache,
        reuse=not arguments.no_reuse,
        skip_failed=arguments.skip_failed,
        scheduler=arguments.scheduler,
        server_settings=get_server_settings(arguments),
    )
