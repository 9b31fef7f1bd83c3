"""Train the neural role labeller, and fine-tune its encoder. Imports torch."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from conll2011.support.status import logger
from j2n.models.torch_encoder import TorchEncoder
from j2n.semantics.encoder_names import ROBERTA
from j2n.semantics.encoders import create_encoder
from j2n.semantics.roles.features import find_candidate_arguments
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Predicate
from j2n.semantics.roles.network import (
    ENCODER_LAYERS,
    EncodedGroup,
    Ensemble,
    Group,
    Network,
    NetworkLabeller,
    build_argument_group,
    build_sense_group,
    concatenate_groups,
    encode_group,
)
from j2n.training.lora_trainer import LoraTrainer, create_batches
from j2n.training.semantics.propbank import Example
from j2n.training.semantics.role_examples import iter_sense_examples, select_frequent_features

_RANK = 16
_FROZEN_EPOCH_COUNT, _TUNING_EPOCH_COUNT = 8, 2
"""The networks first learn from cached vectors of the frozen encoder, which costs little."""
_OTHER_SENTENCE_SHARE = 0.25
"""The share that is used of the sentences without a noun predicate."""
_ROLE_NETWORK_COUNT = 3
# With lower thresholds the networks overfit the sparse features and ignore the encoder.
_MIN_ROLE_FEATURE_COUNT, _MIN_PREDICATE_FEATURE_COUNT = 40, 3
_FROZEN_BATCH_SIZE, _TUNING_BATCH_SIZE = 32, 16
_FROZEN_LEARNING_RATE = 3e-3
_ENCODER_LEARNING_RATE, _HEAD_LEARNING_RATE = 4e-4, 6e-4
_AUXILIARY_WEIGHT = 0.5
_MAX_SENTENCE_LENGTH = 80
"""With at most six subwords a word, a sentence of this length fits the encoder's window."""

LabelledGroup = tuple[Group, list[int]]


class _Task(NamedTuple):
    ensemble: str
    weight: float
    groups: list[list[tuple[EncodedGroup, list[int]]]]
    """For each sentence, with word indices that count from its start."""


def fit_networks(
    examples: Sequence[Example], frames: Frames, labels: Sequence[str], seed: int
) -> NetworkLabeller:
    random = Random(seed)
    examples = [
        example
        for example in examples
        if len(example.tree.words) <= _MAX_SENTENCE_LENGTH
        and (example.nouns or random.random() < _OTHER_SENTENCE_SHARE)
    ]
    logger.info("encoding %d sentences", len(examples))
    frozen_encoder = create_encoder(ROBERTA, ENCODER_LAYERS)
    sentences = [example.tree.sentence.words for example in examples]
    encoder = TorchEncoder(frozen_encoder.directory, ENCODER_LAYERS)
    frozen = [
        torch.from_numpy(rows).to(encoder.device) for rows in frozen_encoder.compute_word_vectors(sentences)
    ]
    spread, centre = torch.std_mean(torch.cat(frozen), dim=0)
    trainer = LoraTrainer(encoder, _RANK, seed)

    senses = [list(_iter_sense_groups(example, frames)) for example in examples]
    nouns, others = (
        [list(_iter_argument_groups(example, frames, labels, nouns=is_noun)) for example in examples]
        for is_noun in (True, False)
    )
    ensembles = {
        "predicate": _create_ensemble(senses, _MIN_PREDICATE_FEATURE_COUNT, 1, encoder, 2),
        "role": _create_ensemble(nouns, _MIN_ROLE_FEATURE_COUNT, _ROLE_NETWORK_COUNT, encoder, len(labels)),
    }
    tasks = [
        _Task(name, weight, _encode_groups(groups, ensembles[name].features))
        for name, weight, groups in (
            ("predicate", _AUXILIARY_WEIGHT, senses),
            ("role", 1.0, nouns),
            ("role", _AUXILIARY_WEIGHT, others),
        )
    ]

    def compute_loss(batch: Sequence[int], vectors: Tensor) -> Tensor:
        standardized = (vectors - centre) / spread
        starts = list(accumulate((len(sentences[index]) for index in batch), initial=0))
        losses = [
            _compute_task_loss(task, ensembles[task.ensemble], batch, starts, standardized) for task in tasks
        ]
        return torch.stack(losses).sum() / len(batch)

    def create_epochs(epoch_count: int, batch_size: int) -> list[list[Sequence[int]]]:
        indices = [index for index in range(len(examples)) if any(task.groups[index] for task in tasks)]
        return [
            list(create_batches(indices, batch_size, lambda index: len(sentences[index]), random))
            for _ in range(epoch_count)
        ]

    networks = nn.ModuleList(network for ensemble in ensembles.values() for network in ensemble.networks)
    trainer.run_epochs(
        create_epochs(_FROZEN_EPOCH_COUNT, _FROZEN_BATCH_SIZE),
        lambda batch: compute_loss(batch, torch.cat([frozen[index] for index in batch])),
        _FROZEN_LEARNING_RATE,
        networks.parameters(),
    )
    trainer.run_epochs(
        create_epochs(_TUNING_EPOCH_COUNT, _TUNING_BATCH_SIZE),
        lambda batch: compute_loss(batch, _encode_words(encoder, [sentences[index] for index in batch])),
        _ENCODER_LEARNING_RATE,
        networks.parameters(),
        _HEAD_LEARNING_RATE,
    )
    networks.eval().cpu()
    return NetworkLabeller(
        frames, labels, centre.cpu().numpy(), spread.cpu().numpy(), ensembles, trainer.export_adapter()
    )


def _encode_words(encoder: TorchEncoder, sentences: Sequence[Sequence[str]]) -> Tensor:
    """Return the vectors [all words, width] of the concatenated sentences."""
    vectors = encoder.encode(sentences)
    lengths = torch.tensor(list(map(len, sentences)))
    return vectors[torch.arange(vectors.shape[1]) < lengths[:, None]]


def _compute_task_loss(
    task: _Task, ensemble: Ensemble, batch: Sequence[int], starts: Sequence[int], vectors: Tensor
) -> Tensor:
    rows = [(start, *row) for index, start in zip(batch, starts, strict=False) for row in task.groups[index]]
    if not rows:
        return vectors.new_zeros(())
    groups = concatenate_groups([group.offset_words(start) for start, group, _ in rows])
    targets = torch.tensor([target for _, _, row in rows for target in row], device=vectors.device)
    losses = [
        cross_entropy(network(groups, vectors), targets, reduction="sum") for network in ensemble.networks
    ]
    return task.weight * torch.stack(losses).mean()


def _create_ensemble(
    groups: Sequence[Sequence[LabelledGroup]], min_count: int, size: int, encoder: TorchEncoder, outputs: int
) -> Ensemble:
    rows = (row for sentence in groups for group, _ in sentence for row in group.features)
    features = select_frequent_features(rows, min_count)
    return Ensemble(
        features, [Network(len(features), encoder.width, outputs).to(encoder.device) for _ in range(size)]
    )


def _encode_groups(
    groups: Sequence[Sequence[LabelledGroup]], features: Sequence[str]
) -> list[list[tuple[EncodedGroup, list[int]]]]:
    columns = {feature: column for column, feature in enumerate(features)}
    return [[(encode_group(group, columns), targets) for group, targets in sentence] for sentence in groups]


def _iter_sense_groups(example: Example, frames: Frames) -> Iterator[LabelledGroup]:
    for options, targets in iter_sense_examples([example], frames):
        yield build_sense_group(example.tree, options, frames), targets


def _iter_argument_groups(
    example: Example, frames: Frames, labels: Sequence[str], *, nouns: bool
) -> Iterator[LabelledGroup]:
    """Yield the labelled candidates of nouns, or of verbs and adjectives, which share their rolesets."""
    tree = example.tree
    for token, (sense, arguments) in (example.nouns if nouns else example.others).items():
        if not nouns and tree.lemmas[token] in ("be", "have", "do"):
            continue
        if words := [
            word for word in find_candidate_arguments(tree, token) if nouns or tree.heads[word] == token
        ]:
            roles = [arguments.get(word) for word in words]
            targets = [labels.index(role) if role in labels else 0 for role in roles]
            yield build_argument_group(tree, Predicate(0, token, sense), words, frames), targets
