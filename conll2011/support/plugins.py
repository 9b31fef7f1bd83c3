"""The plugin loader: import a user's tagger, rewrite, transform or resolver, and run it safely."""

import importlib
import inspect
import marshal
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from conll2011.errors import InputError, UserError
from conll2011.support.fingerprints import fingerprint_files, fingerprint_value

_INTERNAL_PACKAGES = frozenset({"conll2011", "corenlp", "harness", "j2n", "contextlib", "importlib"})
_STDOUT_DESCRIPTOR, _STDERR_DESCRIPTOR = 1, 2


class Plugin(NamedTuple):
    target: Any
    """The function, or the instance if the spec named a class."""
    fingerprint: str
    """The target's own `fingerprint` attribute, if any, and a hash of its source."""
    declares_fingerprint: bool
    """Results are cacheable only if True: source alone does not cover models, data files or closures."""


def load_plugin(
    spec: object,
    *,
    kind: str,
    name: str,
    entry_point_group: str | None = None,
    argument: str = "",
    method: str = "__call__",
) -> Plugin:
    """Load `file.py:object`, `module:object`, an entry point's name, or the object itself.

    `kind` and `name` identify the plugin in messages. A class is instantiated, with the path `argument` if
    there is one. An object with the attribute `method` need not be callable. Callers resolve their built-in
    names first.
    """
    with run_plugin_code(f"the {kind} {name} could not be loaded"):
        target, module = spec, None
        if isinstance(spec, str):
            target, module = import_object(
                spec if ":" in spec else _get_entry_point(spec, kind, entry_point_group)
            )
        instance = instantiate_plugin(target, f"the {kind} {name}", argument, method)
        declared = getattr(instance, "fingerprint", "")
    return Plugin(instance, f"{declared} {fingerprint_source(instance, module)}".lstrip(), bool(declared))


def list_entry_points(group: str) -> dict[str, str]:
    """Return the `module:object` of each installed plugin in `group`, by name."""
    from importlib.metadata import entry_points  # Slow to import, and built-in names never need it.

    return {point.name: f"{point.module}:{point.attr or ''}" for point in entry_points(group=group)}


def instantiate_plugin(target: Any, description: str, argument: str = "", method: str = "__call__") -> Any:
    """Return `target`, or an instance if it is a class. `argument` is a path for its constructor."""
    arguments = [Path(argument).expanduser()] if argument else []
    if isinstance(target, type):
        try:
            inspect.signature(target).bind(*arguments)
        except TypeError:
            problem = "takes no path after '='" if argument else "needs a path, as in NAME=PATH"
            raise UserError(f"{description} {problem}") from None
        target = target(*arguments)
    elif argument:
        raise UserError(f"{description} takes no path after '=', as it is not a class")
    if not hasattr(target, method) and not callable(target):
        raise UserError(f"{description} has the type {type(target).__name__}; expected a callable")
    return target


@contextmanager
def run_plugin_code(description: str) -> Iterator[None]:
    """Run user code with its output sent to standard error, and report its failure as a UserError.

    `description` starts the message, as in "the tagger mine failed". Consume generators inside the block.
    """
    try:
        with _redirect_standard_output():
            yield
    except UserError:
        raise
    except (Exception, SystemExit) as error:
        locations = [
            f" at {frame.f_code.co_filename}:{line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if str(frame.f_globals.get("__name__")).partition(".")[0] not in _INTERNAL_PACKAGES
        ]
        location = locations[-1] if locations else ""
        raise UserError(f"{description}{location}: {type(error).__name__}: {error}") from error


@contextmanager
def _redirect_standard_output() -> Iterator[None]:
    # The descriptor is redirected too, for subprocesses and C extensions.
    streams = [stream for stream in (sys.stdout, sys.__stdout__) if stream]
    for stream in streams:
        stream.flush()
    saved_descriptor = os.dup(_STDOUT_DESCRIPTOR)
    try:
        os.dup2(_STDERR_DESCRIPTOR, _STDOUT_DESCRIPTOR)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        for stream in streams:
            stream.flush()
        os.dup2(saved_descriptor, _STDOUT_DESCRIPTOR)
        os.close(saved_descriptor)


def _get_entry_point(name: str, kind: str, group: str | None) -> str:
    if name.endswith(".py"):
        raise UserError(f"{kind} {name!r} names no function or class; expected {name}:NAME")
    installed = list_entry_points(group) if group else {}
    if name not in installed:
        raise UserError(f"unknown {kind} {name!r}; expected a built-in name, module:object or file.py:object")
    return installed[name]


def import_object(spec: str) -> tuple[Any, ModuleType]:
    """Return the object that `module:object` or `file.py:object` names, and that module."""
    source, _, attribute = spec.rpartition(":")
    if not source or not attribute:
        raise UserError(f"{spec!r} must have the form module:object or file.py:object")
    is_file = source.endswith(".py")
    module = _import_file(Path(source).expanduser()) if is_file else importlib.import_module(source)
    target: Any = module
    for part in attribute.split("."):
        if not hasattr(target, part):
            raise UserError(f"{source} has no {attribute!r}")
        target = getattr(target, part)
    return target, module


def _import_file(path: Path) -> ModuleType:
    """Execute a Python file as a module whose name cannot shadow an installed one."""
    if not path.is_file():
        raise InputError("no such file", path)
    module = ModuleType(f"_j2n_plugin_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # As in a script, sibling modules are importable. They come last in sys.path, so they shadow nothing.
    if (directory := str(path.resolve().parent)) not in sys.path:
        sys.path.append(directory)
    # Always compiled from source: cached bytecode misses an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def fingerprint_source(target: Any, module: ModuleType | None) -> str:
    """Hash the source of `target`, and of the `module` from which the user imported it."""
    if isinstance(target, partial):
        target = target.func
    definition = inspect.unwrap(target) if inspect.isroutine(target) else type(target)
    modules = filter(None, (module, inspect.getmodule(definition)))
    if files := dict.fromkeys(path for module in modules for path in _list_source_files(module)):
        return fingerprint_files(*files)
    # Code from a prompt or a notebook has bytecode but no file.
    functions = vars(definition).values() if isinstance(definition, type) else [definition]
    return fingerprint_value(
        marshal.dumps([getattr(function, "__code__", None) for function in functions], 2)
    )


def _list_source_files(module: ModuleType) -> list[Path]:
    """Return the module's file or, if it is in a package, all Python files of that package."""
    path = Path(getattr(module, "__file__", None) or "")
    if not path.is_file():
        return []
    return sorted(path.parent.rglob("*.py")) if module.__package__ else [path]
