"""Compute each arm's delta on a subset of the corpus: a genre, or the documents with one kind of retag.

A resolver works on whole documents, so a label selects documents, and one with retagged words of two labels
counts under both. The subsets depend on the input only, never on the scores.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from conll2011.significance.inference import MIN_CHANGED_FOR_INTERVAL
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.analysis.outcomes import count_link_changes
from harness.runs.comparison import Arm
from harness.scoring.options import PRIMARY_METRIC

GENRE, READING = "genre", "reading"
UNLABELLED = "(none)"


class Breakdown(NamedTuple):
    """One arm on the documents of one label. Scores are CoNLL F1."""

    facet: str
    label: str
    arm: str
    documents: int
    words_retagged: int
    chains_changed: int
    links_repaired: int
    links_broken: int
    baseline_f1: float
    f1: float
    delta_f1: float
    ci_low: float | None
    """None where too few documents changed for an interval to be reliable."""
    ci_high: float | None


Groups = Mapping[str, Mapping[int, int]]
"""For each label, the indices of its documents, each with its number of retagged words of that label."""


def group_documents(comparison: AnalyzedComparison, arm: Arm) -> dict[str, Groups]:
    """Return the groups of each facet that labels at least one document or retagged word."""
    groups: dict[str, Groups] = {}
    if any(document.genre for document in comparison.key):
        retag_counts = Counter(retag.document for retag in arm.retags)
        genres: dict[str, dict[int, int]] = defaultdict(dict)
        for index, document in enumerate(comparison.key):
            genres[document.genre or UNLABELLED][index] = retag_counts[index]
        groups[GENRE] = genres
    readings = {retag.position: str(retag.hit.reading) for retag in arm.retags if retag.hit.reading}
    for facet, labels in {READING: readings, **comparison.facets}.items():
        if any(retag.position in labels for retag in arm.retags):
            word_counts: dict[str, Counter[int]] = defaultdict(Counter)
            for retag in arm.retags:
                word_counts[labels.get(retag.position) or UNLABELLED][retag.document] += 1
            groups[facet] = word_counts
    return groups


@cache_analysis
def compute_breakdowns(comparison: AnalyzedComparison) -> list[Breakdown]:
    """Return the rows sorted by facet, label and arm."""
    facets = [GENRE, READING, *comparison.facets]
    rows = [row for arm in comparison.arms[1:] for row in _compute_arm_breakdowns(comparison, arm)]
    return sorted(rows, key=lambda row: (facets.index(row.facet), row.label == UNLABELLED, row.label))


def _compute_arm_breakdowns(comparison: AnalyzedComparison, arm: Arm) -> Iterator[Breakdown]:
    arm_scoreboard = comparison.scoreboard.select_arm(arm.name)
    for facet, labels in group_documents(comparison, arm).items():
        for label, word_counts in labels.items():
            scoreboard = arm_scoreboard.select_documents(sorted(word_counts))
            baseline_f1, f1 = (
                scoreboard.compute_scores(PRIMARY_METRIC, scoreboard.totals[name])[-1]
                for name in scoreboard.arms
            )
            changed = word_counts.keys() & comparison.changed[arm.name]
            ci_low = ci_high = None
            # The first condition skips the bootstrap where its interval cannot be reliable.
            if len(changed) >= MIN_CHANGED_FOR_INTERVAL and scoreboard.tests[arm.name].interval_reliable:
                ci_low, ci_high = scoreboard.tests[arm.name].ci_low, scoreboard.tests[arm.name].ci_high
            repaired_count, broken_count = count_link_changes(comparison, arm.name, changed)
            yield Breakdown(
                facet=facet,
                label=label,
                arm=arm.name,
                documents=len(word_counts),
                words_retagged=sum(word_counts.values()),
                chains_changed=len(changed),
                links_repaired=repaired_count,
                links_broken=broken_count,
                baseline_f1=baseline_f1,
                f1=f1,
                delta_f1=f1 - baseline_f1,
                ci_low=ci_low,
                ci_high=ci_high,
            )
