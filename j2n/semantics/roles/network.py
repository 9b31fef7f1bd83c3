"""The neural role labeller: small networks over RoBERTa's vectors and the parse. Imports torch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from j2n.models.archive import Floats
from j2n.models.encoder import Encoder
from j2n.models.lora import Adapter, extract_adapter
from j2n.semantics import encoders
from j2n.semantics.encoder_names import ROBERTA
from j2n.semantics.roles.features import (
    extract_argument_features,
    extract_predicate_features,
)
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Predicate
from j2n.semantics.roles.syntax import Tree

ENCODER_LAYERS = 9
_HIDDEN_SIZE, _EMBEDDING_SIZE = 128, 48
_INPUT_DROPOUT, _HIDDEN_DROPOUT = 0.3, 0.1
_BATCH_SIZE = 256


class Group(NamedTuple):
    """Rows that are scored jointly: a predicate's candidate arguments, or a noun's senses."""

    predicate: int
    words: list[int]
    """Indexes into the sentence, as is `predicate`."""
    features: list[list[str]]


class EncodedGroup(NamedTuple):
    """One or more groups as indexes of words and features."""

    predicates: list[int]
    sizes: list[int]
    words: list[int]
    features: list[int]
    feature_counts: list[int]

    def offset_words(self, start: int) -> "EncodedGroup":
        """Return the group of a sentence whose first word has the index `start`."""
        return self._replace(
            predicates=[start + word for word in self.predicates], words=[start + word for word in self.words]
        )


def concatenate_groups(groups: Sequence[EncodedGroup]) -> EncodedGroup:
    return EncodedGroup(*(list(chain.from_iterable(parts)) for parts in zip(*groups, strict=True)))


def encode_group(group: Group, columns: Mapping[str, int]) -> EncodedGroup:
    rows = [[columns[feature] for feature in row if feature in columns] for row in group.features]
    flat = [column for row in rows for column in row]
    return EncodedGroup([group.predicate], [len(rows)], group.words, flat, list(map(len, rows)))


def build_sense_group(tree: Tree, options: Sequence[Predicate], frames: Frames) -> Group:
    token = options[0].token
    rows = [extract_predicate_features(tree, token, option.sense, frames) for option in options]
    return Group(token, [token] * len(rows), rows)


def build_argument_group(tree: Tree, predicate: Predicate, tokens: list[int], frames: Frames) -> Group:
    rows = [
        extract_argument_features(tree, predicate.token, predicate.sense, token, frames) for token in tokens
    ]
    return Group(predicate.token, tokens, rows)


class Network(nn.Module):
    def __init__(self, features: int, width: int, outputs: int) -> None:
        super().__init__()
        # These attribute names are keys of the saved archive.
        self.features = nn.EmbeddingBag(features, _EMBEDDING_SIZE, mode="sum")
        nn.init.normal_(self.features.weight, std=0.02)
        self.predicate, self.word = nn.Linear(width, _HIDDEN_SIZE), nn.Linear(width, _HIDDEN_SIZE)
        self.pair = nn.Linear(3 * _HIDDEN_SIZE + _EMBEDDING_SIZE, _HIDDEN_SIZE)
        self.rivals = nn.Linear(2 * _HIDDEN_SIZE, _HIDDEN_SIZE)
        self.output = nn.Linear(_HIDDEN_SIZE + _EMBEDDING_SIZE, outputs)

    def forward(self, groups: EncodedGroup, vectors: Tensor) -> Tensor:
        """Return logits of shape [rows, outputs]."""
        predicates, sizes, words, features, counts = (
            torch.from_numpy(np.array(part, np.int64)).to(vectors.device) for part in groups
        )
        group = torch.repeat_interleave(sizes)
        parse = self.features(
            features, counts.cumsum(0) - counts, self._apply_dropout(vectors.new_ones(len(features)))
        )
        predicate = functional.gelu(self.predicate(self._apply_dropout(vectors[predicates])))[group]
        word = functional.gelu(self.word(self._apply_dropout(vectors[words])))
        pair = self._apply_dropout(torch.cat([predicate, word, predicate * word], 1))
        hidden = functional.gelu(self.pair(torch.cat([pair, parse], 1)))
        # Max-pool over each group, whose rows compete for the same roles.
        pooled = hidden.new_zeros(len(sizes), _HIDDEN_SIZE).scatter_reduce(
            0, group[:, None].expand_as(hidden), hidden, "amax", include_self=False
        )
        rivals = self._apply_dropout(torch.cat([hidden, pooled[group]], 1), _HIDDEN_DROPOUT)
        hidden = hidden + functional.gelu(self.rivals(rivals))
        logits: Tensor = self.output(torch.cat([self._apply_dropout(hidden, _HIDDEN_DROPOUT), parse], 1))
        return logits

    def _apply_dropout(self, values: Tensor, rate: float = _INPUT_DROPOUT) -> Tensor:
        # On a CPU this is several times as fast as torch's dropout.
        return values * (torch.rand_like(values) > rate) / (1 - rate) if self.training else values


class Ensemble(NamedTuple):
    features: Sequence[str]
    networks: Sequence[Network]

    def compute_log_probabilities(
        self, groups: Sequence[Group], starts: Sequence[int], vectors: Tensor
    ) -> list[Floats]:
        """Return the mean log probabilities [rows, outputs] of each group, whose sentence is at `starts`."""
        columns = {feature: column for column, feature in enumerate(self.features)}
        encoded = [
            encode_group(group, columns).offset_words(start)
            for group, start in zip(groups, starts, strict=True)
        ]
        outputs: list[Floats] = []
        with torch.inference_mode():
            for first in range(0, len(encoded), _BATCH_SIZE):
                batch = concatenate_groups(encoded[first : first + _BATCH_SIZE])
                mean = torch.stack(
                    [network(batch, vectors).log_softmax(1) for network in self.networks]
                ).mean(0)
                outputs += (rows.numpy() for rows in torch.split(mean, batch.sizes))
        return outputs


@dataclass(frozen=True)
class NetworkLabeller:
    frames: Frames
    labels: Sequence[str]
    centre: Floats
    spread: Floats
    """The mean and standard deviation of each of the encoder's dimensions."""
    ensembles: Mapping[str, Ensemble]
    """`predicate` finds predicates and their senses, and `role` their arguments."""
    adapter: Adapter
    """Empty if the encoder was not fine-tuned."""

    @classmethod
    def from_archive_contents(cls, contents: Mapping[str, Any], frames: Frames) -> "NetworkLabeller":
        ensembles = {
            name: Ensemble(features, [_restore_network(contents, f"{name}{index}.") for index in range(size)])
            for name, (features, size) in contents["ensembles"].items()
        }
        adapter = extract_adapter(contents)
        return cls(frames, contents["labels"], contents["centre"], contents["spread"], ensembles, adapter)

    def to_archive_contents(self) -> dict[str, Any]:
        weights = {
            f"{name}{index}.{key}": tensor.numpy()
            for name, ensemble in self.ensembles.items()
            for index, network in enumerate(ensemble.networks)
            for key, tensor in network.state_dict().items()
        }
        ensembles = {name: (features, len(networks)) for name, (features, networks) in self.ensembles.items()}
        return {
            "ensembles": ensembles,
            "centre": self.centre,
            "spread": self.spread,
            **weights,
            **self.adapter,
        }

    @cached_property
    def encoder(self) -> Encoder:
        return encoders.create_encoder(ROBERTA, ENCODER_LAYERS, self.adapter)

    def create_scorer(self, trees: Sequence[Tree]) -> "_Scorer":
        return _Scorer(self, trees)


class _Scorer:
    def __init__(self, model: NetworkLabeller, trees: Sequence[Tree]) -> None:
        self._model, self._trees = model, trees
        self._starts = list(accumulate((len(tree.words) for tree in trees), initial=0))
        self._encoded_sentences: set[int] = set()
        self._vectors = torch.zeros(self._starts[-1], len(model.centre))

    def score_senses(self, options: Sequence[Sequence[Predicate]]) -> list[Floats]:
        groups = [build_sense_group(self._trees[row[0].sentence], row, self._model.frames) for row in options]
        outputs = self._run_ensemble("predicate", groups, [row[0].sentence for row in options])
        return [rows[:, 1] - rows[:, 0] for rows in outputs]

    def score_arguments(
        self, predicates: Sequence[Predicate], candidates: Sequence[list[int]]
    ) -> list[Floats]:
        groups = [
            build_argument_group(self._trees[predicate.sentence], predicate, tokens, self._model.frames)
            for predicate, tokens in zip(predicates, candidates, strict=True)
        ]
        return self._run_ensemble("role", groups, [predicate.sentence for predicate in predicates])

    def _run_ensemble(self, name: str, groups: Sequence[Group], sentences: Sequence[int]) -> list[Floats]:
        if pending := sorted(set(sentences) - self._encoded_sentences):
            self._encode_sentences(pending)
        starts = [self._starts[sentence] for sentence in sentences]
        return self._model.ensembles[name].compute_log_probabilities(groups, starts, self._vectors)

    def _encode_sentences(self, sentences: Sequence[int]) -> None:
        model = self._model
        outputs = model.encoder.compute_word_vectors(
            [self._trees[index].sentence.words for index in sentences]
        )
        for index, vectors in zip(sentences, outputs, strict=True):
            standardized = (vectors - model.centre) / model.spread
            self._vectors[self._starts[index] : self._starts[index + 1]] = torch.from_numpy(standardized)
        self._encoded_sentences.update(sentences)


def _restore_network(contents: Mapping[str, Any], prefix: str) -> Network:
    state = {
        key.removeprefix(prefix): torch.from_numpy(contents[key])
        for key in contents
        if key.startswith(prefix)
    }
    network = Network(len(state["features.weight"]), state["word.weight"].shape[1], len(state["output.bias"]))
    network.load_state_dict(state)
    return network.eval()
