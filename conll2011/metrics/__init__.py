"""Coreference metrics, as counts that add over documents and equal those of the official scorers.

`align_mentions` and `count_alignment` reduce a pair of documents to counts, and `score` turns summed counts
into precision, recall and F1. `score` has no branch on a value, so it accepts NumPy arrays of counts too.
"""

from collections.abc import Callable, Iterable, Mapping

from conll2011.document import Clustering
from conll2011.errors import UserError
from conll2011.metrics import bcub, blanc, ceaf, lea, mention_detection, mor, muc, zero
from conll2011.metrics.alignment import (
    Alignment,
    Match,
    ZeroMatch,
    align_mentions,
    remove_singletons,
    uses_corefud_rules,
)
from conll2011.metrics.counts import Counts, divide_or_zero, sum_counts
from conll2011.metrics.overlap import Overlap, build_overlap

__all__ = [
    "AVERAGES",
    "COREFUD_METRICS",
    "METRICS",
    "REFERENCE_METRICS",
    "Alignment",
    "Counts",
    "Match",
    "ZeroMatch",
    "align_mentions",
    "count",
    "count_alignment",
    "divide_or_zero",
    "get_component_metrics",
    "get_metric_variant",
    "remove_singletons",
    "score",
    "sum_counts",
    "uses_corefud_rules",
]

_REGISTRY: dict[str, Callable[[Overlap], Counts] | tuple[str, ...]] = {
    "mentions": mention_detection.count_mentions,
    "muc": muc.count_muc,
    "bcub": bcub.count_bcub,
    "ceafm": ceaf.count_ceafm,
    "ceafe": ceaf.count_ceafe,
    "blanc_coref": blanc.count_coref_links,
    "blanc_noncoref": blanc.count_noncoref_links,
    "blanc": ("blanc_coref", "blanc_noncoref"),
    "lea": lea.count_lea,
    "mor": mor.count_mor,
    "zero": zero.count_zero,
    "conll": ("muc", "bcub", "ceafe"),
}
"""Each metric's counting function, or the metrics whose scores it averages, in display order."""

METRICS = tuple(_REGISTRY)
AVERAGES = {name: entry for name, entry in _REGISTRY.items() if isinstance(entry, tuple)}
COREFUD_METRICS = ("mor", "zero")
"""The metrics that only the CorefUD scorer defines."""
REFERENCE_METRICS = tuple(name for name in METRICS if name not in COREFUD_METRICS)

_COUNTERS = {name: entry for name, entry in _REGISTRY.items() if not isinstance(entry, tuple)}
_COREFUD_BLANC = "blanc_corefud"


def get_metric_variant(metric: str, corefud_rules: bool) -> str:
    """Return the name under which `score` and the significance tests compute `metric` by a scorer's rules."""
    return _COREFUD_BLANC if corefud_rules and metric == "blanc" else metric


def get_component_metrics(metrics: Iterable[str]) -> tuple[str, ...]:
    """Return the metrics whose counts are needed to score `metrics`."""
    components: dict[str, None] = {}
    for metric in metrics:
        name = "blanc" if metric == _COREFUD_BLANC else metric
        if name not in _REGISTRY:
            raise UserError(f"there is no metric {metric!r}; choose from {', '.join(METRICS)}")
        components |= dict.fromkeys(AVERAGES.get(name, (name,)))
    return tuple(components)


def count(
    key: Clustering, response: Clustering, metrics: Iterable[str] = REFERENCE_METRICS
) -> dict[str, Counts]:
    """Return one document's counts by metric, with exact matching and the reference scorer's rules."""
    return count_alignment(Alignment(key, response), metrics)


def count_alignment(alignment: Alignment, metrics: Iterable[str] = METRICS) -> dict[str, Counts]:
    """Return one document's counts by metric. `blanc` and `conll` give the counts of their components."""
    table = build_overlap(alignment)
    return {name: _COUNTERS[name](table) for name in get_component_metrics(metrics)}


def score(metric: str, counts: Mapping[str, Counts], measure: str = "f1") -> float:
    """Return the `precision`, `recall` or `f1` of `metric` in [0, 1], given the counts of its components."""
    components = [counts[name] for name in get_component_metrics([metric])]
    weights = [_weigh_component(metric, component) for component in components]
    scores = [getattr(component, measure) for component in components]
    return divide_or_zero(sum(w * value for w, value in zip(weights, scores, strict=True)), sum(weights))


def _weigh_component(metric: str, counts: Counts) -> float:
    # BLANC omits a link type that the key lacks; in the CorefUD scorer, only if the response lacks it too.
    if metric == "blanc":
        return counts.recall_den > 0
    if metric == _COREFUD_BLANC:
        return counts.recall_den + counts.precision_den > 0
    return 1
