"""The report's labeller: one linear SVM filters out non-arguments, and one labels the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from j2n.models import archive
from j2n.models.archive import Floats
from j2n.semantics.roles.features import (
    extract_predicate_features,
    extract_report_features,
)
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Predicate
from j2n.semantics.roles.syntax import Tree

FILTER_MARGIN = -0.7
"""The filter drops only candidates whose decision value is at most this."""


class LinearModel:
    def __init__(self, features: Sequence[str], weights: Floats) -> None:
        """Store `weights`, of shape [outputs, features + 1] with the intercept last."""
        self.features, self.weights = features, weights
        self._columns = {feature: column for column, feature in enumerate(features)}

    def __call__(self, features: Iterable[str]) -> Floats:
        columns = [self._columns[feature] for feature in features if feature in self._columns]
        return np.asarray(self.weights[:, [*columns, -1]].sum(axis=1))


@dataclass(frozen=True)
class SvmLabeller:
    frames: Frames
    labels: Sequence[str]
    lexical_type: bool
    passes: Mapping[str, LinearModel]
    """`predicate` finds predicates and their senses; `filter` and `role` are the passes over arguments."""

    @classmethod
    def load(cls, directory: Path | None = None) -> "SvmLabeller":
        with archive.open_archive(directory, "roles") as contents:
            return cls.from_archive_contents(contents)

    @classmethod
    def from_archive_contents(cls, contents: Mapping[str, Any]) -> "SvmLabeller":
        passes = {
            name: LinearModel(features, contents[f"svm.{name}"]) for name, features in contents["svm"].items()
        }
        return cls(Frames.from_json(contents), contents["labels"], True, passes)

    def to_archive_contents(self) -> dict[str, Any]:
        weights = {f"svm.{name}": linear.weights for name, linear in self.passes.items()}
        return {"svm": {name: linear.features for name, linear in self.passes.items()}, **weights}

    def create_scorer(self, trees: Sequence[Tree]) -> "_Scorer":
        return _Scorer(self, trees)


def extract_candidate_features(
    tree: Tree, predicate: Predicate, tokens: Sequence[int], frames: Frames, *, lexical_type: bool
) -> list[list[str]]:
    """Return the features of each candidate argument."""
    noun_type = (
        frames.get_lexical_type(tree.lemmas[predicate.token], predicate.sense) if lexical_type else None
    )
    return [extract_report_features(tree, predicate.token, token, noun_type) for token in tokens]


class _Scorer(NamedTuple):
    model: SvmLabeller
    trees: Sequence[Tree]

    def score_senses(self, options: Sequence[Sequence[Predicate]]) -> list[Floats]:
        return [np.concatenate([self._score_sense(option) for option in senses]) for senses in options]

    def score_arguments(
        self, predicates: Sequence[Predicate], candidates: Sequence[list[int]]
    ) -> list[Floats]:
        return [self._score_candidates(*row) for row in zip(predicates, candidates, strict=True)]

    def _score_sense(self, option: Predicate) -> Floats:
        features = extract_predicate_features(
            self.trees[option.sentence], option.token, option.sense, self.model.frames
        )
        return self.model.passes["predicate"](features)

    def _score_candidates(self, predicate: Predicate, tokens: Sequence[int]) -> Floats:
        model = self.model
        feature_rows = extract_candidate_features(
            self.trees[predicate.sentence], predicate, tokens, model.frames, lexical_type=model.lexical_type
        )
        scores = np.zeros((len(feature_rows), len(model.labels)))
        for row, features in zip(scores, feature_rows, strict=True):
            if model.passes["filter"](features)[0] > FILTER_MARGIN:
                row[:] = model.passes["role"](features)
            else:
                row[0] = 1
        return scores
