"""Train the model that classifies a nominal adjective as people, an abstraction or an elided noun."""

from collections.abc import Sequence
from random import Random
from typing import Any

from conll2011.document import Document
from j2n.corpora.training_text import Example, read_written_examples
from j2n.grammar.words import NormalizedWords
from j2n.reading import extract_reading_features
from j2n.training.examples import create_grafts, label_documents, swap_adjectives
from j2n.training.regression import fit_logistic_regression

_SWAP_COUNT = 8
_GRAFT_COUNT = 300
_NATURAL_WEIGHT = 6.0
_INVERSE_REGULARIZATION = 0.15


def train_reading_model(
    documents: Sequence[Document], natural: Sequence[Example], seed: int
) -> dict[str, Any]:
    """Return the fields of `model.json`."""
    random = Random(seed)
    written = read_written_examples()
    examples = [*written, *written, *create_grafts(label_documents(documents), _GRAFT_COUNT, random)]
    examples += [swap_adjectives(example, random) for example in written for _ in range(_SWAP_COUNT)]
    weighted = [(example, 1.0) for example in examples] + [(example, _NATURAL_WEIGHT) for example in natural]
    rows, labels, sample_weights = [], [], []
    for (sentence, nominal, *_), sample_weight in weighted:
        words = NormalizedWords(sentence.words)
        for token, reading in nominal.items():
            if reading is not None:
                rows.append(extract_reading_features(words, token))
                labels.append(reading)
                sample_weights.append(sample_weight)
    weights = fit_logistic_regression(
        rows, labels, sample_weights, inverse_regularization=_INVERSE_REGULARIZATION
    )
    return {"weights": weights}
