"""A cheap classifier over words, which selects the candidates that the `bert` tagger encodes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from j2n import gold
from j2n.grammar.lexicon import get_entry
from j2n.grammar.phrase import find_determiner
from j2n.grammar.words import NormalizedWords, get_padded_item
from j2n.models.logistic import Weights
from j2n.taggers.features import extract_window_features

_TAG_BY_WORD_CLASS = {"a": "JJ", "p": "VBN", "v": "VB", "r": "RB", "n": "NN"}
_TAG_BY_SUFFIX = {"ed": "VBN", "ing": "VBG", "est": "JJS", "ly": "RB", "s": "NNS"}


class TagDictionary:
    """Each word's most frequent tag in a treebank, as a substitute for a POS tagger."""

    def __init__(self, tags: Mapping[str, str], adjectives: str) -> None:
        """Take space-separated words: those of each tag, and those that were ever tagged as adjectives."""
        self._tags = {word: tag for tag, words in tags.items() for word in words.split()}
        self._adjectives = frozenset(adjectives.split())

    def find_candidates(self, raw_words: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
        """Yield the index and features of each word that follows a determiner and may be an adjective."""
        words = NormalizedWords(raw_words)
        for token, word in enumerate(words):
            determiner = find_determiner(words, token)
            if determiner is not None and self._can_be_adjective(word):
                # Looked up only now, since many sentences have no candidate.
                words.tags = words.tags or [self._tags.get(other) or _guess_tag(other) for other in words]
                capitals = (
                    f"capitals {raw_words[token].istitle()} {get_padded_item(raw_words, token + 1).istitle()}"
                )
                yield token, [*extract_window_features(words, token, determiner), capitals]

    def _can_be_adjective(self, word: str) -> bool:
        if gold.is_excluded(word) or not word[:1].isalpha():
            return False
        return word in self._adjectives or word not in self._tags or get_entry(word).is_adjective


class CandidateFilter(NamedTuple):
    dictionary: TagDictionary
    weights: Weights
    min_probability: float

    def select_tokens(self, words: Sequence[str]) -> list[int]:
        return [
            token
            for token, features in self.dictionary.find_candidates(words)
            if self.weights.compute_probability(features) >= self.min_probability
        ]


def _guess_tag(word: str) -> str:
    if classes := get_entry(word).classes:
        return _TAG_BY_WORD_CLASS[classes[0]]
    if word[:1].isdigit():
        return "CD"
    return next((tag for suffix, tag in _TAG_BY_SUFFIX.items() if word.endswith(suffix)), "NN")
