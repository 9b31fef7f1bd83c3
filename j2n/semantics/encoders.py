"""Phrase embeddings and masked-word probabilities from pretrained encoders."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from j2n.models.archive import Floats
from j2n.models.checkpoint import SubwordMatrix
from j2n.models.download import get_encoder_directory
from j2n.models.encoder import Encoder
from j2n.models.lora import Adapter
from j2n.models.subwords import SubwordIds
from j2n.semantics.encoder_names import MPNET, REVISIONS, ROBERTA
from j2n.semantics.vectors import normalize_rows

_QUERY_BATCH_SIZE = 1024
_MAX_PHRASE_SUBWORDS = 32
_MAX_CONTEXT_SUBWORDS = 40


class Gap(NamedTuple):
    """The text on each side of a missing word."""

    before: str
    after: str


def create_encoder(name: str, layers: int | None = None, adapter: Adapter | None = None) -> Encoder:
    return Encoder(get_encoder_directory(name, REVISIONS[name]), layers, adapter)


_get_shared_encoder = cache(create_encoder)


def encode_phrases(phrases: Sequence[str], name: str = MPNET) -> Floats:
    """Return a unit-length sentence embedding for each word or short phrase."""
    encoder = _get_shared_encoder(name)
    tokenizer = encoder.tokenizer
    rows = [
        (tokenizer.start_id, *tokenizer.tokenize_text(phrase)[:_MAX_PHRASE_SUBWORDS], tokenizer.end_id)
        for phrase in phrases
    ]
    vectors = {row: states.mean(axis=0) for row, states in encoder.iter_states(rows)}
    return normalize_rows(np.array([vectors[row] for row in rows]).reshape(len(rows), encoder.width))


class MaskedLanguageModel:
    """RoBERTa as a masked language model."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._tokenizer = encoder, encoder.tokenizer
        self._mask = self._tokenizer.get_token_id("<mask>")
        self._checkpoint = encoder.checkpoint

    def is_single_subword(self, word: str) -> bool:
        return len(self._tokenize_word(word)) == 1

    def compute_logits(self, gaps: Sequence[Gap], words: Sequence[str]) -> Floats:
        """Return logits [gaps, words] for single-subword `words`."""
        queries = [(*before, self._mask, *after) for before, after in map(self._tokenize_context, gaps)]
        subwords = np.array([self._tokenize_word(word)[0] for word in words])
        return self._predict_first_mask(queries, subwords)

    def compute_log_probabilities(
        self, gaps: Sequence[Gap], choices: Sequence[Sequence[str]]
    ) -> list[Floats]:
        """Score each gap's `choices`. A multi-subword choice is unmasked from left to right."""
        targets: dict[SubwordIds, list[tuple[int, int, int]]] = {}
        for index, (gap, words) in enumerate(zip(gaps, choices, strict=True)):
            before, after = self._tokenize_context(gap)
            for choice, word in enumerate(words):
                subwords = self._tokenize_word(word)[:_MAX_PHRASE_SUBWORDS]
                for position, subword in enumerate(subwords):
                    query = (
                        *before,
                        *subwords[:position],
                        *[self._mask] * (len(subwords) - position),
                        *after,
                    )
                    targets.setdefault(query, []).append((index, choice, subword))
        totals = [np.zeros(len(words)) for words in choices]
        queries = sorted(targets, key=len)
        for start in range(0, len(queries), _QUERY_BATCH_SIZE):
            batch = queries[start : start + _QUERY_BATCH_SIZE]
            logits = self._predict_first_mask(batch, slice(None))
            logits -= logits.max(axis=1, keepdims=True)
            logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
            for query, row in zip(batch, logits, strict=True):
                for index, choice, subword in targets[query]:
                    totals[index][choice] += row[subword]
        return list(totals)

    def _tokenize_word(self, word: str) -> SubwordIds:
        return self._tokenizer.tokenize_text(f" {word}")

    def _tokenize_context(self, gap: Gap) -> tuple[SubwordIds, SubwordIds]:
        """Return the subwords on each side, with the start and end tokens."""
        tokenizer = self._tokenizer
        before, after = map(tokenizer.tokenize_text, (gap.before.rstrip(), gap.after))
        return (
            (tokenizer.start_id, *before[-_MAX_CONTEXT_SUBWORDS:]),
            (*after[:_MAX_CONTEXT_SUBWORDS], tokenizer.end_id),
        )

    def _predict_first_mask(self, queries: Sequence[SubwordIds], subwords: SubwordMatrix | slice) -> Floats:
        """Return the logits of `subwords` at the first mask of each query."""
        # The head is applied to the mask position only, since it is as costly as several encoder layers.
        mask_states = {
            row: states[row.index(self._mask)].copy() for row, states in self._encoder.iter_states(queries)
        }
        read_tensor = self._checkpoint.read_tensor
        vectors = np.stack([mask_states[row] for row in queries]) @ read_tensor("lm_head.dense.weight").T
        vectors += read_tensor("lm_head.dense.bias")
        vectors *= (1 + np.vectorize(math.erf, otypes=[np.float32])(vectors / math.sqrt(2))) / 2
        vectors = self._checkpoint.apply_layer_norm("lm_head.layer_norm", vectors)
        logits: Floats = vectors @ read_tensor("embeddings.word_embeddings.weight", subwords).T
        return logits + read_tensor("lm_head.bias", subwords)


@cache
def load_masked_model() -> MaskedLanguageModel:
    return MaskedLanguageModel(create_encoder(ROBERTA))
