"""A fine-tuned encoder, stored as low-rank changes to a pretrained one, with a linear head."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from conll2011.errors import InputError
from j2n.models.checkpoint import Vectors
from j2n.models.encoder import Encoder
from j2n.models.lora import AdapterMismatchError


class AdaptedEncoder:
    """Applies the linear layer `head` to each word vector of the fine-tuned encoder."""

    def __init__(self, encoder_directory: Path, layer_count: int, adapter_path: Path) -> None:
        try:
            tensors = load_file(adapter_path)
            self._weight, self._bias = tensors["head.weight"].astype(np.float32), tensors["head.bias"]
            self._encoder = Encoder(encoder_directory, layer_count, tensors)
        except (SafetensorError, KeyError, AdapterMismatchError) as error:
            raise InputError(
                f"the adapter is damaged or does not match its encoder: {error}", adapter_path
            ) from error

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """Return an array [words, outputs] for each sentence."""
        return [
            vectors @ self._weight.T + self._bias for vectors in self._encoder.compute_word_vectors(sentences)
        ]
