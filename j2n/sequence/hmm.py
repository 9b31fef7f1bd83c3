"""A bigram hidden Markov model for POS tagging."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from conll2011.document import Sentence
from j2n.sequence.viterbi import Scores, decode_viterbi, split_by_sentence

_MAX_RARE_COUNT = 10
"""The unknown-word model is estimated from words with at most this count."""

_MAX_SUFFIX_LENGTH = 5

# Each weight is a pseudo-count, drawn from the next less specific estimate.
_WORD_WEIGHT = 0.2
_SUFFIX_WEIGHT = 5.0


class Hmm:
    """Estimated from smoothed counts, so that every tag sequence has a nonzero probability."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        tagged = [sentence.tags or () for sentence in sentences]
        words = chain.from_iterable(sentence.words for sentence in sentences)
        pairs = Counter(zip(words, chain.from_iterable(tagged), strict=True))
        self.tags = sorted({tag for _, tag in pairs})
        self.vocabulary = _index_items([word for word, _ in pairs])
        states = _index_items(self.tags)
        counts = np.zeros((len(self.vocabulary), len(states)))
        for (word, tag), count in pairs.items():
            counts[self.vocabulary[word], states[tag]] = count

        self.transitions = _estimate_transitions(tagged, states)
        self._prior = _normalize_counts(counts.sum(axis=0))
        self._suffixes = _SuffixModel(list(self.vocabulary), counts)
        self._known_probabilities = _normalize_counts(
            counts + _WORD_WEIGHT * self._suffixes.get_probabilities(list(self.vocabulary))
        )

    def tag(self, sentences: Sequence[Sentence]) -> list[tuple[str, ...]]:
        """Return the most probable tag sequence of each sentence, from its words alone."""
        lengths = [len(sentence) for sentence in sentences]
        emissions = self.compute_emissions([word for sentence in sentences for word in sentence.words])
        states = decode_viterbi(emissions, self.transitions, lengths)
        return split_by_sentence([self.tags[state] for state in states.tolist()], lengths)

    def compute_emissions(self, words: Sequence[str]) -> Scores:
        """Return log P(word | tag) as [words, tags], less log P(word), which is constant across paths."""
        rows = _index_items(words)
        probabilities = self._suffixes.get_probabilities(list(rows))
        for word, row in rows.items():
            if (word_index := self.vocabulary.get(word)) is not None:
                probabilities[row] = self._known_probabilities[word_index]
            elif (word_index := self.vocabulary.get(word.lower())) is not None:
                # It may be a name, or a known word that opens a sentence or a headline.
                probabilities[row] = (probabilities[row] + self._known_probabilities[word_index]) / 2
        return np.log(probabilities / self._prior)[[rows[word] for word in words]]


class _SuffixModel:
    """P(tag | a word's shape and suffix), learnt from rare words, after Brants's TnT.

    It is a trie over `_build_suffix_key`, in which each node is smoothed towards its parent.
    """

    def __init__(self, words: Sequence[str], counts: Scores) -> None:
        self._nodes = {"": 0}
        node_indexes, word_indexes = [], []
        for word in np.flatnonzero(counts.sum(axis=1) <= _MAX_RARE_COUNT).tolist():
            key = _build_suffix_key(words[word])
            for depth in range(len(key) + 1):
                node_indexes.append(self._nodes.setdefault(key[:depth], len(self._nodes)))
                word_indexes.append(word)
        table = np.zeros((len(self._nodes), counts.shape[1]))
        np.add.at(table, node_indexes, _normalize_counts(counts)[word_indexes])

        depths = np.array([len(key) for key in self._nodes])
        parents = np.array([self._nodes[key[:-1]] for key in self._nodes])
        table[0] = _normalize_counts(table[0] + 1)
        for depth in range(1, depths.max() + 1):
            level = depths == depth
            table[level] = _normalize_counts(table[level] + _SUFFIX_WEIGHT * table[parents[level]])
        self._table = table

    def get_probabilities(self, words: Sequence[str]) -> Scores:
        return self._table[[self._find_deepest_node(_build_suffix_key(word)) for word in words]]

    def _find_deepest_node(self, key: str) -> int:
        while key not in self._nodes:
            key = key[:-1]
        return self._nodes[key]


def _build_suffix_key(word: str) -> str:
    """Return one character for the word's shape, followed by its reversed suffix."""
    shape = word[:1].isupper() + 2 * ("-" in word) + 4 * any(map(str.isdigit, word))
    return str(shape) + word.lower()[::-1][:_MAX_SUFFIX_LENGTH]


def _estimate_transitions(tagged: Sequence[Sequence[str]], states: Mapping[str, int]) -> Scores:
    """Estimate log P(tag | previous tag), with one pseudo-count per row distributed by tag frequency."""
    boundary = len(states)
    path = [boundary]
    for tags in tagged:
        path += *(states[tag] for tag in tags), boundary
    counts = np.zeros((boundary + 1, boundary + 1))
    np.add.at(counts, (path[:-1], path[1:]), 1)
    return np.log(_normalize_counts(counts + _normalize_counts(counts.sum(axis=0))))


def _index_items(items: Sequence[str]) -> dict[str, int]:
    return {item: index for index, item in enumerate(dict.fromkeys(items))}


def _normalize_counts(counts: Scores) -> Scores:
    probabilities: Scores = counts / counts.sum(axis=-1, keepdims=True)
    return probabilities
