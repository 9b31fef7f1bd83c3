"""The control `remove-entities`."""

from collections.abc import Sequence
from dataclasses import replace

from conll2011.document import Sentence


class RemoveEntities:
    changes = ("entities",)
    description = "named-entity labels are removed"

    def __call__(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [replace(sentence, entities=()) for sentence in sentences]
