"""Inference with a pretrained Hugging Face encoder, which turns words into vectors."""

import shutil
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from j2n.models import onnx_network
from j2n.models.checkpoint import Checkpoint, SubwordMatrix, Vectors
from j2n.models.lora import Adapter
from j2n.models.subwords import MAX_SUBWORDS_PER_WORD, SubwordIds, SubwordTokenizer

_MIN_GPU_SUBWORD_COUNT = 10_000
"""The CPU encodes about this many subwords in the time that torch needs to start on a GPU."""


class _Network(Protocol):
    batch_size: int

    def __call__(self, ids: SubwordMatrix, lengths: SubwordMatrix) -> Vectors:
        """Return the hidden states [rows, subwords, width] of padded rows."""


class _Passage(NamedTuple):
    """Consecutive words that fit the encoder's window. Only the vectors of `words[kept]` are used."""

    sentence: int
    words: Sequence[str]
    kept: slice


class Encoder:
    """Runs on ONNX Runtime. It uses torch for another architecture, or for a large input given a GPU."""

    def __init__(self, directory: Path, layers: int | None = None, adapter: Adapter | None = None) -> None:
        """Load from the result of `get_encoder_directory`, keeping only the lowest `layers` layers."""
        self.directory = directory
        self.checkpoint = Checkpoint(directory)
        self.tokenizer = SubwordTokenizer(directory)
        self._adapter = adapter or {}
        self._subword_count = 0
        self._network: _Network
        if onnx_network.is_supported(self.checkpoint):
            config = self.checkpoint.config
            self.layers: int = min(layers or config["num_hidden_layers"], config["num_hidden_layers"])
            self.width: int = config["hidden_size"]
            self._network = onnx_network.OnnxNetwork(self.checkpoint, self.layers, self._adapter)
        else:
            self._load_torch_network(layers)
        # Two positions hold the start and end tokens, and RoBERTa leaves two positions unused.
        self.window: int = self.checkpoint.config["max_position_embeddings"] - 4

    def compute_word_vectors(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """Return for each sentence, of any length, an array [words, width]."""
        passages = [
            passage for index, words in enumerate(sentences) for passage in self._split_sentence(index, words)
        ]
        tokenized = [self.tokenizer.tokenize_sentence(passage.words) for passage in passages]
        parts = [[np.empty((0, self.width), np.float32)] for _ in sentences]
        states = self.encode_rows([row for row, _ in tokenized])
        for passage, (_, starts), vectors in zip(passages, tokenized, states, strict=True):
            parts[passage.sentence].append(vectors[starts[passage.kept]])
        return [np.concatenate(sentence_parts) for sentence_parts in parts]

    def encode_rows(self, rows: Sequence[SubwordIds]) -> list[Vectors]:
        """Return the hidden states [subwords, width] of each row, which includes its start and end tokens."""
        states = dict(self.iter_states(rows))
        return [states[row] for row in rows]

    def iter_states(self, rows: Sequence[SubwordIds]) -> Iterator[tuple[SubwordIds, Vectors]]:
        """Yield each distinct row with its hidden states."""
        self._subword_count += sum(map(len, rows))
        is_large = self._subword_count >= _MIN_GPU_SUBWORD_COUNT
        if is_large and isinstance(self._network, onnx_network.OnnxNetwork) and _is_gpu_available():
            self._load_torch_network(self.layers)
        for batch in _batch_by_length(rows, self._network.batch_size):
            lengths = np.array(list(map(len, batch)), np.int64)
            ids = np.full((len(batch), lengths.max()), self.checkpoint.config["pad_token_id"], np.int64)
            ids[np.arange(ids.shape[1]) < lengths[:, None]] = np.concatenate(batch)
            for row, states in zip(batch, self._network(ids, lengths), strict=True):
                yield row, states[: len(row)]

    def _load_torch_network(self, layers: int | None) -> None:
        from j2n.models.torch_encoder import TorchEncoder

        self._network = network = TorchEncoder(self.directory, layers, self._adapter)
        self.layers, self.width = network.layers, network.width

    def _split_sentence(self, sentence: int, words: Sequence[str]) -> Iterator[_Passage]:
        """Yield the whole sentence if it fits, else overlapping passages, so that every word has context."""
        size = sum(len(self.tokenizer.tokenize_word(word)) for word in words)
        length = self.window // MAX_SUBWORDS_PER_WORD
        margin = length // 4
        step = max(len(words), 1) if size <= self.window else length - 2 * margin
        for first in range(0, len(words), step):
            last = min(first + step, len(words))
            start, stop = max(first - margin, 0), last + margin
            yield _Passage(sentence, words[start:stop], slice(first - start, last - start))


def _batch_by_length(rows: Sequence[SubwordIds], batch_size: int) -> Iterator[list[SubwordIds]]:
    """Yield the distinct rows in batches of similar length, to minimize padding."""
    batch: list[SubwordIds] = []
    for row in sorted(dict.fromkeys(rows), key=len):
        if batch and (len(batch) + 1) * len(row) > batch_size:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch


@cache
def _is_gpu_available() -> bool:
    # The driver's tool shows whether the slow import of torch can be of use.
    if not any(map(shutil.which, ("nvidia-smi", "rocm-smi"))):
        return False
    import torch

    return torch.cuda.is_available()
