"""Maximum-likelihood fitting of a log-linear ranker."""

import numpy as np
from numpy.typing import NDArray

from j2n.models.archive import Floats
from j2n.semantics.vectors import compute_softmax

_L2_PENALTY = 1e-5


def fit_weights(
    features: Floats, is_gold: NDArray[np.bool_], is_candidate: NDArray[np.bool_] | bool = True
) -> Floats:
    """Maximise the probability of the gold candidates. `features` is [queries, candidates, features]."""
    from scipy.optimize import minimize

    flat = features.reshape(-1, features.shape[-1]).astype(np.float64)

    def compute_loss(weights: Floats) -> tuple[float, Floats]:
        probabilities = compute_softmax(
            np.where(is_candidate, (flat @ weights).reshape(is_gold.shape), -np.inf)
        )
        gold_probability = (probabilities * is_gold).sum(axis=1, keepdims=True) + 1e-300
        gradient = (probabilities - probabilities * is_gold / gold_probability).ravel() @ flat / len(is_gold)
        return float(
            -np.log(gold_probability).mean() + _L2_PENALTY * weights @ weights
        ), gradient + 2 * _L2_PENALTY * weights

    return np.asarray(minimize(compute_loss, np.zeros(flat.shape[1]), jac=True, method="BFGS").x)
