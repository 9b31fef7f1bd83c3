"""Fine-tune an encoder to find nominal adjectives. Importing this module imports torch."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
import torch
from safetensors.numpy import save
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from j2n.models.checkpoint import Vectors
from j2n.models.torch_encoder import TorchEncoder
from j2n.tagger import Reading
from j2n.training.excerpts import Excerpt
from j2n.training.lora_trainer import LoraTrainer, create_batches

_RANK_TIMES_WIDTH = 24 * 384
"""A narrower encoder gets a higher rank, so that adapters have about the same size."""
_MIN_BATCH_SIZE, _MAX_BATCHES_PER_EPOCH = 24, 300
_INFERENCE_BATCH_SIZE = 512
_LEARNING_RATE_TIMES_WIDTH = 0.45
_READING_WEIGHT = 0.5
_AUXILIARY_WEIGHT = 0.3


class TaggerNetwork(nn.Module):
    """`main` gives a word's log-odds of being nominal, then a logit for each reading.

    The other heads are dropped after training. They learn the two halves of the gold rule, the POS tag and
    having a determiner, for which every word of a treebank has a label.
    """

    def __init__(self, encoder: TorchEncoder, tags: Iterable[str], seed: int) -> None:
        """`encoder` is modified in place. `tags` are the POS tags of the training excerpts."""
        super().__init__()
        self._encoder = encoder
        self._trainer = LoraTrainer(encoder, _RANK_TIMES_WIDTH // encoder.width, seed)
        self._tag_indices = {tag: index for index, tag in enumerate(sorted(tags))}
        self.main = nn.Linear(encoder.width, 1 + len(Reading))
        self.tag = nn.Linear(encoder.width, len(self._tag_indices))
        self.determined = nn.Linear(encoder.width, 2)
        self.to(encoder.device)

    def run_epochs(self, epochs: Sequence[Sequence[Excerpt]], random: Random) -> None:
        batch_size = max(_MIN_BATCH_SIZE, len(epochs[0]) // _MAX_BATCHES_PER_EPOCH)
        batches = [
            list(create_batches(epoch, batch_size, lambda excerpt: len(excerpt.words), random))
            for epoch in epochs
        ]
        learning_rate = _LEARNING_RATE_TIMES_WIDTH / self._encoder.width
        self._trainer.run_epochs(batches, self._compute_loss, learning_rate, self.parameters())

    def compute_logits(self, excerpts: Sequence[Excerpt]) -> Vectors:
        """Return the outputs of `main` for each target of each excerpt."""
        parts = []
        with torch.inference_mode():
            for start in range(0, len(excerpts), _INFERENCE_BATCH_SIZE):
                batch = excerpts[start : start + _INFERENCE_BATCH_SIZE]
                vectors = self._encoder.encode([excerpt.words for excerpt in batch])
                parts.append(self.main(_select_targets(vectors, batch)).cpu().numpy())
        return np.concatenate(parts)

    def rescale_log_odds(self, slope: float, intercept: float) -> None:
        with torch.no_grad():
            self.main.weight[0] *= slope
            self.main.bias[0] = self.main.bias[0] * slope + intercept

    def serialize_adapter(self) -> bytes:
        """Return the content of a safetensors file."""
        head = {f"head.{name}": tensor.cpu().numpy() for name, tensor in self.main.state_dict().items()}
        tensors = head | self._trainer.export_adapter()
        return save({name: tensor.astype(np.float16) for name, tensor in tensors.items()})

    def _compute_loss(self, batch: Sequence[Excerpt]) -> torch.Tensor:
        vectors = self._encoder.encode([excerpt.words for excerpt in batch])
        logits = self.main(_select_targets(vectors, batch))
        targets = logits.new_tensor([target for excerpt in batch for target in excerpt.targets.values()])
        loss = binary_cross_entropy_with_logits(logits[:, 0], targets[:, 0], reduction="sum")
        loss += _READING_WEIGHT * cross_entropy(logits[:, 1:], targets[:, 1:], reduction="sum")

        if parsed := [index for index, excerpt in enumerate(batch) if excerpt.tags]:
            rows = [index for index in parsed for _ in batch[index].tags]
            words = vectors[rows, [token for index in parsed for token in range(len(batch[index].tags))]]
            tags = [self._tag_indices[tag] for index in parsed for tag in batch[index].tags]
            determined = [int(flag) for index in parsed for flag in batch[index].is_determined]
            for head, labels in ((self.tag, tags), (self.determined, determined)):
                label_tensor = torch.tensor(labels, device=words.device)
                loss += _AUXILIARY_WEIGHT * cross_entropy(head(words), label_tensor, reduction="sum")
        return loss / len(batch)


def _select_targets(vectors: torch.Tensor, batch: Sequence[Excerpt]) -> torch.Tensor:
    rows = [index for index, excerpt in enumerate(batch) for _ in excerpt.targets]
    return vectors[rows, [token for excerpt in batch for token in excerpt.targets]]
