"""Training of the two-pass SVM role labeller."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from conll2011.errors import UserError
from j2n.semantics.roles import svm
from j2n.semantics.roles.features import (
    extract_predicate_features,
    find_candidate_arguments,
)
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import NO_ROLE, Predicate
from j2n.semantics.roles.svm import LinearModel, SvmLabeller
from j2n.training.semantics.propbank import Example
from j2n.training.semantics.role_examples import iter_sense_examples, select_frequent_features

_MIN_LABEL_COUNT = 10
_MIN_FEATURE_COUNT = 2
_SVM_COST = 0.1


def fit_svm(examples: Sequence[Example], frames: Frames, seed: int, *, lexical_type: bool) -> SvmLabeller:
    rows: list[list[str]] = []
    roles: list[str] = []
    for index, (_, tree, propositions, _) in enumerate(examples):
        for token, (sense, arguments) in propositions.items():
            words = find_candidate_arguments(tree, token)
            rows += svm.extract_candidate_features(
                tree, Predicate(index, token, sense), words, frames, lexical_type=lexical_type
            )
            roles += (arguments.get(word, NO_ROLE) for word in words)
    labels = sorted(role for role, count in Counter(roles).items() if count >= _MIN_LABEL_COUNT)
    if len(labels) < 3:
        raise UserError(
            f"the training split needs at least 2 roles with {_MIN_LABEL_COUNT} noun arguments each"
        )
    targets = [labels.index(role) if role in labels else 0 for role in roles]

    filter_model = _fit_linear_svm(rows, [int(target > 0) for target in targets], seed)
    # Train on all candidates: on its training data the filter passes too few false positives.
    role_model = _fit_linear_svm(rows, targets, seed)

    senses = [
        pair
        for options, is_gold in iter_sense_examples(examples, frames)
        for pair in zip(options, is_gold, strict=True)
    ]
    features = [
        extract_predicate_features(examples[index].tree, token, sense, frames)
        for (index, token, sense), _ in senses
    ]
    predicate = _fit_linear_svm(features, [is_gold for _, is_gold in senses], seed)
    return SvmLabeller(
        frames, labels, lexical_type, {"predicate": predicate, "filter": filter_model, "role": role_model}
    )


def _fit_linear_svm(rows: Sequence[Sequence[str]], targets: Sequence[int], seed: int) -> LinearModel:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.svm import LinearSVC

    features = select_frequent_features(rows, _MIN_FEATURE_COUNT)
    matrix = CountVectorizer(analyzer=list, vocabulary=features, dtype=np.float64).transform(rows)
    classifier = LinearSVC(C=_SVM_COST, random_state=seed).fit(matrix, targets)
    return LinearModel(features, np.column_stack([classifier.coef_, classifier.intercept_]))
