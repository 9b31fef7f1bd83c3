"""Summarise each arm for the first screen: what it is, its verdicts, and what it changed."""

from collections import Counter
from typing import NamedTuple

from harness.analysis.changes import Kind
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.conclusions import Conclusion, compute_conclusions
from harness.runs.comparison import Arm


class ArmSummary(NamedTuple):
    arm: Arm
    description: str
    conclusions: list[Conclusion]
    """Empty for the first arm."""
    retagged_document_count: int
    changed_document_count: int
    change_counts: dict[Kind, int]


def build_arm_summaries(comparison: AnalyzedComparison) -> list[ArmSummary]:
    summaries = []
    for arm in comparison.arms:
        changes = comparison.link_changes[arm.name]
        counts = Counter(change.kind for document_changes in changes.values() for change in document_changes)
        summaries.append(
            ArmSummary(
                arm=arm,
                description=arm.description or _infer_description(comparison, arm),
                conclusions=[row for row in compute_conclusions(comparison) if row.arm == arm.name],
                retagged_document_count=len({retag.document for retag in arm.retags}),
                changed_document_count=len(changes),
                change_counts={kind: counts[kind] for kind in Kind if counts[kind] or kind != Kind.SINGLETON},
            )
        )
    return summaries


def _infer_description(comparison: AnalyzedComparison, arm: Arm) -> str:
    """Describe an arm that has no description: a scored response, or one from a run of format version 1."""
    if arm is comparison.baseline and len(comparison.arms) > 1:
        return "The reference that the others are tested against."
    tagger, _, rewrite = arm.name.rpartition("+")
    if not (comparison.is_tagged and tagger):
        return "A system's chains, scored against the gold chains."
    tags: set[str] = set()
    is_animate = False
    for retag in arm.retags:
        sentence = arm.documents[retag.document].sentences[retag.hit.sentence]
        tags.update((sentence.tags or ())[retag.hit.token : retag.hit.token + 1])
        is_animate |= retag.hit.token in sentence.animate
    action = f"tags them {' or '.join(sorted(tags))}" if tags else "retags them"
    if is_animate:
        action += " and marks people as animate"
    return f"The tagger {tagger} selects words to treat as nouns, and the rewrite {rewrite} {action}."
