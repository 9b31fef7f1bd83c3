"""The `Rewrite` protocol: from a document's sentences and hits to the sentences that the resolver gets."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from conll2011.document import Sentence
from j2n.tagger import Hit

CHANGEABLE_FIELDS = frozenset({"tags", "animate"})
"""The fields of `Sentence` that a rewrite may change."""


class Rewrite(Protocol):
    @property
    def fingerprint(self) -> str:
        """Return a hash of the rewrite's code, for the run signature."""

    def __call__(self, sentences: Sequence[Sentence], hits: Sequence[Hit]) -> tuple[Sentence, ...]:
        """Return sentences with the same token counts. An unchanged sentence is the same object."""


def select_changed_hits(
    original: Sequence[Sentence], rewritten: Sequence[Sentence], hits: Iterable[Hit]
) -> list[Hit]:
    """Return the hits whose tag or animacy differs between the two versions of a document."""
    return [
        hit
        for hit in hits
        if _get_token_state(original[hit.sentence], hit.token)
        != _get_token_state(rewritten[hit.sentence], hit.token)
    ]


def _get_token_state(sentence: Sentence, token: int) -> tuple[str | None, bool]:
    return sentence.tags[token] if sentence.tags else None, token in sentence.animate
