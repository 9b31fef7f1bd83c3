import numpy as np
import pytest
import torch
from transformers import AutoModel, DistilBertConfig

from conll2011.errors import InputError
from j2n.models.download import get_encoder_directory
from j2n.models.encoder import Encoder
from j2n.models.lora import AdapterMismatchError
from j2n.models.torch_encoder import TorchEncoder
from j2n.semantics.encoder_names import MINILM, MPNET, REVISIONS, ROBERTA

MODULE = "encoder.layer.1.output.dense"
SENTENCES = [
    ["The", "poor", "are", "housed", "here", "."],
    ["unbelievably"],
    ["one", "long", "sentence"] * 50,
]


def create_adapter(module, output_width, input_width):
    random = np.random.default_rng(0)
    return {
        f"{module}.up": random.normal(0, 0.1, (output_width, 4)).astype(np.float16),
        f"{module}.down": random.normal(0, 0.1, (4, input_width)).astype(np.float16),
    }


@pytest.fixture
def float32_torch(monkeypatch):
    monkeypatch.setattr("j2n.models.torch_encoder.select_dtype", lambda _: torch.float32)


def assert_equal_to_torch(encoder, reference):
    with torch.no_grad():
        expected = reference.encode(SENTENCES).cpu().numpy()
    for actual, padded in zip(encoder.compute_word_vectors(SENTENCES), expected, strict=True):
        np.testing.assert_allclose(actual, padded[: len(actual)], atol=1e-3)


@pytest.mark.parametrize(("name", "width"), [(MINILM, 384), (ROBERTA, 768), (MPNET, 768)])
def test_vectors_equal_those_of_transformers(name, width, float32_torch):
    arguments = get_encoder_directory(name, REVISIONS[name]), 2, create_adapter(MODULE, width, 4 * width)
    assert_equal_to_torch(Encoder(*arguments), TorchEncoder(*arguments))


def test_another_architecture_runs_on_torch(tmp_path, float32_torch):
    torch.manual_seed(0)
    config = DistilBertConfig(dim=32, hidden_dim=64, n_layers=2, n_heads=2)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    source = get_encoder_directory(MINILM, REVISIONS[MINILM])
    (tmp_path / "tokenizer.json").symlink_to(source / "tokenizer.json")
    assert_equal_to_torch(Encoder(tmp_path, 1), TorchEncoder(tmp_path, 1))


@pytest.mark.parametrize("encoder_type", [Encoder, TorchEncoder])
@pytest.mark.parametrize(
    ("layer_count", "width", "message"), [(1, 384, "has no module"), (2, 768, "do not form a matrix")]
)
def test_an_adapter_of_another_encoder_is_refused(encoder_type, layer_count, width, message):
    directory = get_encoder_directory(MINILM, REVISIONS[MINILM])
    with pytest.raises(AdapterMismatchError, match=message):
        encoder_type(directory, layer_count, create_adapter(MODULE, width, 4 * width))


def test_a_truncated_checkpoint_is_an_input_error(tmp_path):
    source = get_encoder_directory(MINILM, REVISIONS[MINILM])
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).symlink_to(source / name)
    with (source / "model.safetensors").open("rb") as file:
        (tmp_path / "model.safetensors").write_bytes(file.read(100_000))
    with pytest.raises(InputError, match="cannot load an encoder"):
        Encoder(tmp_path)
