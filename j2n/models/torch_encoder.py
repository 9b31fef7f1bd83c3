"""A pretrained encoder in torch, for training and for inference on a GPU."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel
from transformers.utils import logging

from j2n.models.checkpoint import SubwordMatrix, Vectors, convert_loading_errors
from j2n.models.lora import Adapter, check_modules, merge_adapter
from j2n.models.subwords import SubwordTokenizer


def select_device() -> torch.device:
    # Not `current_accelerator(check_available=True)`, which torch 2.6 lacks.
    accelerator = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    return accelerator or torch.device("cpu")


def select_dtype(device: torch.device) -> torch.dtype:
    """Return bfloat16 if the hardware supports it. Emulated, it is far slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


class TorchEncoder:
    def __init__(self, directory: Path, layers: int | None = None, adapter: Adapter | None = None) -> None:
        """Load from the result of `get_encoder_directory`, keeping only the lowest `layers` layers."""
        self.directory = directory
        self.device = select_device()
        self.dtype = select_dtype(self.device)
        self.tokenizer = SubwordTokenizer(directory)
        with convert_loading_errors(directory), suppress_transformers_logging():
            config = AutoConfig.from_pretrained(directory)
            config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
            model = AutoModel.from_pretrained(directory, config=config, use_safetensors=True)
        _merge_adapter(model, adapter or {})
        self.model = model.to(self.device, self.dtype).eval()
        self.layers: int = config.num_hidden_layers
        self.width: int = config.hidden_size
        self.batch_size = 1024 if self.device.type == "cpu" else 16384
        """In subwords, for inference."""

    def __call__(self, ids: SubwordMatrix, lengths: SubwordMatrix) -> Vectors:
        """Return the hidden states [rows, subwords, width] of padded rows, for inference."""
        mask = torch.arange(ids.shape[1]) < torch.from_numpy(lengths)[:, None]
        with torch.inference_mode():
            states = self.model(torch.from_numpy(ids).to(self.device), mask.to(self.device)).last_hidden_state
        vectors: Vectors = states.float().cpu().numpy()
        return vectors

    def encode(self, batch: Sequence[Sequence[str]]) -> torch.Tensor:
        """Return padded vectors [sentences, words, width] with gradients. Sentences must fit the window."""
        rows, starts = zip(*map(self.tokenizer.tokenize_sentence, batch), strict=True)
        padding = self.model.config.pad_token_id
        ids = _pad_rows(rows, padding).to(self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16):
            hidden: torch.Tensor = self.model(input_ids=ids, attention_mask=ids != padding).last_hidden_state
        first_subwords = _pad_rows(starts, 0).to(self.device)
        return hidden[torch.arange(len(batch), device=self.device)[:, None], first_subwords].float()


def _pad_rows(rows: Sequence[Sequence[int]], padding: int) -> torch.Tensor:
    tensors = [torch.tensor(row, dtype=torch.int64) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=padding)


def _merge_adapter(model: torch.nn.Module, adapter: Adapter) -> None:
    modules = {name: module for name, module in model.named_modules() if isinstance(module, torch.nn.Linear)}
    check_modules(adapter, modules)
    for name, module in modules.items():
        module.weight.data = torch.from_numpy(
            merge_adapter(adapter, name, module.weight.data.float().numpy())
        )


@contextmanager
def suppress_transformers_logging() -> Iterator[None]:
    """Suppress the report about the weights of the layers that are deliberately not loaded."""
    verbosity, progress = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if progress:
            logging.enable_progress_bar()
