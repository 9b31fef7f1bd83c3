"""The control that retags nothing, and so must give a delta of exactly zero."""

from collections.abc import Sequence

from conll2011.document import Layer, Sentence
from j2n.tagger import Hit


class IdentityTagger:
    needs: frozenset[Layer] = frozenset()
    fingerprint = "identity"

    def __call__(self, sentences: Sequence[Sentence]) -> list[Hit]:
        return []
