"""Logistic regression at inference time: a table of weights by feature name, with no library to import."""

import math
from collections.abc import Iterable, Mapping


def compute_sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


class Weights:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = {feature: float(weight) for feature, weight in weights.items()}

    def compute_log_odds(self, features: Iterable[str]) -> float:
        get_weight = self._weights.get
        return sum([get_weight(feature, 0.0) for feature in features])

    def compute_probability(self, features: Iterable[str]) -> float:
        return compute_sigmoid(self.compute_log_odds(features))
