"""Run a BERT, RoBERTa or MPNet encoder on the CPU with ONNX Runtime.

One graph serves every layer and takes the weights as inputs. They are thus read straight from the mapped
checkpoint, whereas an exported model would need torch for the export and a second copy on disk.
"""

import os
from typing import Any

import numpy as np
import onnxruntime
from onnx import parser

from conll2011.support.processors import count_cores
from j2n.models.checkpoint import Checkpoint, SubwordMatrix, Vectors
from j2n.models.lora import Adapter, check_modules, merge_adapter

_BERT_ATTENTION_MODULES = ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm")
_ATTENTION_MODULES = {
    "bert": _BERT_ATTENTION_MODULES,
    "roberta": _BERT_ATTENTION_MODULES,
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
}
_FEED_FORWARD_MODULES = ("intermediate.dense", "output.dense", "output.LayerNorm")
_GRAPH_MODULES = ("query", "key", "value", "mix", "norm1", "expand", "reduce", "norm2")

_LAYER_GRAPH = """
<ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>
layer (float[r, s, w] states, int32[r] lengths, float[1, h, s, s] attention_bias, {parameters})
    => (float[r, s, w] output)
{{
    shape = Shape(states)
    x = Flatten <axis = 2> (states)
    q = Gemm <transB = 1> (x, query_weight, query_bias)
    k = Gemm <transB = 1> (x, key_weight, key_bias)
    v = Gemm <transB = 1> (x, value_weight, value_bias)
    queries = Reshape(q, shape)
    keys = Reshape(k, shape)
    values = Reshape(v, shape)
    attended = com.microsoft.MultiHeadAttention <num_heads = {head_count}> (
        queries, keys, values, "", lengths, attention_bias
    )
    context = Flatten <axis = 2> (attended)
    mixed = Gemm <transB = 1> (context, mix_weight, mix_bias)
    sum1 = Add(x, mixed)
    y = LayerNormalization <epsilon = {epsilon:e}> (sum1, norm1_weight, norm1_bias)
    expanded = Gemm <transB = 1> (y, expand_weight, expand_bias)
    activated = com.microsoft.Gelu(expanded)
    reduced = Gemm <transB = 1> (activated, reduce_weight, reduce_bias)
    sum2 = Add(y, reduced)
    z = LayerNormalization <epsilon = {epsilon:e}> (sum2, norm2_weight, norm2_bias)
    output = Reshape(z, shape)
}}
"""


def is_supported(checkpoint: Checkpoint) -> bool:
    config = checkpoint.config
    return (
        config["model_type"] in _ATTENTION_MODULES
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and checkpoint.is_readable
    )


class OnnxNetwork:
    batch_size = 1024
    """In subwords."""

    def __init__(self, checkpoint: Checkpoint, layer_count: int, adapter: Adapter) -> None:
        self._checkpoint, self._config = checkpoint, checkpoint.config
        attention = [f"attention.{name}" for name in _ATTENTION_MODULES[self._config["model_type"]]]
        layers = [
            [f"encoder.layer.{index}.{name}" for name in (*attention, *_FEED_FORWARD_MODULES)]
            for index in range(layer_count)
        ]
        check_modules(adapter, {module for modules in layers for module in modules})
        self._layer_parameters = [_read_parameters(checkpoint, modules, adapter) for modules in layers]
        self._session = _create_session(self._config, self._layer_parameters[0])

    def __call__(self, ids: SubwordMatrix, lengths: SubwordMatrix) -> Vectors:
        """Return the hidden states [rows, subwords, width] of padded rows."""
        states = self._embed_subwords(ids)
        inputs = {
            "lengths": lengths.astype(np.int32),
            "attention_bias": self._compute_attention_bias(ids.shape[1]),
        }
        for parameters in self._layer_parameters:
            (states,) = self._session.run(None, {"states": states, **inputs, **parameters})
        return states

    def _embed_subwords(self, ids: SubwordMatrix) -> Vectors:
        model_type, checkpoint = self._config["model_type"], self._checkpoint
        first_position = 0 if model_type == "bert" else self._config["pad_token_id"] + 1
        vectors = checkpoint.read_tensor("embeddings.word_embeddings.weight", ids)
        positions = first_position + np.arange(ids.shape[1])
        vectors += checkpoint.read_tensor("embeddings.position_embeddings.weight", positions)
        if model_type != "mpnet":
            vectors += checkpoint.read_tensor("embeddings.token_type_embeddings.weight")[0]
        return checkpoint.apply_layer_norm("embeddings.LayerNorm", vectors)

    def _compute_attention_bias(self, length: int) -> Vectors:
        if self._config["model_type"] != "mpnet":
            return np.zeros((1, self._config["num_attention_heads"], length, length), np.float32)
        # MPNet has a bias for each bucket of distances: exact below 8, then logarithmic up to 128.
        offsets = np.arange(length)[None, :] - np.arange(length)[:, None]
        distances = np.abs(offsets)
        logarithmic = 8 + (2 * np.log2(np.maximum(distances, 8) / 8)).astype(np.int64)
        buckets = np.where(distances < 8, distances, np.minimum(logarithmic, 15)) + 16 * (offsets > 0)
        bias = self._checkpoint.read_tensor("encoder.relative_attention_bias.weight", buckets)
        return np.ascontiguousarray(bias.transpose(2, 0, 1)[None])


def _read_parameters(checkpoint: Checkpoint, modules: list[str], adapter: Adapter) -> dict[str, Vectors]:
    parameters = {}
    for name, module in zip(_GRAPH_MODULES, modules, strict=True):
        parameters[f"{name}_weight"] = merge_adapter(
            adapter, module, checkpoint.read_tensor(f"{module}.weight")
        )
        parameters[f"{name}_bias"] = checkpoint.read_tensor(f"{module}.bias")
    return parameters


def _create_session(config: dict[str, Any], parameters: dict[str, Vectors]) -> Any:
    graph = _LAYER_GRAPH.format(
        parameters=", ".join(f"float{list(tensor.shape)} {name}" for name, tensor in parameters.items()),
        head_count=config["num_attention_heads"],
        epsilon=config["layer_norm_eps"],
    )
    options = onnxruntime.SessionOptions()
    # ONNX Runtime itself ignores both the variable and the limit of a batch job.
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or count_cores())
    options.add_session_config_entry("session.force_spinning_stop", "1")
    model = parser.parse_model(graph).SerializeToString()
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
