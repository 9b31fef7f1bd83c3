"""The syntax that names a tagger or a rewrite: a name, `module:object` or `file.py:object`, then `=PATH`."""

import re
from pathlib import Path

from conll2011.errors import UserError


def parse_spec(spec: str, kind: str) -> tuple[str, str]:
    """Split `spec` into its target and its path argument, which is empty if there is none."""
    target, separator, argument = spec.partition("=")
    if separator and not argument:
        raise UserError(f"the {kind} {spec!r} lacks a path after '='")
    return target, argument


def format_spec_name(spec: object) -> str:
    """Return a short name for a spec string or a callable, which is safe as part of a file name."""
    if isinstance(spec, str):
        target, _, argument = spec.partition("=")
        source, _, attribute = target.rpartition(":")
        name = ".".join(filter(None, [Path(source).name.removesuffix(".py"), attribute]))
        if argument:
            name += f"={Path(argument).resolve().name}"
    else:
        name = getattr(spec, "__name__", type(spec).__name__)
    return re.sub(r"[^\w.=-]+", "-", name).strip("-")


def list_spec_paths(spec: object) -> list[Path]:
    """Return the plugin file and the path argument that `spec` names, which no output may replace."""
    if not isinstance(spec, str):
        return []
    target, _, argument = spec.partition("=")
    source = target.rpartition(":")[0]
    paths = [source if source.endswith(".py") else "", argument]
    return [Path(path).expanduser() for path in paths if path]
