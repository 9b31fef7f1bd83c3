"""Load a rewrite by name, or from a user's code."""

from collections.abc import Callable
from typing import Any

from conll2011.errors import UserError
from conll2011.support.plugins import list_entry_points, load_plugin
from j2n.rewriting.built_in import BUILT_IN_REWRITES, TagRewrite
from j2n.rewriting.plugin import PluginRewrite
from j2n.rewriting.rewrite import Rewrite
from j2n.specs import format_spec_name, parse_spec

ENTRY_POINT_GROUP = "j2n.rewrites"

RewriteSpec = str | Callable[..., Any]
"""A name, `module:object` or `file.py:object`, each with an optional `=PATH`; or the object itself."""


def load_rewrite(spec: RewriteSpec) -> Rewrite:
    """Return the rewrite that `spec` names. A built-in name takes precedence over an entry point."""
    if isinstance(spec, TagRewrite | PluginRewrite):
        return spec
    name = get_rewrite_name(spec)
    if not isinstance(spec, str):
        return PluginRewrite(name, load_plugin(spec, kind="rewrite", name=name))

    target, argument = parse_spec(spec, "rewrite")
    if target in BUILT_IN_REWRITES:
        if argument:
            raise UserError(f"the rewrite {target} takes no path after '=', got {argument!r}")
        return BUILT_IN_REWRITES[target]
    if ":" not in target and not target.endswith(".py"):
        names = [*BUILT_IN_REWRITES, *list_entry_points(ENTRY_POINT_GROUP)]
        if target not in names:
            raise UserError(
                f"unknown rewrite {target!r}; expected {', '.join(names)}, module:object or file.py:object"
            )
    plugin = load_plugin(
        target, kind="rewrite", name=name, entry_point_group=ENTRY_POINT_GROUP, argument=argument
    )
    return PluginRewrite(name, plugin)


def get_rewrite_name(spec: RewriteSpec) -> str:
    """Return a short name for tables and messages, which is safe as part of a file name."""
    if isinstance(spec, PluginRewrite):
        return spec.name
    built_in_name = next((name for name, rewrite in BUILT_IN_REWRITES.items() if rewrite is spec), None)
    return built_in_name or format_spec_name(spec)
