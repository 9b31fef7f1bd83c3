"""The adapter from a user's callable to the `Rewrite` protocol, which validates its results."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from conll2011.document import Sentence
from conll2011.errors import UserError
from conll2011.language import PENN_TAGS
from conll2011.support.plugins import Plugin, run_plugin_code
from j2n.rewriting.rewrite import CHANGEABLE_FIELDS
from j2n.tagger import Hit


class PluginRewrite:
    def __init__(self, name: str, plugin: Plugin) -> None:
        self.name = name
        self.fingerprint = plugin.fingerprint
        self._function = plugin.target

    def __call__(self, sentences: Sequence[Sentence], hits: Sequence[Hit]) -> tuple[Sentence, ...]:
        with run_plugin_code(f"the rewrite {self.name} failed"):
            result = self._function(list(sentences), list(hits))
            if not isinstance(result, Iterable):
                raise UserError(
                    f"the rewrite {self.name} returned {result!r:.200}; expected a list of sentences"
                )
            results = list(result)
        if len(results) != len(sentences):
            raise UserError(
                f"the rewrite {self.name} returned {len(results)} sentences; expected {len(sentences)}"
            )
        rewritten = []
        for index, (original, sentence) in enumerate(zip(sentences, results, strict=True)):
            try:
                rewritten.append(original if sentence is original else _validate_sentence(sentence, original))
            except (TypeError, ValueError) as error:
                raise UserError(
                    f"the rewrite {self.name} returned an invalid sentence {index}: {error}"
                ) from error
        return tuple(rewritten)


def _validate_sentence(sentence: object, original: Sentence) -> Sentence:
    """Return `sentence` with immutable fields, or `original` if the two are equal."""
    if not isinstance(sentence, Sentence):
        raise TypeError(f"expected a Sentence, got {sentence!r:.200}")
    for field in fields(Sentence):
        if field.name not in CHANGEABLE_FIELDS and getattr(sentence, field.name) != getattr(
            original, field.name
        ):
            raise ValueError(
                f"it changed {field.name}; a rewrite changes only tags and animate, so use a transform"
            )
    tags = tuple(sentence.tags or ())
    if len(tags) != len(original):
        raise ValueError(f"expected {len(original)} tags, got {len(tags)}")
    if unknown_tags := set(tags) - PENN_TAGS - set(original.tags or ()):
        raise ValueError(f"expected Penn Treebank tags, got {', '.join(sorted(map(repr, unknown_tags)))}")
    if not all(type(token) is int and 0 <= token < len(original) for token in sentence.animate):
        raise ValueError(
            f"animate must contain tokens 0 to {len(original) - 1}, got {sentence.animate!r:.200}"
        )
    validated = replace(sentence, tags=tags, animate=frozenset(sorted(sentence.animate)))
    return original if validated == original else validated
