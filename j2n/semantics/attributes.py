"""Attribute selection: "fast" selects the attribute speed in "fast car"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from j2n.models import archive
from j2n.models.archive import Floats
from j2n.semantics.attribute_space import AttributeSpace
from j2n.semantics.classes import MODEL, WORDNET
from j2n.semantics.morphology import lemmatize
from j2n.semantics.vectors import compute_softmax, normalize_rows

DEFAULT, EMBEDDING = "wordnet", "embedding"

MIN_CONFIDENCE = 0.3
"""No attribute is returned below this probability, since many adjectives select none."""

_NEGATION = re.compile(r"^(?:un|in|im|ir|il|dis|non)-?(?=...)")
_MIN_PREFIX_LENGTH = 3
_BATCH_SIZE = 2000


class Phrase(NamedTuple):
    adjective: str
    noun: str | None


class Attribute(NamedTuple):
    name: str | None
    source: str | None = None
    confidence: float | None = None


class EmbeddingModel(NamedTuple):
    """A log-linear model over each attribute's similarity to the adjective, phrase and noun."""

    attributes: Sequence[str]
    centre: Floats
    """The mean vector of the training adjectives."""
    anchors: Floats
    """[3, attributes, width]: each attribute's name, the mean of its adjectives, and a ridge regression."""
    prior: Floats
    weights: Floats

    def compute_logits(self, phrases: Sequence[Phrase]) -> Floats:
        """Return logits of shape [phrases, attributes]."""
        return self.extract_features(phrases, encode_phrase_views(phrases)) @ self.weights

    def extract_features(self, phrases: Sequence[Phrase], vectors: Floats) -> Floats:
        """Return [phrases, attributes, features]; `vectors` is from `encode_phrase_views`."""
        centred = normalize_rows(vectors - self.centre)
        similarities = [view @ anchors.T for view in centred for anchors in self.anchors]
        prefix_overlap = np.array(
            [_compute_prefix_overlap(phrase.adjective, tuple(self.attributes)) for phrase in phrases]
        )
        return np.stack(
            [*similarities, prefix_overlap, np.broadcast_to(self.prior, prefix_overlap.shape)], axis=-1
        )


def encode_phrase_views(phrases: Sequence[Phrase]) -> Floats:
    """Encode the adjective, the phrase and the noun (default "thing") as [3, phrases, width]."""
    from j2n.semantics.encoders import encode_phrases

    adjectives, nouns = (
        [phrase.adjective for phrase in phrases],
        [phrase.noun or "thing" for phrase in phrases],
    )
    phrase_texts = [f"{adjective} {noun}" for adjective, noun in zip(adjectives, nouns, strict=True)]
    return encode_phrases([*adjectives, *phrase_texts, *nouns]).reshape(3, len(phrases), -1)


@lru_cache(maxsize=1 << 13)
def _compute_prefix_overlap(adjective: str, attributes: tuple[str, ...]) -> Floats:
    """Return each attribute's common prefix length, relative to the adjective: unclear, clarity."""
    overlaps = np.zeros(len(attributes), np.float32)
    for stem in {adjective, _NEGATION.sub("", adjective)}:
        for index, attribute in enumerate(attributes):
            if attribute[:_MIN_PREFIX_LENGTH] == stem[:_MIN_PREFIX_LENGTH]:
                shared = len(list(takewhile(bool, map(str.__eq__, stem, attribute))))
                overlaps[index] = max(overlaps[index], shared / len(stem))
    return overlaps


@dataclass(frozen=True)
class Attributes:
    embedding: EmbeddingModel
    links: Mapping[str, Mapping[str, int]]
    """Each adjective's attributes in WordNet, with the rank of the sense that has each, from 1."""
    counts: Mapping[str, Mapping[str, int]]

    @classmethod
    def load(cls, directory: Path | None = None) -> "Attributes":
        with archive.open_archive(directory, "attributes") as contents:
            embedding = EmbeddingModel(*(contents[field] for field in EmbeddingModel._fields))
            return cls(embedding, contents["links"], contents["counts"])

    def select_attributes(self, phrases: Sequence[Phrase], method: str = DEFAULT) -> list[Attribute]:
        """Select attributes by `DEFAULT`, `EMBEDDING` (no WordNet lookup) or a count weighting."""
        if method not in (DEFAULT, EMBEDDING):
            return [self._select_by_counts(phrase, method) for phrase in phrases]
        links = self.links if method == DEFAULT else {}
        selected = {
            phrase: Attribute(next(iter(links[phrase.adjective])), WORDNET)
            for phrase in phrases
            if list(links.get(phrase.adjective, {}).values()) == [1]
        }
        pending = [phrase for phrase in dict.fromkeys(phrases) if phrase not in selected]
        for start in range(0, len(pending), _BATCH_SIZE):
            batch = pending[start : start + _BATCH_SIZE]
            for phrase, scores in zip(batch, self.embedding.compute_logits(batch), strict=True):
                selected[phrase] = self._select_best(scores, links.get(phrase.adjective, {}))
        return [selected[phrase] for phrase in phrases]

    def _select_best(self, scores: Floats, linked: Mapping[str, int]) -> Attribute:
        names = self.embedding.attributes
        # Links of rare senses alone would mislead: "sick" has one to alarm, and none to health.
        if is_restricted := 1 in linked.values():
            scores = scores[[names.index(name) for name in linked]] - np.log(list(linked.values()))
            names = list(linked)
        probabilities = compute_softmax(scores)
        name, confidence = names[int(probabilities.argmax())], round(float(probabilities.max()), 3)
        if not is_restricted and confidence < MIN_CONFIDENCE:
            return Attribute(None)
        return Attribute(name, WORDNET if name in linked else MODEL, confidence)

    def _select_by_counts(self, phrase: Phrase, weighting: str) -> Attribute:
        # Without the adjective's own vector, the noun alone would decide.
        if phrase.adjective not in self._space:
            return Attribute(None)
        vector = self._space.compose_phrase(
            phrase.adjective, phrase.noun and lemmatize(phrase.noun, "NOUN"), weighting
        )
        return Attribute(self._space.attributes[int(vector.argmax())], weighting)

    @cached_property
    def _space(self) -> AttributeSpace:
        return AttributeSpace(self.embedding.attributes, self.counts)
