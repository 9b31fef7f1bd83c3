"""Fine-tune an encoder with LoRA, together with a task's own layers. Importing this module imports torch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn

from conll2011.support.status import logger
from j2n.models.checkpoint import Vectors
from j2n.models.lora import DOWN_SUFFIX, UP_SUFFIX
from j2n.models.torch_encoder import TorchEncoder

Item = TypeVar("Item")

_SCALE = 2
_POOL_BATCH_COUNT = 16


class LoraTrainer:
    def __init__(self, encoder: TorchEncoder, rank: int, seed: int) -> None:
        """Add factors of `rank` to each linear layer of `encoder`, which is modified in place."""
        torch.manual_seed(seed)
        self._model = encoder.model
        self._modules = [
            name
            for name, module in self._model.named_modules()
            if isinstance(module, nn.Linear) and "pooler" not in name
        ]
        config = LoraConfig(r=rank, lora_alpha=rank * _SCALE, target_modules=self._modules)
        inject_adapter_in_model(config, self._model)
        self._factors = [parameter for parameter in self._model.parameters() if parameter.requires_grad]
        for factor in self._factors:
            factor.data = factor.data.float()

    def run_epochs(
        self,
        epochs: Sequence[Sequence[Item]],
        compute_loss: Callable[[Item], Tensor],
        learning_rate: float,
        head_parameters: Iterable[nn.Parameter],
        head_learning_rate: float | None = None,
    ) -> None:
        """Take one step for each batch of each epoch."""
        head_parameters = list(head_parameters)
        optimizer = torch.optim.AdamW([{"params": self._factors}, {"params": head_parameters}], fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            [learning_rate, head_learning_rate or learning_rate],
            total_steps=sum(map(len, epochs)),
            pct_start=0.08,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        self._model.train()
        for epoch_number, batches in enumerate(epochs, 1):
            losses = []
            for batch in batches:
                loss = compute_loss(batch)
                torch.autograd.backward(loss)
                nn.utils.clip_grad_norm_([*self._factors, *head_parameters], 1.0)
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
                losses.append(loss.detach())
            logger.info(f"epoch {epoch_number} of {len(epochs)}: loss {torch.stack(losses).mean():.3f}")
        self._model.eval()

    def export_adapter(self) -> dict[str, Vectors]:
        factors = {}
        for name in self._modules:
            layer = self._model.get_submodule(name)
            factors[name + DOWN_SUFFIX] = layer.lora_A["default"].weight
            factors[name + UP_SUFFIX] = layer.lora_B["default"].weight * _SCALE
        return {name: factor.detach().cpu().numpy() for name, factor in factors.items()}


def create_batches(
    items: Sequence[Item], batch_size: int, get_length: Callable[[Item], int], random: Random
) -> Iterator[Sequence[Item]]:
    """Shuffle `items` into batches of similar length. Sorting within small pools keeps them random."""
    shuffled = random.sample(items, len(items))
    pool_size = _POOL_BATCH_COUNT * batch_size
    for first in range(0, len(shuffled), pool_size):
        ordered = sorted(shuffled[first : first + pool_size], key=get_length)
        batches = [ordered[start : start + batch_size] for start in range(0, len(ordered), batch_size)]
        yield from random.sample(batches, len(batches))
