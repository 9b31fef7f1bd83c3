"""Adjectives before nouns, in tagged corpora and in plain text."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from conll2011.document import Document, Sentence
from j2n.semantics.detokenizer import detokenize
from j2n.semantics.morphology import lemmatize
from j2n.semantics.selection import Query
from j2n.training.semantics.contexts import NOUN

FOLD_COUNT, TUNING_FOLD = 10, 1
"""Documents are assigned to folds by a hash of their name. The tuning fold is never a test fold."""

_MIN_TAG_SHARE = 0.5


class Pair(NamedTuple):
    """An adjective directly before a common noun."""

    adjective: str
    noun: str
    document: str
    sentence: Sentence
    token: int

    @property
    def fold(self) -> int:
        return get_fold(self.document)

    def to_query(self, adjectives: Sequence[str], *, in_sentence: bool) -> Query:
        words = self.sentence.words
        gap = (
            (detokenize(words[: self.token]), " " + detokenize(words[self.token + 1 :]))
            if in_sentence
            else None
        )
        return Query(adjectives, self.noun, gap)


def get_fold(document: str) -> int:
    return zlib.crc32(document.encode()) % FOLD_COUNT


def find_pairs(documents: Iterable[Document]) -> Iterator[Pair]:
    for document in documents:
        for sentence in document.sentences:
            tags, words = sentence.tags or (), sentence.words
            for token in range(len(tags) - 1):
                if tags[token] == "JJ" and tags[token + 1] in ("NN", "NNS"):
                    yield Pair(words[token].lower(), words[token + 1].lower(), document.name, sentence, token)


def count_pairs(pairs: Iterable[Pair]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        counts[pair.adjective][lemmatize(pair.noun, NOUN)] += 1
    return dict(counts)


def find_untagged_pairs(sentences: Iterable[Sentence], corpus: Sequence[Document]) -> Iterator[Pair]:
    """Yield the pairs of plain text, taking each word for what it mostly is in the tagged `corpus`."""
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in corpus:
        for sentence in document.sentences:
            for word, tag in zip(sentence.words, sentence.tags or (), strict=True):
                tag_counts[word.lower()][tag] += 1
    adjectives, nouns = (
        {
            word
            for word, counts in tag_counts.items()
            if sum(counts[tag] for tag in tags) >= _MIN_TAG_SHARE * counts.total()
        }
        for tags in (["JJ"], ["NN", "NNS"])
    )
    for sentence in sentences:
        for token, (word, following) in enumerate(pairwise(sentence.words)):
            if following in nouns and word.lower() in adjectives:
                yield Pair(word.lower(), following, "", sentence, token)
