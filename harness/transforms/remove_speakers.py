"""The control `remove-speakers`."""

from collections.abc import Sequence
from dataclasses import replace

from conll2011.document import Sentence


class RemoveSpeakers:
    changes = ("speakers",)
    description = "speaker names are removed"

    def __call__(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [replace(sentence, speakers=None) for sentence in sentences]
