"""A MaxEnt noun-phrase chunker.

Multinomial logistic regression scores each word's BILOU state from the words and tags around it,
and the best well-formed state sequence gives the BIO labels.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n.sequence import bio
from j2n.sequence.viterbi import decode_viterbi, split_by_sentence

# Unlike BIO, these states mark where a phrase ends.
_OUTSIDE, _FIRST, _INSIDE, _LAST, _ONLY, _BOUNDARY = _STATES = range(6)
_LABELS = ("O", "B-NP", "I-NP", "I-NP", "B-NP")
_TRANSITIONS = np.where(
    np.isin(_STATES, [_FIRST, _INSIDE])[:, None] == np.isin(_STATES, [_INSIDE, _LAST]), 0.0, -np.inf
)
"""A state continues a phrase if and only if the previous state leaves one open."""

_UNSEEN_LOG_PROBABILITY = -1000.0
"""The log probability of a state absent from training. It is finite so that a path always exists."""

_WORD, _TAG, _SUFFIX = range(3)
_MAX_OFFSET = 3
_TEMPLATES = (
    *([(_WORD, offset)] for offset in range(-2, 3)),
    *([(_WORD, offset), (_WORD, offset + 1)] for offset in (-1, 0)),
    *(
        [(_TAG, offset) for offset in range(first, first + size)]
        for size in (1, 2, 3)
        for first in range(-2, 4 - size)
    ),
    *([(_TAG, offset) for offset in range(first, first + 4)] for first in (-3, 0)),
    *([(_WORD, word), (_TAG, tag)] for word, tag in ((0, -1), (0, 0), (0, 1), (-1, -1), (-1, 0), (1, 0))),
    [(_SUFFIX, 0)],
)
"""Each feature joins the values of some columns at some offsets from the word."""

_PADDING, _UNKNOWN = 0, 1


class Chunker:
    """A deterministic chunker, trained on sentences with tags and chunks."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        from sklearn.linear_model import LogisticRegression
        from sklearn.preprocessing import OneHotEncoder

        states = [state for sentence in sentences for state in _encode_states(sentence)]
        if set(states) in ({_OUTSIDE}, {_ONLY}):
            raise UserError("the training part has too few noun phrases (B-NP, I-NP) to train a chunker")
        self._codes = [
            {value: code for code, value in enumerate(dict.fromkeys(column), _UNKNOWN + 1)}
            for column in _extract_columns(sentences)
        ]
        self._encoder = OneHotEncoder(handle_unknown="ignore", dtype=np.float32)
        features = self._encoder.fit_transform(self._extract_features(sentences))
        self._is_repeated = np.bincount(features.indices) > 1
        # Two models are compared word by word, so each must converge to exclude solver noise.
        self._classifier = LogisticRegression(solver="newton-cg", tol=1e-5)
        self._classifier.fit(features[:, self._is_repeated], states)

    def predict_chunks(self, sentences: Sequence[Sentence]) -> list[tuple[str, ...]]:
        """Predict B-NP, I-NP or O for each word from the words and tags."""
        lengths = [len(sentence) for sentence in sentences]
        features = self._encoder.transform(self._extract_features(sentences))[:, self._is_repeated]
        scores = np.full((sum(lengths), len(_LABELS)), _UNSEEN_LOG_PROBABILITY)
        scores[:, self._classifier.classes_] = self._classifier.predict_log_proba(features)
        states = decode_viterbi(scores, _TRANSITIONS, lengths)
        return split_by_sentence([_LABELS[state] for state in states.tolist()], lengths)

    def _extract_features(self, sentences: Sequence[Sentence]) -> NDArray[np.int64]:
        """Return each template's integer-coded value at each word, as [words, templates]."""
        lengths = [len(sentence) for sentence in sentences]
        # Pad between sentences, so that no feature window crosses a sentence boundary.
        tokens = np.arange(sum(lengths)) + _MAX_OFFSET * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        padded = np.full((len(self._codes), tokens[-1] + _MAX_OFFSET + 1), _PADDING)
        for row, codes, column in zip(padded, self._codes, _extract_columns(sentences), strict=True):
            row[tokens] = [codes.get(value, _UNKNOWN) for value in column]
        return np.column_stack(
            [
                np.ravel_multi_index(
                    [padded[column, tokens + offset] for column, offset in template],
                    [len(self._codes[column]) + _UNKNOWN + 1 for column, _ in template],
                )
                for template in _TEMPLATES
            ]
        )


def _extract_columns(sentences: Sequence[Sentence]) -> tuple[list[str], list[str], list[str]]:
    words = [word for sentence in sentences for word in sentence.words]
    return (
        [word.lower() for word in words],
        [tag for sentence in sentences for tag in sentence.tags or ()],
        [f"{word[:1].isupper():d}{word[-2:]}" for word in words],
    )


def _encode_states(sentence: Sentence) -> list[int]:
    states = [_OUTSIDE] * len(sentence)
    for first, last in bio.decode_phrases(sentence.chunks or ()):
        states[first : last + 1] = (
            [_ONLY] if first == last else [_FIRST, *[_INSIDE] * (last - first - 1), _LAST]
        )
    return states
