"""Load a resolver by name. A new built-in resolver is one module and one line in `BUILT_IN_RESOLVERS`."""

from collections.abc import Callable
from typing import TypeGuard

from conll2011.errors import UserError
from corenlp.properties import RESOLVERS
from harness.execution.plugin_attributes import get_plugin_name
from harness.resolvers.command_resolver import COMMAND_PREFIX, CommandResolver, get_command_name
from harness.resolvers.corenlp_resolver import CoreNlpResolver
from harness.resolvers.plugin_resolver import PluginResolver
from harness.resolvers.resolver import Resolver, ResolverSettings, ResolverSpec

BUILT_IN_RESOLVERS: dict[str, Callable[[str, ResolverSettings], Resolver]] = {
    **dict.fromkeys(RESOLVERS, CoreNlpResolver),
    COMMAND_PREFIX: CommandResolver,
}
"""Constructors by name. A name that ends in `=` is a prefix, and takes an argument."""

DEFAULT_RESOLVER = "dcoref"


def load_resolver(spec: ResolverSpec, settings: ResolverSettings) -> Resolver:
    name = "".join(spec.partition("=")[:2]) if isinstance(spec, str) else None
    if settings.properties and name not in RESOLVERS:
        raise UserError(
            f"the resolver {get_resolver_name(spec)} got the property {next(iter(settings.properties))!r}; "
            f"only {', '.join(RESOLVERS)} accept CoreNLP properties"
        )
    if isinstance(spec, str) and name in BUILT_IN_RESOLVERS:
        return BUILT_IN_RESOLVERS[name](spec, settings)
    if isinstance(spec, str) and ":" not in spec and not spec.endswith(".py"):
        raise UserError(
            f"unknown resolver {spec!r}; the resolvers are {', '.join(BUILT_IN_RESOLVERS)}COMMAND, "
            "module:object and file.py:object"
        )
    return PluginResolver(spec)


def get_resolver_name(spec: ResolverSpec) -> str:
    """Return the resolver's short name without loading it."""
    return get_command_name(spec) if is_command(spec) else get_plugin_name(spec)


def is_command(spec: ResolverSpec) -> TypeGuard[str]:
    return isinstance(spec, str) and spec.startswith(COMMAND_PREFIX)
