"""Classify adjectives as relational or property, with WordNet's classes as gold labels."""

from collections.abc import Sequence

import numpy as np

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.significance import paired as significance
from conll2011.significance.resampling import Array
from j2n.corpora.wordnet import WordNet
from j2n.semantics.encoder_names import MINILM
from j2n.studies.measures import Measure, build_prf_measures
from j2n.studies.semantics import score_table
from j2n.studies.tables import StudyReport
from j2n.training.semantics.classes import THRESHOLD, AdjectiveDataset, Rows

_MIN_OCCURRENCES = 5
_FOLD_COUNT = 5
_RELATIONAL_SUFFIXES = ("al", "ic", "ary", "ar", "an")


def run_classes_study(wordnet: WordNet, documents: Sequence[Document], seed: int) -> StudyReport:
    dataset = AdjectiveDataset(wordnet, documents)
    test_rows = np.flatnonzero([dataset.counts[word]["any"] >= _MIN_OCCURRENCES for word in dataset.listed])
    gold = dataset.relational[test_rows]
    if min(gold.sum(), (~gold).sum()) < _FOLD_COUNT:
        raise UserError(f"the corpus has fewer than {_FOLD_COUNT} frequent adjectives of one class")

    counts = {
        arm: np.column_stack([predicted & gold, gold, predicted & gold, predicted, np.ones(len(gold))])
        for arm, predicted in predict_folds(dataset, test_rows, seed).items()
    }
    scores = build_prf_measures("relational {}", {arm: table[:, :4] for arm, table in counts.items()})
    return score_table.build_report(
        "classes",
        "Relational against property adjectives",
        [*scores, Measure("Cohen's kappa", counts, compute_cohens_kappa)],
        f"{len(gold):,} adjectives, {gold.sum()} of them relational, that occur {_MIN_OCCURRENCES} times "
        f"or more and have one class in WordNet; {_FOLD_COUNT}-fold cross-validation.",
        unit="adjectives",
        seed=seed,
    )


def predict_folds(dataset: AdjectiveDataset, test_rows: Rows, seed: int) -> dict[str, np.ndarray]:
    """Return each arm's cross-validated prediction (True for relational) for `test_rows`."""
    from scipy.sparse import hstack
    from sklearn.model_selection import StratifiedKFold

    from j2n.semantics.encoders import encode_phrases

    words = [dataset.words[row] for row in test_rows]
    vectors = encode_phrases(words, MINILM)
    minilm = np.zeros((len(dataset.words), vectors.shape[1]))
    minilm[test_rows] = vectors
    with_affixes = hstack([dataset.patterns, dataset.affixes], "csr")
    regressions = {
        "corpus patterns (Hartung and Frank)": dataset.patterns,
        "patterns + affixes": with_affixes,
        "patterns + affixes + MiniLM": hstack([with_affixes, 4 * minilm], "csr"),
    }
    predictions = {"suffix rule": np.array([word.endswith(_RELATIONAL_SUFFIXES) for word in words])}
    for train_indexes, test_indexes in StratifiedKFold(_FOLD_COUNT, shuffle=True, random_state=seed).split(
        test_rows, dataset.relational[test_rows]
    ):
        train, test = test_rows[train_indexes], test_rows[test_indexes]
        probabilities = {
            arm: dataset.predict_with_regression(features, train, test)
            for arm, features in regressions.items()
        }
        probabilities["ours, trained on these adjectives"] = dataset.predict_with_ensemble(train, test, seed)
        probabilities["ours"] = dataset.predict_with_ensemble(
            np.setdiff1d(np.arange(len(dataset.listed)), test), test, seed
        )
        for arm, predicted in probabilities.items():
            predictions.setdefault(arm, np.zeros(len(test_rows), bool))[test_indexes] = predicted > THRESHOLD
    return predictions


def compute_cohens_kappa(summed: Array) -> Array:
    """Compute kappa from the four F1 counts followed by the item count."""
    true_positives, gold, _, predicted = significance.unstack_counts(summed[..., :4])
    total = summed[..., 4]
    chance = gold * predicted / total
    return np.asarray((true_positives - chance) / ((gold + predicted) / 2 - chance))
