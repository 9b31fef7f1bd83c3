"""Summarise each arm's effect on the corpus."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from conll2011.significance.inference import PairedTest
from harness.analysis.changes import Kind
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.scoring.verdicts import Finding


class Outcome(NamedTuple):
    """One arm against its baseline."""

    arm: str
    words_retagged: int
    documents_retagged: int
    chains_changed: int
    """Number of documents whose chains differ. Their metric counts may still be equal."""
    links_repaired: int
    links_broken: int
    test: PairedTest
    """Paired test of CoNLL F1."""
    p_adjusted: float
    verdict: str
    finding: Finding
    baseline: str

    @property
    def is_significant(self) -> bool:
        return self.finding in (Finding.BETTER, Finding.WORSE)


@cache_analysis
def compute_outcomes(comparison: AnalyzedComparison) -> list[Outcome]:
    """Return the outcome of every arm but the first."""
    scoreboard = comparison.scoreboard
    outcomes = []
    for arm in comparison.arms[1:]:
        changed = comparison.changed[arm.name]
        repaired_count, broken_count = count_link_changes(comparison, arm.name, changed)
        outcomes.append(
            Outcome(
                arm=arm.name,
                words_retagged=len(arm.retags),
                documents_retagged=len({retag.document for retag in arm.retags}),
                chains_changed=len(changed),
                links_repaired=repaired_count,
                links_broken=broken_count,
                test=scoreboard.tests[arm.name],
                p_adjusted=scoreboard.p_adjusted[arm.name],
                verdict=scoreboard.verdict(arm.name),
                finding=scoreboard.get_finding(arm.name),
                baseline=scoreboard.baselines[arm.name],
            )
        )
    return outcomes


def count_link_changes(
    comparison: AnalyzedComparison, arm_name: str, document_indices: Iterable[int]
) -> tuple[int, int]:
    """Return the numbers of links that an arm repaired and broke in the given documents."""
    changes = comparison.link_changes[arm_name]
    kinds = Counter(change.kind for index in document_indices for change in changes.get(index, ()))
    return kinds[Kind.REPAIRED], kinds[Kind.BROKEN]
