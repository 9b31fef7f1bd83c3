"""Exit codes, error messages, subcommands and options that all commands share."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import NoReturn

from conll2011.errors import UserError
from conll2011.support.seed import DEFAULT_SEED
from conll2011.support.status import print_status, show_status

Command = Callable[[Sequence[str]], int | None]
"""Takes the arguments after the command's name and returns the exit status (None for success)."""

ArgumentContainer = argparse._ActionsContainer
"""A parser or one of its groups; argparse has no public name for their base class."""

_MAX_SEED = 2**32 - 1  # The limit of scikit-learn.


class _Terminated(KeyboardInterrupt):
    """Raised on SIGTERM, so that it triggers the same cleanup as Ctrl-C."""


def _raise_terminated(*_: object) -> NoReturn:
    raise _Terminated


def run_command(command: Command) -> NoReturn:
    """Run a command as the main program of the process."""
    if sys.stdout is None:
        sys.exit("error: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are often redirected to a file, which must be readable as UTF-8 in any locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, _raise_terminated)
    try:
        status = show_status(command)(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = 0  # The reader, such as `head`, has stopped reading.
        _discard_standard_output()
    except UserError as error:
        print_status(f"error: {error}")
        status = 1
    except OSError as error:
        if error.errno == errno.ENOSPC and not error.filename:
            # The write guard names the path of any other write.
            error.filename = "standard output"
            _discard_standard_output()
        print_status(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        status = 1
    except KeyboardInterrupt as interrupt:
        print_status("interrupted")
        status = 128 + (signal.SIGTERM if isinstance(interrupt, _Terminated) else signal.SIGINT)
    sys.exit(status)


def _discard_standard_output() -> None:
    """Prevent a second error when the interpreter flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def create_dispatcher(prog: str, description: str | None, commands: Mapping[str, tuple[str, str]]) -> Command:
    """Create a command from subcommands, each given as `name: (module, summary)`.

    Only the selected module is imported, so no subcommand waits for another's libraries.
    """

    @show_status
    def main(argv: Sequence[str]) -> int | None:
        parser = argparse.ArgumentParser(prog=prog, description=description)
        subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
        for name, (_, summary) in commands.items():
            subparsers.add_parser(name, help=summary, add_help=False)
        module, _ = commands[parser.parse_args(argv[:1]).command]
        subcommand: Command = import_module(module).main
        return subcommand(argv[1:])

    return main


def parse_positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected an integer of 1 or more, got {text!r}")
    return int(text)


def parse_seed(text: str) -> int:
    if not text.isdecimal() or int(text) > _MAX_SEED:
        raise argparse.ArgumentTypeError(f"expected an integer from 0 to {_MAX_SEED}, got {text!r}")
    return int(text)


def add_seed_option(parser: ArgumentContainer, purpose: str) -> None:
    parser.add_argument(
        "--seed",
        type=parse_seed,
        default=DEFAULT_SEED,
        metavar="N",
        help=f"{purpose} (default: {DEFAULT_SEED})",
    )
