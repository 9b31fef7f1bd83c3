"""Convert clusters that are held in memory, in any of their shapes, to corpora."""

import operator
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from conll2011.corpus import Corpus
from conll2011.document import Clustering, Document, Sentence, Span
from conll2011.errors import UserError
from conll2011.mentions import Mention
from harness.scoring.offset_check import get_offset_convention
from harness.scoring.pipeline import create_masked_text
from harness.scoring.targets import Targets

Spans = Collection[Collection[SupportsIndex]]
"""Mentions as (first, last) tokens."""

Clusters = Collection[Spans]
"""The clusters of one document."""

Documents = Clusters | Sequence[Clusters] | Mapping[Any, Clusters]

Text = Sequence[Sequence[str]]
"""The sentences of one document, each a list of words."""

MAX_MASKED_TOKENS = 10_000_000
"""In one document whose text is not given."""

_DOCUMENT_DEPTH = 3


class ClusterReader:
    """Reads arguments that have the shape of the key: one document, a list of them, or a dictionary."""

    def __init__(self, key: Documents, responses: Sequence[Documents]) -> None:
        sides = [key, *responses]
        self._is_mapping = isinstance(key, Mapping)
        has_mapping = any(isinstance(side, Mapping) for side in sides)
        self._is_one_document = not has_mapping and (_measure_depth(sides) or 0) - 1 <= _DOCUMENT_DEPTH
        self.document_names = self._name_documents(key, "the key").keys()
        if not self.document_names:
            raise UserError("the key has no documents")

    def read_chains(self, side: Documents, label: str, offsets: str | None) -> dict[str, Clustering]:
        """Return the chains of each document of `side`, whose mentions are in the convention `offsets`."""
        chains = {}
        for name, clusters in self._select_documents(side, label).items():
            try:
                spans = ([_read_span(pair, offsets) for pair in cluster] for cluster in clusters)
                chains[name] = tuple(tuple(sorted(chain)) for chain in spans if chain)
            except (TypeError, ValueError) as error:
                raise UserError(
                    f"{label}, document {name}: expected clusters of (first, last) tokens, "
                    f"{get_offset_convention(offsets).description}, such as [[(1, 2), (4, 5)]]; {error}"
                ) from None
        return chains

    def read_targets(self, targets: Any, offsets: str | None) -> Targets:
        """Read each document's spans, given as a collection or as a dictionary of their strata."""
        documents = self._select_documents(targets, "targets")
        result = []
        for name in self.document_names:
            spans = documents.get(name, ())
            try:
                strata = spans.items() if isinstance(spans, Mapping) else [(span, "") for span in spans]
                result.append(
                    {_read_span(span, offsets): (str(label),) if label else () for span, label in strata}
                )
            except (TypeError, ValueError) as error:
                raise UserError(f"targets, document {name}: expected (first, last) tokens; {error}") from None
        return result

    def build_corpora(self, sides: Sequence[Mapping[str, Clustering]], sentences: Any) -> list[Corpus]:
        """Return a corpus for each of `sides`. Documents without `sentences` get masked words."""
        texts = {} if sentences is None else self._select_documents(sentences, "sentences")
        document_texts = {
            name: _build_text(name, [side.get(name, ()) for side in sides], texts.get(name))
            for name in self.document_names
        }
        return [
            Corpus(tuple(Document(name, document_texts[name], chains) for name, chains in side.items()))
            for side in sides
        ]

    def _name_documents(self, side: Any, label: str) -> dict[str, Any]:
        if isinstance(side, str) or not isinstance(side, Collection):
            raise UserError(f"{label} must be a list or a dictionary, not {type(side).__name__}")
        if self._is_one_document:
            return {"0": side}
        documents = side if isinstance(side, Mapping) else dict(enumerate(side))
        named_documents = {str(name): document for name, document in documents.items()}
        if len(named_documents) < len(documents):
            raise UserError(f"{label} has two documents whose names are spelt alike")
        return named_documents

    def _select_documents(self, side: Any, label: str) -> dict[str, Any]:
        """Return the documents of `side` by name, if they are the key's. A dictionary may lack some."""
        documents = self._name_documents(side, label)
        if not self._is_one_document and isinstance(side, Mapping) != self._is_mapping:
            raise UserError(f"{label} and the key must both be dictionaries of documents, or neither")
        if not self._is_mapping and len(documents) != len(self.document_names):
            raise UserError(
                f"{label} has {len(documents)} document(s), and the key {len(self.document_names)}"
            )
        if unknown_names := [name for name in documents if name not in self.document_names]:
            raise UserError(f"{label} has the document {unknown_names[0]!r}, which the key lacks")
        return documents


def _measure_depth(value: object) -> int | None:
    """Return how many collections surround the first scalar in `value`, or None if it has none."""
    # An element of a tensor has `__iter__`, and no dimensions.
    if isinstance(value, str) or not isinstance(value, Collection) or getattr(value, "ndim", 1) == 0:
        return 0
    return next((depth + 1 for depth in map(_measure_depth, value) if depth is not None), None)


def _read_span(pair: Iterable[SupportsIndex], offsets: str | None) -> Span:
    if isinstance(pair, Mention):
        return pair
    first, last = map(operator.index, pair)
    convention = get_offset_convention(offsets)
    span = first + convention.first_shift, last + convention.last_shift
    if not 0 <= span[0] <= span[1]:
        raise ValueError(f"found ({first}, {last})")
    return span


def _build_text(name: str, sides: Sequence[Clustering], text: Text | None) -> tuple[Sentence, ...]:
    last_token = max((last for chains in sides for chain in chains for _, last in chain), default=0)
    if text is None:
        if last_token >= MAX_MASKED_TOKENS:
            raise UserError(
                f"document {name} has a mention at token {last_token:,}; the limit is {MAX_MASKED_TOKENS:,}"
            )
        return create_masked_text(last_token + 1)
    if any(isinstance(words, str) or not all(isinstance(word, str) for word in words) for words in text):
        raise UserError(f"sentences, document {name}: expected a list of sentences, each a list of words")
    sentences = tuple(Sentence(tuple(map(str, words))) for words in text if len(words))
    if last_token >= (token_count := sum(map(len, sentences))):
        raise UserError(
            f"document {name} has {token_count:,} tokens, and a mention at token {last_token:,}; "
            "if mentions exclude their end or count from 1, state that with offsets"
        )
    return sentences
