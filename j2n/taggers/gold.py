"""The control that applies the gold rule to a treebank's dependencies: the upper bound for any tagger."""

from collections.abc import Iterator, Sequence

from conll2011.document import Layer, Sentence
from j2n import gold
from j2n.fingerprints import fingerprint_package
from j2n.tagger import Hit


class GoldTagger:
    needs = frozenset({Layer.POS, Layer.DEPENDENCIES})

    @property
    def fingerprint(self) -> str:
        return f"gold {fingerprint_package()}"

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        for index, sentence in enumerate(sentences):
            for token in gold.nominal_adjectives(sentence):
                yield Hit(index, token)
