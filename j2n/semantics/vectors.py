"""Arithmetic on rows of vectors."""

import numpy as np

from j2n.models.archive import Floats


def normalize_rows(rows: Floats) -> Floats:
    """Scale each row to unit length. A zero row is unchanged."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9))


def compute_softmax(scores: Floats) -> Floats:
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(axis=-1, keepdims=True))
