"""The tagger for untagged words: a fine-tuned encoder that classifies the candidates which pass a filter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from conll2011.document import Layer, Sentence
from conll2011.errors import InputError
from conll2011.support.fingerprints import fingerprint_files
from j2n import gold
from j2n.fingerprints import fingerprint_package
from j2n.grammar.words import NormalizedWords, normalize_words
from j2n.models import (
    ADAPTER_FILE_NAME,
    MODEL_FILE_NAME,
    SHIPPED_MODELS_DIRECTORY,
    fingerprint_adapter,
    open_model,
)
from j2n.models.logistic import Weights, compute_sigmoid
from j2n.models.training_record import TrainingRecord
from j2n.reading import compute_reading_logits, infer_number
from j2n.tagger import Hit, Reading
from j2n.taggers.candidate_filter import CandidateFilter, TagDictionary

if TYPE_CHECKING:
    from j2n.taggers.adapter import AdaptedEncoder


class Context(NamedTuple):
    """The number of words that the encoder reads on each side of a candidate."""

    left: int = 8
    right: int = 7


class _Excerpt(NamedTuple):
    sentence: int
    start: int
    stop: int
    candidates: list[int]


class BertTagger:
    needs: frozenset[Layer] = frozenset()

    def __init__(
        self, directory: Path = SHIPPED_MODELS_DIRECTORY / "bert", *, exhaustive: bool = False
    ) -> None:
        """Load the model. `exhaustive` encodes whole sentences without the filter, to measure its effect."""
        self._adapter_path, self._exhaustive = directory / ADAPTER_FILE_NAME, exhaustive
        with open_model(directory, "bert") as fields:
            self._encoder_spec = fields["encoder"], fields["revision"], fields["layers"]
            self._context = Context(*map(int, fields.get("context", ())))
            self._cutoff = float(fields["cutoff"])
            self.candidate_filter = CandidateFilter(
                TagDictionary(**fields["dictionary"]),
                Weights(fields["shortlist"]),
                float(fields["threshold"]),
            )
            self.training_record = TrainingRecord.from_model_fields(fields)
            if fingerprint_adapter(self._adapter_path.read_bytes()) != fields["adapter"]:
                raise InputError(
                    f"this is not the adapter that {MODEL_FILE_NAME} was saved with", self._adapter_path
                )
        # This file contains the adapter's hash and the encoder's revision.
        self._model_fingerprint = fingerprint_files(directory / MODEL_FILE_NAME)

    @property
    def fingerprint(self) -> str:
        variant = "bert-exhaustive" if self._exhaustive else "bert"
        return f"{variant} {self._model_fingerprint} {fingerprint_package()}"

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        excerpts = [
            excerpt
            for index, sentence in enumerate(sentences)
            for excerpt in self._find_excerpts(index, sentence)
        ]
        if not excerpts:
            return
        get_words = cache(lambda index: NormalizedWords(sentences[index].words))
        texts = [normalize_words(sentences[index].words[start:stop]) for index, start, stop, _ in excerpts]
        for (index, start, _, candidates), logits in zip(excerpts, self._model(texts), strict=True):
            rows = logits.tolist()
            for token in candidates:
                log_odds, *reading_logits = rows[token - start]
                if log_odds > self._cutoff:
                    words = get_words(index)
                    reading = _select_reading(words, token, reading_logits)
                    number = infer_number(words, token, reading)
                    yield Hit(index, token, reading, number, compute_sigmoid(log_odds - self._cutoff))

    def _find_excerpts(self, index: int, sentence: Sentence) -> list[_Excerpt]:
        """Return the context windows of the candidates, with overlapping ones merged."""
        if self._exhaustive:
            tokens = [token for token, word in enumerate(sentence.words) if not gold.is_excluded(word)]
            return [_Excerpt(index, 0, len(sentence), tokens)]
        excerpts: list[_Excerpt] = []
        for token in self.candidate_filter.select_tokens(sentence.words):
            start, stop = max(token - self._context.left, 0), token + self._context.right + 1
            if excerpts and start < excerpts[-1].stop:
                excerpts[-1] = excerpts[-1]._replace(stop=stop)
            else:
                excerpts.append(_Excerpt(index, start, stop, []))
            excerpts[-1].candidates.append(token)
        return excerpts

    @cached_property
    def _model(self) -> AdaptedEncoder:
        from j2n.models.download import get_encoder_directory
        from j2n.taggers.adapter import AdaptedEncoder

        name, revision, layer_count = self._encoder_spec
        return AdaptedEncoder(get_encoder_directory(name, revision), layer_count, self._adapter_path)


def _select_reading(words: NormalizedWords, token: int, encoder_logits: Sequence[float]) -> Reading:
    """Sum both models' logits: the encoder knows more words, and the linear model sees the whole sentence."""
    linear_logits = compute_reading_logits(words, token)
    totals = {
        reading: logit + linear_logits[reading]
        for reading, logit in zip(Reading, encoder_logits, strict=True)
    }
    return max(totals, key=totals.__getitem__)
