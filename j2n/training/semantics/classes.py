"""Build the table of property and relational adjectives from WordNet, a corpus and a sentence encoder."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conll2011.document import Document
from j2n.corpora.wordnet import WordNet
from j2n.grammar.phrase import COPULAS
from j2n.grammar.words import parse_word_set
from j2n.models.archive import Floats
from j2n.semantics.classes import Classes
from j2n.training.semantics.senses import collect_adjective_senses

THRESHOLD = 0.3
"""The probability from which an adjective counts as relational. It gives the best F1 on rare adjectives."""

_PATTERNS = (
    "any", "attributive", "predicative", "after a copula", "graded", "after an adverb", "after an adjective",
    "before an adjective", "indefinite", "before a plural", "after a preposition",
)  # fmt: skip
_LINKING = COPULAS | parse_word_set("seem seems seemed become became not")
_GRADING = parse_word_set("very more most too so quite rather less as how extremely fairly")
_SUFFIXES = (
    "",
    *parse_word_set("e y a um us ia is on ism ist ity ness iness ly ally ion ce cy ics s ology ize"),
)
_MIN_COUNT_FOR_LINEAR, _MIN_COUNT_FOR_NETWORK = 5, 30

Rows = NDArray[np.intp]


def train_classes(wordnet: WordNet, documents: Iterable[Document], seed: int) -> dict[str, Any]:
    """Return the archive contents of a `classes` model."""
    dataset = AdjectiveDataset(wordnet, documents)
    labelled, unlabelled = np.split(np.arange(len(dataset.words)), [len(dataset.listed)])
    is_relational = dataset.predict_with_ensemble(labelled, unlabelled, seed) > THRESHOLD
    estimated = dict(zip(dataset.words[len(labelled) :], is_relational.tolist(), strict=True))
    return Classes(dataset.listed, estimated)._asdict()


class AdjectiveDataset:
    """Features of every adjective. Those that WordNet puts in one class come first."""

    def __init__(self, wordnet: WordNet, documents: Iterable[Document]) -> None:
        classes = {
            word: {sense.relational for sense in senses}
            for word, senses in collect_adjective_senses(wordnet).items()
        }
        self.counts = count_patterns(documents)
        self.listed = {
            word: True in sense_classes for word, sense_classes in classes.items() if len(sense_classes) == 1
        }
        attested = (word for word, counts in self.counts.items() if counts["any"] > 1 and word.isalpha())
        self.words = list(dict.fromkeys([*self.listed, *classes, *attested]))
        self.relational = np.array(list(self.listed.values()))
        self._wordnet = wordnet

    @cached_property
    def patterns(self) -> Floats:
        """Return each adjective's relative frequency and log count in each pattern."""
        counts = np.array([[self.counts[word][pattern] for pattern in _PATTERNS] for word in self.words])
        return np.hstack([counts / (counts[:, :1] + 2), np.log1p(counts) / 3])

    @cached_property
    def affixes(self) -> Any:
        return _vectorize_features(map(_iter_affixes, self.words))

    def predict_with_ensemble(self, train: Rows, test: Rows, seed: int) -> Floats:
        """Return the mean probability of a logistic regression and an MLP for the `test` rows."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        sparse, dense = self._features
        network = MLPClassifier((128,), alpha=0.05, max_iter=8, random_state=seed)
        # Early stopping prevents overfitting, so non-convergence is expected.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(dense[train], self.relational[train])
        return np.asarray(
            (network.predict_proba(dense[test])[:, 1] + self.predict_with_regression(sparse, train, test)) / 2
        )

    def predict_with_regression(self, features: Any, train: Rows, test: Rows) -> Floats:
        from sklearn.linear_model import LogisticRegression

        regression = LogisticRegression(max_iter=300).fit(features[train], self.relational[train])
        return np.asarray(regression.predict_proba(features[test])[:, 1])

    @cached_property
    def _features(self) -> tuple[Any, Floats]:
        from scipy.sparse import hstack

        from j2n.semantics.encoders import encode_phrases

        vectors = encode_phrases(self.words)
        spelling = hstack(
            [
                self.affixes,
                _vectorize_features(_iter_derivation_features(self._wordnet, word) for word in self.words),
            ],
            "csr",
        )
        common = _drop_rare_columns(spelling, _MIN_COUNT_FOR_NETWORK).toarray()
        dense = np.hstack([self.patterns, common, 10 * vectors], dtype=np.float32)
        return hstack([self.patterns, spelling / 2, 4 * vectors], "csr", np.float32), dense


def count_patterns(documents: Iterable[Document]) -> Mapping[str, Counter[str]]:
    """Count diagnostic contexts: property adjectives are predicative and gradable, relational ones not."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in (sentence for document in documents for sentence in document.sentences):
        words, tags = ("", *sentence.words), ("", *(sentence.tags or ()), "")
        for token in (token for token, tag in enumerate(tags) if tag == "JJ"):
            word, before, after = words[token - 1].lower(), tags[token - 1], tags[token + 1]
            matches = (
                True,
                after[:2] == "NN",
                after[:2] not in ("NN", "JJ", "CC", ","),
                word in _LINKING,
                word in _GRADING,
                before[:2] == "RB",
                before == "JJ",
                after == "JJ",
                word in ("a", "an"),
                after == "NNS",
                before == "IN",
            )
            counts[words[token].lower()].update(
                name for name, is_match in zip(_PATTERNS, matches, strict=True) if is_match
            )
    return counts


def _iter_affixes(word: str) -> Iterator[str]:
    yield from (f"-{word[-size:]}" for size in range(1, 7))
    yield from (f"{word[:size]}-" for size in range(2, 6))
    yield f"compound {'-' in word}"


def _iter_derivation_features(wordnet: WordNet, word: str) -> Iterator[str]:
    """Yield features of nouns, verbs and adverbs with the same stem. No adjective sense is read."""
    for size in range(max(len(word) - 6, 3), len(word) + 1):
        for suffix in _SUFFIXES:
            for word_class, keys in wordnet.senses.get(word[:size] + suffix, {}).items():
                if word_class != "a":
                    yield f"{word[size:]} > {suffix} {word_class}"
                    yield f"topic {wordnet.synsets[keys[0]].topic} {suffix in ('ness', 'iness', 'ity')}"
    yield from (prefix for prefix in ("un", "in", "non") if prefix + word in wordnet.senses)


def _vectorize_features(rows: Iterable[Iterable[str]]) -> Any:
    from sklearn.feature_extraction import DictVectorizer

    return _drop_rare_columns(
        DictVectorizer().fit_transform(dict.fromkeys(row, 1) for row in rows), _MIN_COUNT_FOR_LINEAR
    )


def _drop_rare_columns(matrix: Any, min_count: int) -> Any:
    return matrix[:, np.asarray(matrix.sum(axis=0)).ravel() >= min_count]
