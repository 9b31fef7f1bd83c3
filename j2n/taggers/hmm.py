"""The J2N paper's HMM with the JN tag, trained on a treebank that the user names."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from conll2011.document import Layer, Sentence
from conll2011.errors import InputError, UserError
from conll2011.support.fingerprints import fingerprint_value
from j2n.corpora.treebank import read_treebanks
from j2n.fingerprints import fingerprint_package
from j2n.models.training_record import TrainingRecord
from j2n.sequence.jn_tag import JN, apply_gold_jn, find_jn_tokens
from j2n.tagger import Hit

if TYPE_CHECKING:
    from j2n.sequence.hmm import Hmm


class HmmTagger:
    """Trains at its first call, on the treebank's train split or, if there is none, on all of it."""

    needs: frozenset[Layer] = frozenset()

    def __init__(self, treebank: Path | None = None) -> None:
        if treebank is None:
            raise UserError("the tagger hmm trains on a treebank that you name, as in hmm=UD_English-EWT/")
        self._treebank = treebank
        self._documents = read_treebanks([treebank], default_splits={"train"})
        self._sentences = [
            apply_gold_jn(sentence) for document in self._documents for sentence in document.sentences
        ]

    @cached_property
    def fingerprint(self) -> str:
        training_data = [(sentence.words, sentence.tags) for sentence in self._sentences]
        return f"hmm {fingerprint_value(training_data)} {fingerprint_package()}"

    @cached_property
    def training_record(self) -> TrainingRecord:
        return TrainingRecord.from_documents(self._documents)

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        for index, tags in enumerate(self._model.tag(sentences)):
            yield from (Hit(index, token) for token, tag in enumerate(tags) if tag == JN)

    @cached_property
    def _model(self) -> "Hmm":
        from j2n.sequence.hmm import Hmm  # Imports NumPy.

        if not any(map(find_jn_tokens, self._sentences)):
            raise InputError(
                "this treebank has no nominal adjective for the tagger hmm to learn", self._treebank
            )
        return Hmm(self._sentences)
