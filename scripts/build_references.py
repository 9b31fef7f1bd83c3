"""Rebuild docs/cli.md and docs/api.md from the argument parsers and the docstrings."""

import argparse
import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from unittest import mock

from conll2011.support.cli import run_command
from conll2011.support.output import open_output

DOCS_DIRECTORY = Path(__file__).resolve().parent.parent / "docs"

COMMAND_MODULES = (
    "harness.compare",
    "harness.resolve",
    "harness.score",
    "harness.render",
    "harness.cache",
    "conll2011.__main__",
    "corenlp.__main__",
    "j2n.__main__",
)

PUBLIC_NAMES = {
    "harness": " ".join(import_module("harness").__all__),
    "harness.score": "score_files",
    "conll2011.corpus": "read_corpus iter_documents",
    "conll2011.document": "Document Sentence",
    "conll2011.mentions": "Mention create_mention",
    "conll2011.errors": "UserError InputError",
    "conll2011.metrics": "count score Counts align_mentions count_alignment",
    "conll2011.significance": " ".join(import_module("conll2011.significance").__all__),
    "corenlp.server": "Server Settings",
    "j2n": "find_nominal_adjectives",
    "j2n.tagger": "Hit",
    "j2n.tagging": "run_tagger",
    "j2n.registry": "load find_training_documents",
    "j2n.rewriting": "load_rewrite",
    "j2n.reading": "read",
    "j2n.gold": "nominal_adjectives",
    "j2n.challenge": "load",
    "j2n.semantics": "describe",
}

_GENERATED_NOTICE = (
    "`scripts/build_references.py` generates this page from the code, and a test keeps it current."
)


def build_cli_reference() -> str:
    sections = (line for module in COMMAND_MODULES for line in _describe_command(module, []))
    introduction = "Exit status: 0 for success, 1 for an error, 2 for invalid arguments."
    return "\n".join(["# Command reference", "", f"{introduction} {_GENERATED_NOTICE}", *sections, ""])


def build_api_reference() -> str:
    lines = ["# API reference", "", f"These names are stable; all others may change. {_GENERATED_NOTICE}"]
    for module, names in PUBLIC_NAMES.items():
        lines += ["", f"## {module}", "", "| Name | Description |", "|---|---|"]
        for name in names.split():
            lines += _describe_member(name, getattr(import_module(module), name))
    return "\n".join([*lines, ""])


def capture_parser(module: str, subcommands: Sequence[str]) -> argparse.ArgumentParser:
    """Return the parser that answers a command's `--help`."""
    with (
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        suppress(SystemExit),
    ):
        import_module(module).main([*subcommands, "--help"])
    parser: argparse.ArgumentParser = print_help.call_args.args[0]
    return parser


def iter_commands(module: str, subcommands: Sequence[str]) -> Iterator[tuple[str, argparse.ArgumentParser]]:
    """Yield the name and the parser of each command that has no subcommands."""
    parser = capture_parser(module, subcommands)
    actions = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    if not actions:
        yield " ".join([module.removesuffix(".__main__"), *subcommands]), parser
    for name in (name for action in actions for name in action.choices):
        yield from iter_commands(module, [*subcommands, name])


def _describe_command(module: str, subcommands: Sequence[str]) -> Iterator[str]:
    for name, parser in iter_commands(module, subcommands):
        yield from ("", f"## {name}", "", _format_cell(parser.description or ""), "")
        rows = [_describe_action(action) for action in parser._actions if action.dest != "help"]
        yield from ["| Argument | Description |", "|---|---|", *rows] if rows else ["It takes no arguments."]


def _describe_action(action: argparse.Action) -> str:
    choices = "|".join(map(str, action.choices or ()))
    value = "" if action.nargs == 0 else str(action.metavar or choices or action.dest.upper())
    usage = " ".join(
        filter(None, [", ".join(action.option_strings), value, "..." * (action.nargs in ("*", "+"))])
    )
    return f"| `{_format_cell(usage)}` | {_format_cell((action.help or '') % vars(action))} |"


def _describe_member(name: str, member: object) -> Iterator[str]:
    # The constructor of these classes is a built-in type's, or is not meant to be called.
    has_parameters = name not in ("UserError", "InputError", "Mention")
    parameters = _format_parameters(member) if has_parameters else ""
    summary = (inspect.getdoc(member) or "").partition("\n\n")[0]
    if summary.startswith(f"{name}("):  # A dataclass without a docstring is described by its module.
        summary = (inspect.getdoc(inspect.getmodule(member)) or "").partition("\n\n")[0]
    yield f"| `{name}{parameters}` | {_format_cell(summary)} |"
    if name == "Comparison":
        for attribute, value in vars(member).items():
            target = value.fget if isinstance(value, property) else getattr(member, attribute, None)
            if not attribute.startswith("_") and inspect.getdoc(target):
                arguments = "" if isinstance(value, property) else _format_parameters(target)
                yield f"| `{name}.{attribute}{arguments}` | {_format_cell(inspect.getdoc(target) or '')} |"


def _format_parameters(function: object) -> str:
    """Format names and defaults only: the text of annotations depends on the Python version."""
    assert callable(function)
    signature = inspect.signature(function)
    parameters = [
        item.replace(annotation=item.empty) for name, item in signature.parameters.items() if name != "self"
    ]
    return re.sub(r"=<[^>]*>", "=...", str(inspect.Signature(parameters)))


def _format_cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


PAGE_BUILDERS = {"cli.md": build_cli_reference, "api.md": build_api_reference}


def main(argv: Sequence[str]) -> None:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    for name, build_page in PAGE_BUILDERS.items():
        with open_output(DOCS_DIRECTORY / name, inputs=(), private=False) as file:
            file.write(build_page())


if __name__ == "__main__":
    run_command(main)
