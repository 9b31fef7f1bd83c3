"""The counts of several arms on one key, and the scores and tests that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from conll2011.document import Document
from conll2011.metrics import (
    Counts,
    get_component_metrics,
    get_metric_variant,
    score,
    sum_counts,
)
from conll2011.significance.inference import PairedTest
from harness.scoring.arms import Baselines, Responses, resolve_baselines
from harness.scoring.counting import DocumentCounts, count_documents, count_ideal_response
from harness.scoring.options import PRIMARY_METRIC, ScoringOptions, has_corefud_rules, resolve_options
from harness.scoring.targets import Targets
from harness.scoring.verdicts import BaseScoreboard, get_test_fields

if TYPE_CHECKING:
    from conll2011.significance.paired import Pair

MIN_DOCUMENT_LIMIT = 5.0
"""The bounds admit unobserved changes of at least this many CoNLL F1 points in a document of average size."""


class ScoreRow(NamedTuple):
    """One arm's score on one metric, from 0 to 100. The first arm has no interval and no p-value."""

    arm: str
    metric: str
    precision: float
    recall: float
    f1: float
    delta_f1: float = 0.0
    ci_low: float | None = None
    ci_high: float | None = None
    p_value: float | None = None
    p_adjusted: float | None = None
    """After Holm's correction over the arms; on the primary metric only."""
    documents_changed: int = 0
    """Source documents whose counts on this metric differ from the baseline's."""


class DocumentRow(NamedTuple):
    document: str
    arm: str
    metric: str
    recall_num: float
    recall_den: float
    precision_num: float
    precision_den: float


@dataclass(frozen=True)
class Scoreboard(BaseScoreboard):
    """Counts of the coreference metrics. Scores and tests are computed on first access."""

    score_name = "CoNLL F1"

    counts: Mapping[str, Sequence[DocumentCounts]]
    """By arm, document and metric."""
    ideal_counts: Mapping[str, Sequence[DocumentCounts]]
    """For each baseline, its counts with every target link made correct. Empty without targets."""
    corefud_rules: bool
    """Whether the CorefUD scorer, not the reference scorer, defines the scores."""

    @property
    def arms(self) -> tuple[str, ...]:
        return tuple(self.counts)

    @property
    def metrics(self) -> tuple[str, ...]:
        return self.options.metrics

    @property
    def margin(self) -> float:
        return self.options.margin

    @cached_property
    def totals(self) -> dict[str, DocumentCounts]:
        """The counts of the whole corpus, by arm and metric."""
        return {arm: _sum_documents(documents) for arm, documents in self.counts.items()}

    @cached_property
    def rows(self) -> list[ScoreRow]:
        return [self._build_row(arm, metric) for arm in self.arms for metric in self.metrics]

    @property
    def document_rows(self) -> list[DocumentRow]:
        """The counts that add up to `rows`. An averaged metric is listed as its components."""
        metrics = get_component_metrics(self.metrics)
        return [
            DocumentRow(document, arm, metric, *counts[index][metric])
            for index, document in enumerate(self.documents)
            for arm, counts in self.counts.items()
            for metric in metrics
        ]

    @cached_property
    def tests(self) -> dict[str, PairedTest]:
        return {arm: self._metric_tests[arm, PRIMARY_METRIC] for arm in self.baselines}

    def compute_scores(self, metric: str, counts: Mapping[str, Counts]) -> tuple[float, float, float]:
        """Return precision, recall and F1 from 0 to 100, by the rules of the key's official scorer."""
        variant = get_metric_variant(metric, self.corefud_rules)
        precision, recall, f1 = (100 * score(variant, counts, name) for name in ("precision", "recall", "f1"))
        return precision, recall, f1

    def get_ceiling(self, arm: str) -> float | None:
        if not self.ideal_counts:
            return None
        baseline = self.baselines[arm]
        ideal_totals = _sum_documents(self.ideal_counts[baseline])
        return 100 * (score(PRIMARY_METRIC, ideal_totals) - score(PRIMARY_METRIC, self.totals[baseline]))

    def compute_document_effects(self, arm: str) -> list[float]:
        """Return the effect of each document's change on the corpus's CoNLL F1, in points."""
        from conll2011.significance.paired import coreference_f1, effects

        baseline, system = (self._get_count_rows(name, PRIMARY_METRIC) for name in (self.baselines[arm], arm))
        return [float(effect) for effect in effects(baseline, system, coreference_f1(PRIMARY_METRIC))]

    def build_pair(self, arm: str, metric: str = PRIMARY_METRIC) -> "Pair":
        from conll2011.significance.paired import Pair, coreference_f1

        baseline_rows, system_rows = (
            self._get_count_rows(name, metric) for name in (self.baselines[arm], arm)
        )
        return Pair(
            self._sum_by_source(baseline_rows),
            self._sum_by_source(system_rows),
            coreference_f1(get_metric_variant(metric, self.corefud_rules)),
        )

    def get_unit_limits(self, arm: str) -> tuple[float, float]:
        totals = self.totals[arm]
        # In short documents, one chain of two mentions is worth more than MIN_DOCUMENT_LIMIT.
        chain_counts = {"muc": 1, "bcub": 2, "ceafe": 1}
        chain_shares = [count / max(count, totals[name].recall_den) for name, count in chain_counts.items()]
        mention_counts = self._sum_by_source([[counts["bcub"].recall_den] for counts in self.counts[arm]])
        return (
            max(MIN_DOCUMENT_LIMIT / len(mention_counts), 100 * sum(chain_shares) / len(chain_shares)),
            100 * float(mention_counts.max() / max(1, mention_counts.sum())),
        )

    def select_arm(self, arm: str) -> "Scoreboard":
        """Return the scoreboard of `arm` and its baseline on the primary metric."""
        baseline = self.baselines[arm]
        return replace(
            self,
            options=replace(self.options, metrics=(PRIMARY_METRIC,)),
            baselines={arm: baseline},
            counts={name: self.counts[name] for name in (baseline, arm)},
        )

    def select_documents(self, indices: Iterable[int]) -> "Scoreboard":
        """Return the scoreboard of the documents at `indices`."""
        selected = list(indices)
        if not selected:
            raise ValueError("indices is empty; expected at least one document")
        return replace(
            self,
            documents=tuple(self.documents[index] for index in selected),
            sources=tuple(self.sources[index] for index in selected),
            token_counts=tuple(self.token_counts[index] for index in selected),
            counts={arm: [counts[index] for index in selected] for arm, counts in self.counts.items()},
            ideal_counts={arm: [counts[i] for i in selected] for arm, counts in self.ideal_counts.items()},
        )

    def _build_row(self, arm: str, metric: str) -> ScoreRow:
        row = ScoreRow(arm, metric, *self.compute_scores(metric, self.totals[arm]))
        if arm not in self.baselines:
            return row
        p_adjusted = self.p_adjusted[arm] if metric == PRIMARY_METRIC else None
        return row._replace(**get_test_fields(self._metric_tests[arm, metric], p_adjusted))

    @cached_property
    def _metric_tests(self) -> dict[tuple[str, str], PairedTest]:
        # Importing NumPy can take longer than scoring one response, which needs no test.
        from conll2011.significance.paired import paired_tests

        metrics = dict.fromkeys((*self.metrics, PRIMARY_METRIC))
        pairs = {(arm, metric): self.build_pair(arm, metric) for arm in self.baselines for metric in metrics}
        return dict(zip(pairs, paired_tests(list(pairs.values()), seed=self.options.seed), strict=True))

    def _get_count_rows(self, arm: str, metric: str) -> list[list[float]]:
        components = get_component_metrics([metric])
        return [[value for name in components for value in counts[name]] for counts in self.counts[arm]]


def build_scoreboard(
    key: Sequence[Document],
    responses: Responses,
    options: ScoringOptions,
    baselines: Baselines | None = None,
    targets: Targets | None = None,
) -> Scoreboard:
    """Count each arm's documents against `key`. With `targets`, the scoreboard also has ceilings."""
    baselines = resolve_baselines(key, responses, baselines)
    options = resolve_options(options, key)
    metrics = get_component_metrics((*options.metrics, PRIMARY_METRIC) if baselines else options.metrics)
    counts = count_documents(key, responses, options, metrics)
    ideal_counts = {}
    if targets and any(targets):
        for arm in dict.fromkeys(baselines.values()):
            ideal_counts[arm] = [
                count_ideal_response(key[index], responses[arm][index], spans, options)
                if spans
                else counts[arm][index]
                for index, spans in enumerate(targets)
            ]
    return Scoreboard(
        documents=tuple(document.id for document in key),
        sources=tuple(document.name for document in key),
        token_counts=tuple(document.length for document in key),
        options=options,
        baselines=baselines,
        counts=counts,
        ideal_counts=ideal_counts,
        corefud_rules=has_corefud_rules(key, options),
    )


def _sum_documents(documents: Sequence[DocumentCounts]) -> DocumentCounts:
    # The ideal counts of a document with targets have only the components of the primary metric.
    metrics = [metric for metric in documents[0] if all(metric in counts for counts in documents)]
    return {metric: sum_counts(counts[metric] for counts in documents) for metric in metrics}
