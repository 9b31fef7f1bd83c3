"""The transform `flatten-trees`, which `--trees flat` also applies."""

from collections.abc import Sequence
from dataclasses import replace

from conll2011.document import Sentence
from conll2011.trees import flatten_labels


class FlattenTrees:
    changes = ("trees",)
    description = "all phrase labels but TOP and S are replaced by X"

    def __call__(self, sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
        return tuple(replace(sentence, parse=flatten_labels(sentence.parse or ())) for sentence in sentences)
