"""The near-synonyms of common adjectives, from WordNet."""

from collections import Counter
from collections.abc import Iterator, Mapping

from j2n.corpora.wordnet import SEE_ALSO_POINTER, SIMILAR_POINTER, WordNet
from j2n.models.archive import Floats

_MIN_CANDIDATE_COUNT = 3
"""A rarer adjective is not offered as a synonym."""
_MAX_SENSE_COUNT = 3
_MAX_SYNONYM_COUNT = 4
_SAME_SYNSET_BONUS = 0.2
_SENSE_RANK_PENALTY = 0.1


def find_near_synonyms(
    wordnet: WordNet, frequencies: Counter[str], vectors: Mapping[str, Floats]
) -> dict[str, list[str]]:
    """Return for each adjective its WordNet neighbours whose unit `vectors` are closest to its own."""
    synonyms = {}
    for adjective in frequencies:
        scores: dict[str, float] = {}
        for word, score in _iter_neighbours(wordnet, adjective):
            if word != adjective and frequencies[word] >= _MIN_CANDIDATE_COUNT:
                has_vectors = word in vectors and adjective in vectors
                similarity = float(vectors[word] @ vectors[adjective]) if has_vectors else 0.0
                scores[word] = max(scores.get(word, -2.0), score + similarity)
        if scores:
            synonyms[adjective] = sorted(scores, key=scores.__getitem__, reverse=True)[:_MAX_SYNONYM_COUNT]
    return synonyms


def _iter_neighbours(wordnet: WordNet, adjective: str) -> Iterator[tuple[str, float]]:
    """Yield the words of the adjective's most frequent senses and of similar ones, with prior scores."""
    for rank, key in enumerate(wordnet.senses.get(adjective, {}).get("a", [])[:_MAX_SENSE_COUNT]):
        synset, score = wordnet.synsets[key], -rank * _SENSE_RANK_PENALTY
        yield from ((word, score + _SAME_SYNSET_BONUS) for word in synset.words)
        for pointer in (SIMILAR_POINTER, SEE_ALSO_POINTER):
            for neighbour in wordnet.follow_pointers(synset, pointer):
                yield from ((word, score) for word in neighbour.words)
