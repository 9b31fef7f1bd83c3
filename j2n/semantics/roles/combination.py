"""The default role labeller: the networks, whose argument scores are added to the SVMs'. Imports torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from j2n.models.archive import Floats, open_archive
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Predicate, Scorer
from j2n.semantics.roles.network import NetworkLabeller
from j2n.semantics.roles.svm import SvmLabeller
from j2n.semantics.roles.syntax import Tree

_SVM_WEIGHT = 0.5
"""Chosen on EWT's development split. The SVMs know rare words and paths, which the networks omit."""


@dataclass(frozen=True)
class CombinedLabeller:
    networks: NetworkLabeller
    svm: SvmLabeller

    @classmethod
    def load(cls, directory: Path | None = None) -> "CombinedLabeller":
        with open_archive(directory, "roles") as contents:
            svm = SvmLabeller.from_archive_contents(contents)
            return cls(NetworkLabeller.from_archive_contents(contents, svm.frames), svm)

    @property
    def labels(self) -> Sequence[str]:
        return self.networks.labels

    @property
    def frames(self) -> Frames:
        return self.networks.frames

    def create_scorer(self, trees: Sequence[Tree]) -> Scorer:
        return _Scorer(self.networks.create_scorer(trees), self.svm.create_scorer(trees))


class _Scorer(NamedTuple):
    networks: Scorer
    svm: Scorer

    def score_senses(self, options: Sequence[Sequence[Predicate]]) -> Sequence[Floats]:
        return self.networks.score_senses(options)

    def score_arguments(
        self, predicates: Sequence[Predicate], candidates: Sequence[list[int]]
    ) -> list[Floats]:
        network_scores, svm_scores = (scorer.score_arguments(predicates, candidates) for scorer in self)
        return [
            first + _SVM_WEIGHT * second for first, second in zip(network_scores, svm_scores, strict=True)
        ]
