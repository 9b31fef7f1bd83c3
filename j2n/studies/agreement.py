"""Fleiss' kappa of annotators' labels: overall, for each class and pair, and after merging classes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from conll2011.errors import UserError
from conll2011.significance import paired as significance
from conll2011.significance.inference import MIN_CHANGED_FOR_INTERVAL
from conll2011.significance.resampling import Array
from j2n.studies.label_table import LabelTable, normalize_label
from j2n.studies.tables import Row, StudyReport, Table

_MERGE_SEPARATOR = "+"


def run_agreement_study(labels: LabelTable, merges: Sequence[str], seed: int) -> StudyReport:
    rows = list(iter_kappa_rows("as labelled", labels, seed))
    if merges:
        rows += iter_kappa_rows("merged", merge_classes(labels, merges), seed)
    names = ", ".join(labels.annotators)
    notes = [
        f"{len(labels.items):,} items and {len(labels.annotators)} annotators: {names}.",
        f"Intervals are 95% bootstraps over items (seed {seed}), and need {MIN_CHANGED_FOR_INTERVAL}.",
        "Kappa is undefined, and left empty, where all labels are the same.",
    ]
    title = "Agreement between annotators (Fleiss' kappa)"
    return StudyReport([Table("agreement", title, rows, notes, private=True)])


def merge_classes(labels: LabelTable, merges: Sequence[str]) -> LabelTable:
    classes = {label for item in labels.items for label in item}
    names: dict[str, str] = {}
    for merge in merges:
        parts = [normalize_label(part) for part in merge.split(_MERGE_SEPARATOR)]
        if len(set(parts)) < 2 or not classes.issuperset(parts) or not names.keys().isdisjoint(parts):
            raise UserError(
                f"--merge {merge}: join two or more of {', '.join(sorted(classes))} with {_MERGE_SEPARATOR}, "
                "and put each in one merge only"
            )
        names |= dict.fromkeys(parts, _MERGE_SEPARATOR.join(parts))
    return labels._replace(items=[[names.get(label, label) for label in item] for item in labels.items])


def iter_kappa_rows(scheme: str, labels: LabelTable, seed: int) -> Iterator[Row]:
    items = labels.items
    subsets: dict[str, Sequence[Sequence[object]]] = {"all": items}
    for name in sorted({label for item in items for label in item}):
        subsets[f"class {name}"] = [[label == name for label in item] for item in items]
    if len(labels.annotators) > 2:
        for (first_index, first), (second_index, second) in combinations(enumerate(labels.annotators), 2):
            subsets[f"annotators {first} and {second}"] = [
                (item[first_index], item[second_index]) for item in items
            ]
    for subset, ratings in subsets.items():
        counts = count_agreements(ratings)
        is_defined = counts.shape[1] > 3
        has_interval = is_defined and len(items) >= MIN_CHANGED_FOR_INTERVAL
        low, high = (
            significance.interval(counts, compute_fleiss_kappa, seed=seed) if has_interval else (None, None)
        )
        kappa = float(compute_fleiss_kappa(counts.sum(axis=0))) if is_defined else None
        yield {"classes": scheme, "of": subset, "kappa": kappa, "kappa_low": low, "kappa_high": high}


def count_agreements(items: Sequence[Sequence[object]]) -> Array:
    """Return, for each item, the agreeing annotator pairs, all pairs, and the votes per class."""
    label_counts = list(map(Counter, items))
    classes = list(dict.fromkeys(label for counts in label_counts for label in counts))
    votes = np.array([[counts[label] for label in classes] for counts in label_counts], np.float64)
    annotators = votes.sum(axis=1)
    return np.column_stack([(votes * (votes - 1)).sum(axis=1), annotators * (annotators - 1), votes])


def compute_fleiss_kappa(summed: Array) -> Array:
    """Compute kappa from summed `count_agreements` rows. A resample with one class gives 0."""
    votes = summed[..., 2:]
    chance = (votes**2).sum(axis=-1) / votes.sum(axis=-1) ** 2
    return np.asarray((summed[..., 0] / summed[..., 1] - chance) / np.maximum(1 - chance, 1e-12))
