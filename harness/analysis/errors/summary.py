"""Total each arm's errors by class, and break them down by mention type, distance and genre."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from conll2011.metrics import get_component_metrics, score, sum_counts
from harness.analysis.breakdowns import GENRE, UNLABELLED
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.analysis.errors.classes import DISTANCE_BINS, ErrorClass
from harness.analysis.errors.documents import DocumentErrors, find_errors
from harness.scoring.counting import DocumentCounts
from harness.scoring.mention_types import MentionType
from harness.scoring.options import PRIMARY_METRIC

MENTION_TYPE, DISTANCE = "mention_type", "distance"

_LabelCounts = Counter[tuple[str, str, ErrorClass]]
"""Error counts by facet, label and class."""


class ClassSummary(NamedTuple):
    """One class in one arm. The first arm has no baseline and no deltas."""

    arm: str
    error_class: ErrorClass
    errors: int
    f1_gain: float
    """Points of CoNLL F1 that correcting this class alone would gain."""
    baseline: str | None = None
    delta_errors: int | None = None
    delta_f1_gain: float | None = None


class ErrorBreakdown(NamedTuple):
    arm: str
    facet: str
    label: str
    error_class: ErrorClass
    errors: int
    delta_errors: int | None


@cache_analysis
def summarize_errors(comparison: AnalyzedComparison) -> dict[str, list[ClassSummary]]:
    """Return the seven classes of each arm, by descending gain."""
    totals = {name: _sum_classes(name, documents) for name, documents in find_errors(comparison).items()}
    summaries = {}
    for arm in comparison.arms:
        rows = totals[arm.name]
        if arm is not comparison.baseline:
            rows = [
                row._replace(
                    baseline=old.arm,
                    delta_errors=row.errors - old.errors,
                    delta_f1_gain=row.f1_gain - old.f1_gain,
                )
                for row, old in zip(rows, totals[comparison.get_baseline(arm).name], strict=True)
            ]
        summaries[arm.name] = sorted(rows, key=lambda row: (-row.f1_gain, -row.errors))
    return summaries


def _sum_classes(arm_name: str, documents: Sequence[DocumentErrors]) -> list[ClassSummary]:
    f1 = _compute_f1([document.metric_counts for document in documents])
    return [
        ClassSummary(
            arm_name,
            error_class,
            errors=sum(document.class_counts[error_class] for document in documents),
            f1_gain=_compute_f1([document.corrected_counts[error_class] for document in documents]) - f1,
        )
        for error_class in ErrorClass
    ]


def _compute_f1(documents: Sequence[DocumentCounts]) -> float:
    metrics = get_component_metrics([PRIMARY_METRIC])
    totals = {metric: sum_counts(counts[metric] for counts in documents) for metric in metrics}
    return 100 * score(PRIMARY_METRIC, totals)


@cache_analysis
def compute_error_breakdowns(comparison: AnalyzedComparison) -> list[ErrorBreakdown]:
    """Return a row for each arm, class, and label under which any arm has an error."""
    genres = [document.genre or UNLABELLED for document in comparison.key]
    count_labels = cache(_count_labels)
    counts: dict[str, _LabelCounts] = {}
    for name, documents in find_errors(comparison).items():
        counts[name] = Counter()
        for document, genre in zip(documents, genres, strict=True):
            counts[name].update(count_labels(document, genre))

    labels = _order_labels({key[:2] for arm_counts in counts.values() for key in arm_counts}, genres)
    rows = []
    for arm in comparison.arms:
        new_counts, old_counts = counts[arm.name], counts[comparison.get_baseline(arm).name]
        for facet, label in labels:
            for error_class in ErrorClass:
                key = (facet, label, error_class)
                delta = None if arm is comparison.baseline else new_counts[key] - old_counts[key]
                rows.append(ErrorBreakdown(arm.name, *key, new_counts[key], delta))
    return rows


def _count_labels(document: DocumentErrors, genre: str) -> _LabelCounts:
    counts: _LabelCounts = Counter()
    for error in document.errors:
        counts[MENTION_TYPE, str(error.mention_type or UNLABELLED), error.error_class] += 1
        counts[DISTANCE, error.distance_bin, error.error_class] += 1
        counts[GENRE, genre, error.error_class] += 1
    return counts


def _order_labels(used_labels: set[tuple[str, str]], genres: Iterable[str]) -> list[tuple[str, str]]:
    """Return `used_labels` in display order, without the facets that label nothing."""
    labels_by_facet = {
        MENTION_TYPE: [*map(str, MentionType), UNLABELLED],
        DISTANCE: list(DISTANCE_BINS),
        GENRE: sorted(set(genres), key=lambda genre: (genre == UNLABELLED, genre)),
    }
    used_facets = {facet for facet, label in used_labels if label != UNLABELLED}
    return [
        (facet, label)
        for facet, labels in labels_by_facet.items()
        for label in labels
        if facet in used_facets and (facet, label) in used_labels
    ]
