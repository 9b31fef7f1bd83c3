"""The adapter from a user's callable to the `Tagger` protocol."""

from collections.abc import Iterable, Sequence

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from conll2011.support.plugins import Plugin, run_plugin_code
from j2n.tagger import Hit


class PluginTagger:
    """Wraps any callable from sentences to hits. `j2n.tagging.run_tagger` validates each hit."""

    def __init__(self, name: str, plugin: Plugin) -> None:
        self.name = name
        self.fingerprint = plugin.fingerprint
        self._function = plugin.target
        with run_plugin_code(f"the tagger {name} could not be loaded"):
            needs = getattr(plugin.target, "needs", ())
            self.needs = frozenset(map(Layer, [needs] if isinstance(needs, str) else needs))

    def __call__(self, sentences: Sequence[Sentence]) -> list[Hit]:
        with run_plugin_code(f"the tagger {self.name} failed"):
            # A copy, so that a plugin that sorts or shortens its list cannot affect the caller.
            result = self._function(list(sentences))
            if isinstance(result, str | bytes) or not isinstance(result, Iterable):
                raise UserError(f"the tagger {self.name} returned {result!r:.200}; expected a list of hits")
            return list(result)
