"""The record of a model's training documents, which contains their names and hashes but no corpus text."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from conll2011.document import Document

_MIN_NAME_LENGTH = 10
"""Shorter names, such as `train` or `doc1`, recur in unrelated corpora."""
_MIN_SENTENCE_LENGTH = 30
"""In letters and digits. Shorter sentences, such as "Thank you", recur in unrelated documents."""
_NON_ALPHANUMERIC_PATTERN = re.compile(r"-[LR][RSC]B-|[\W_]")


@dataclass(frozen=True)
class TrainingRecord:
    names: frozenset[str] = frozenset()
    text_hashes: frozenset[str] = frozenset()
    """One hash for each document and one for each of its long sentences."""

    @classmethod
    def from_documents(cls, documents: Sequence[Document]) -> Self:
        names = frozenset(document.name for document in documents if len(document.name) >= _MIN_NAME_LENGTH)
        text_hashes: set[str] = set()
        for document in documents:
            document_hash, sentence_hashes = _hash_document(document)
            text_hashes.update([document_hash, *sentence_hashes])
        return cls(names, frozenset(text_hashes))

    @classmethod
    def from_model_fields(cls, fields: Mapping[str, Any]) -> Self:
        """Read the optional `training` field of `model.json`. Without it the record is empty."""
        if "training" not in fields:
            return cls()
        training = fields["training"]
        return cls(frozenset(training["names"]), frozenset(training["text_hashes"].split()))

    def to_model_fields(self) -> dict[str, Any]:
        return {"training": {"names": sorted(self.names), "text_hashes": " ".join(sorted(self.text_hashes))}}

    def contains(self, document: Document) -> bool:
        """Return True if the name, the whole text or most long sentences of `document` were trained on."""
        if document.name in self.names:
            return True
        document_hash, sentence_hashes = _hash_document(document)
        shared_count = sum(sentence_hash in self.text_hashes for sentence_hash in sentence_hashes)
        return document_hash in self.text_hashes or 2 * shared_count > len(sentence_hashes)


def _hash_document(document: Document) -> tuple[str, list[str]]:
    """Return the hashes of the whole text and of each long sentence."""
    texts = [_normalize_text(sentence.words) for sentence in document.sentences]
    return _hash_text("".join(texts)), [
        _hash_text(text) for text in texts if len(text) >= _MIN_SENTENCE_LENGTH
    ]


def _normalize_text(words: Iterable[str]) -> str:
    """Keep letters and digits only, so that tokenization, case and bracket escapes do not matter."""
    return _NON_ALPHANUMERIC_PATTERN.sub("", "".join(words)).lower()


def _hash_text(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()
