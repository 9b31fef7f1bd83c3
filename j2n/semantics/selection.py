"""Selection among near-synonymous adjectives for a noun: "tall man", but "high status"."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

import numpy as np

from j2n.models import archive
from j2n.models.archive import Floats
from j2n.semantics.morphology import lemmatize
from j2n.semantics.vectors import compute_softmax

_SMOOTHING = 0.5
_FINAL_ARTICLE_PATTERN = re.compile(r"(?i)\ban?\s*$")


class Query(NamedTuple):
    adjectives: Sequence[str]
    noun: str
    """In lower case, singular or plural. It may be empty where there is a gap."""
    gap: tuple[str, str] | None = None
    """The text before and after the adjective."""


class Evidence(NamedTuple):
    """Corpus statistics of one adjective for a query."""

    with_noun: int
    with_cluster: int
    with_any_noun: int
    pmi: float | None
    """In bits, between the noun's cluster and this adjective, among the adjectives in question."""
    chi_square: float | None
    """The chi-square statistic of the same contingency table; significant at 5% above 3.84."""


@dataclass(frozen=True)
class Selector:
    pairs: Mapping[str, Mapping[str, int]]
    """The count of each (adjective, noun lemma) bigram."""
    clusters: Mapping[str, int]
    """The cluster of each noun lemma, in descending order of frequency."""
    noun_rows: Mapping[str, int]
    adjective_rows: Mapping[str, int]
    noun_vectors: Floats
    adjective_vectors: Floats
    """Their products with `noun_vectors` approximate RoBERTa's logits for a gap before the noun."""
    noun_weights: Floats
    sentence_weights: Floats
    synonyms: Mapping[str, Sequence[str]]
    """The near-synonyms of each common adjective, the closest first."""
    text_pairs: Mapping[str, Mapping[str, int]]
    """Like `pairs`, for further text that has no tags."""

    @classmethod
    def load(cls, directory: Path | None = None) -> "Selector":
        with archive.open_archive(directory, "selection") as contents:
            values = {"synonyms": {}, "text_pairs": {}, **contents}
            return cls(*(values[field.name] for field in fields(cls)))

    def has_noun(self, noun: str) -> bool:
        return self._get_noun_row(noun) is not None or self.get_cluster(noun) is not None

    def get_cluster(self, noun: str) -> int | None:
        return self.clusters.get(lemmatize(noun, "NOUN"))

    def collect_evidence(self, query: Query) -> list[Evidence]:
        noun, cluster = lemmatize(query.noun, "NOUN"), self.get_cluster(query.noun)
        nouns = [self.pairs.get(adjective, {}) for adjective in query.adjectives]
        totals = [sum(counts.values()) for counts in nouns]
        cluster_counts = [0 if cluster is None else self._sum_by_cluster(counts)[cluster] for counts in nouns]
        return [
            Evidence(
                counts.get(noun, 0),
                joint_count,
                total,
                *compute_association(joint_count, total, sum(cluster_counts), sum(totals)),
            )
            for counts, joint_count, total in zip(nouns, cluster_counts, totals, strict=True)
        ]

    def predict_probabilities(self, queries: Sequence[Query]) -> list[Floats]:
        """Apply the log-linear model to the counts and RoBERTa, which runs only if there is a gap."""
        return [
            compute_softmax(features @ (self.sentence_weights if query.gap else self.noun_weights))
            for query, features in zip(queries, self.extract_features(queries), strict=True)
        ]

    def extract_features(self, queries: Sequence[Query]) -> list[Floats]:
        """Return [adjectives, features] for each query. The last feature is RoBERTa's score."""
        gap_scores = iter(_score_gaps([query for query in queries if query.gap]))
        return [
            np.column_stack(
                [
                    _compute_log_counts(query, list(map(get_backoff_counts, self.collect_evidence(query)))),
                    _compute_log_counts(query, self._count_in_text(query)),
                    next(gap_scores) if query.gap else self._approximate_logits(query),
                ]
            )
            for query in queries
        ]

    def _count_in_text(self, query: Query) -> list[tuple[int, ...]]:
        """Return each adjective's counts with the noun and with any noun, or none if there was no text."""
        if not self.text_pairs:
            return [() for _ in query.adjectives]
        noun = lemmatize(query.noun, "NOUN")
        tables = (self.text_pairs.get(adjective, {}) for adjective in query.adjectives)
        return [(table.get(noun, 0), sum(table.values())) for table in tables]

    def _approximate_logits(self, query: Query) -> Floats:
        row = self._get_noun_row(query.noun)
        if row is None or not all(adjective in self.adjective_rows for adjective in query.adjectives):
            return np.zeros(len(query.adjectives))
        rows = [self.adjective_rows[adjective] for adjective in query.adjectives]
        return np.asarray(self.adjective_vectors[rows] @ self.noun_vectors[row])

    def _get_noun_row(self, noun: str) -> int | None:
        return self.noun_rows.get(noun, self.noun_rows.get(lemmatize(noun, "NOUN")))

    def _sum_by_cluster(self, counts: Mapping[str, int]) -> Counter[int | None]:
        totals: Counter[int | None] = Counter()
        for noun, count in counts.items():
            totals[self.clusters.get(noun)] += count
        return totals


def get_backoff_counts(evidence: Evidence) -> tuple[int, int, int]:
    """Return De Felice's sort key: pair count, then cluster count, then total count."""
    return evidence.with_noun, evidence.with_cluster, evidence.with_any_noun


def compute_association(
    joint_count: int, adjective_count: int, cluster_count: int, total: int
) -> tuple[float | None, float | None]:
    """Return PMI and chi-square of a 2x2 contingency table, from one cell and its margins."""
    margins = adjective_count * cluster_count * (total - adjective_count) * (total - cluster_count)
    return (
        math.log2(joint_count * total / (adjective_count * cluster_count)) if joint_count else None,
        total * (joint_count * total - adjective_count * cluster_count) ** 2 / margins if margins else None,
    )


def _compute_log_counts(query: Query, rows: Sequence[tuple[int, ...]]) -> Floats:
    """Each of `rows` has the counts of one adjective, of which the last is its total."""
    counts = np.array(rows, np.float64)
    # Zero counts would penalise an out-of-vocabulary adjective that RoBERTa can score.
    if query.gap and not counts[:, -1:].all():
        counts[:] = 0
    return np.log(counts + _SMOOTHING)


def _score_gaps(queries: Sequence[Query]) -> list[Floats]:
    if not queries:
        return []
    from j2n.semantics.encoders import Gap, load_masked_model

    gaps = []
    for adjectives, _, gap in queries:
        before, after = gap or ("", "")
        # "An ___ day" would decide between "whole" and "entire" by the spelling alone.
        if len({adjective[0] in "aeiou" for adjective in adjectives}) > 1:
            before = _FINAL_ARTICLE_PATTERN.sub("the", before)
        gaps.append(Gap(before, after))
    return load_masked_model().compute_log_probabilities(gaps, [query.adjectives for query in queries])
