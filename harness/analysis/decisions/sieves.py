"""Count each sieve's links, and the share of them that the key confirms."""

from collections import Counter
from typing import NamedTuple

from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.analysis.decisions.dcoref import list_sieves
from harness.analysis.decisions.pairs import get_dcoref_properties
from harness.runs.comparison import Arm

_MARKING_SIEVE = "MarkRole"
"""MarkRole only marks mentions for later sieves."""


class SieveRow(NamedTuple):
    arm: str
    sieve: str | None
    """None for a resolver without sieves."""
    links: int
    """Number of links that remain in the response."""
    correct_links: int
    precision: float | None
    """From 0 to 100; None without links."""
    removed_links: int
    """Number of further links that post-processing removed."""


@cache_analysis
def count_sieve_links(comparison: AnalyzedComparison) -> list[SieveRow]:
    """Return the rows of each arm that has traces, in the order in which its sieves ran."""
    return [row for arm in comparison.arms if arm.traces for row in _count_arm_links(comparison, arm)]


def _count_arm_links(comparison: AnalyzedComparison, arm: Arm) -> list[SieveRow]:
    kept: Counter[str | None] = Counter()
    correct: Counter[str | None] = Counter()
    removed: Counter[str | None] = Counter()
    for index, trace in enumerate(arm.traces):
        if trace is None:
            continue
        alignment = comparison.get_alignment(arm, index)
        entity_ids = {span: entity_id for entity_id, chain in enumerate(alignment.key) for span in chain}
        entity_ids |= {span: entity_ids[key_span] for span, key_span in alignment.key_mentions.items()}
        for link in trace.links:
            if link.is_in_response:
                kept[link.sieve] += 1
                correct[link.sieve] += entity_ids.get(link.mention, -1) == entity_ids.get(link.antecedent)
            else:
                removed[link.sieve] += 1
    properties = get_dcoref_properties(arm)
    sieves = (
        [] if properties is None else [name for name in list_sieves(properties) if name != _MARKING_SIEVE]
    )
    return [
        SieveRow(
            arm.name,
            sieve,
            kept[sieve],
            correct[sieve],
            100 * correct[sieve] / kept[sieve] if kept[sieve] else None,
            removed[sieve],
        )
        for sieve in dict.fromkeys([*sieves, *kept, *removed])
    ]
