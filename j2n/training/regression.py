"""Fit logistic regression to named features."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

Label = TypeVar("Label", bound=Hashable)

_MIN_WEIGHT = 0.01


def fit_logistic_regression(
    rows: Sequence[Sequence[str]],
    labels: Sequence[Label],
    sample_weights: Sequence[float] | None = None,
    *,
    inverse_regularization: float,
) -> dict[Label, dict[str, float]]:
    """Return the weights of each label, or only of True if the labels are booleans.

    `inverse_regularization` is scikit-learn's C. Each row must include its own bias feature.
    """
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(dict.fromkeys(row, 1) for row in rows)
    model = LogisticRegression(C=inverse_regularization, fit_intercept=False, max_iter=1000, tol=1e-6)
    model.fit(matrix, labels, sample_weight=sample_weights)
    fitted_labels = model.classes_.tolist()[-len(model.coef_) :]
    return {
        label: {
            feature: round(weight, 3)
            for feature, weight in zip(vectorizer.feature_names_, row.tolist(), strict=True)
            if abs(weight) >= _MIN_WEIGHT
        }
        for label, row in zip(fitted_labels, model.coef_, strict=True)
    }


def fit_calibration(log_odds: Sequence[float], labels: Sequence[bool]) -> tuple[float, float]:
    """Return the slope and intercept that turn held-out `log_odds` into calibrated ones (Platt scaling)."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit([[value] for value in log_odds], labels)
    return float(model.coef_[0, 0]), float(model.intercept_[0])
