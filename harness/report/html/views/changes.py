"""List the links that differ between each arm and its baseline."""

from collections import Counter
from collections.abc import Iterator

from conll2011.document import Clustering, Span
from harness.analysis.changes import Change, Kind, Link, Status
from harness.analysis.comparison import AnalyzedComparison
from harness.report.html.views.causes import CauseFinder, Proximity
from harness.report.html.views.explanations import build_change_details
from harness.report.html.views.labels import get_retag_labels
from harness.report.html.views.view import Card, Item, Text, View
from harness.report.passage import Passage, build_passages
from harness.runs.comparison import Arm

_REPEATED = "repeated"
_OUTCOMES = {
    Kind.REPAIRED: "✓ repaired",
    Kind.BROKEN: "✗ broken",
    Kind.MOVED: "↔ moved",
    Kind.SINGLETON: "○ singleton",
}
_STATUS_PHRASES = {
    Status.CORRECT: "correctly linked to ",
    Status.WRONG: "wrongly linked to ",
    Status.NONE: "first in its chain",
    Status.ABSENT: "in no chain",
}
_CAPTION = (
    "Each mention whose link to an earlier mention differs from the baseline's. Against the gold chains, a "
    "repaired link is better and a broken one is worse. A moved link has another antecedent that is equally "
    "correct or wrong. A singleton is a chain of one mention. The greatest effect on CoNLL F1 comes first."
)
_EFFECT_DIGITS = 10
"""Removes rounding error, so that an unchanged score has an effect of exactly 0."""


def build_change_view(comparison: AnalyzedComparison) -> View:
    cards = []
    for arm_index, arm in enumerate(comparison.arms[1:], 1):
        effects = comparison.scoreboard.compute_document_effects(arm.name)
        for index, passage in build_passages(arm, comparison.changed[arm.name]).items():
            effect = round(effects[index], _EFFECT_DIGITS)
            cards.append(
                Card(arm_index, index, _build_items(comparison, arm, index, passage, effect), effect)
            )
    outcomes = {str(kind): name for kind, name in _OUTCOMES.items()}
    if any(_REPEATED in item.outcomes for card in cards for item in card.items):
        outcomes[_REPEATED] = _REPEATED
    arm_indices = range(1, len(comparison.arms))
    return View("changes", "Changes", "change", _CAPTION, outcomes, arm_indices, cards, "No chain changed.")


def _build_items(
    comparison: AnalyzedComparison, arm: Arm, index: int, passage: Passage, effect: float
) -> list[Item]:
    old, new = (
        comparison.get_alignment(side, index).response for side in (comparison.get_baseline(arm), arm)
    )
    changes = comparison.link_changes[arm.name][index]
    if not changes:
        return _build_repeat_items(old, new)
    finder = CauseFinder(passage, old + new)
    ranked_items = []
    for change in changes:
        proximity, causes = finder.find_causes(change)
        labels = (label for token in causes for label in get_retag_labels(comparison, passage.retags[token]))
        details = build_change_details(comparison, arm, index, change)
        if causes and proximity == Proximity.OUTSIDE:
            details.append(("Cause", ["The nearest retagged word is outside the changed chains."]))
        item = Item(
            mention=change.mention,
            outcomes=(str(change.kind),),
            remark=list(_describe_change(change)),
            labels=tuple(dict.fromkeys(labels)),
            causes=causes,
            details=details,
        )
        ranked_items.append((_rank_change(change, proximity, effect), item))
    return [item for _, item in sorted(ranked_items, key=lambda pair: pair[0])]


def _rank_change(change: Change, proximity: Proximity, effect: float) -> tuple[int, ...]:
    """Return a sort key that starts with the changes that best explain the document's `effect`."""
    dominant_kind = Kind.BROKEN if effect < 0 else Kind.REPAIRED
    is_neutral = change.kind not in (Kind.REPAIRED, Kind.BROKEN)
    return is_neutral, proximity, change.kind != dominant_kind, change.gold.antecedent is None


def _describe_change(change: Change) -> Iterator[str | Span]:
    if change.kind == Kind.SINGLETON:
        is_new = change.old.status == Status.ABSENT
        yield "is a new chain of one mention." if is_new else "was a chain of one mention, and is removed."
    else:
        yield from ("was ", *_describe_link(change.old), ", and is now ", *_describe_link(change.new), ".")
    if change.new.status == Status.CORRECT:
        return
    if change.gold.antecedent:
        yield from (" Gold links it to ", change.gold.antecedent, ".")
    else:
        yield (
            " It is in no gold chain."
            if change.gold.status == Status.ABSENT
            else " It starts its gold chain."
        )


def _describe_link(link: Link) -> Text:
    return [_STATUS_PHRASES[link.status], *([link.antecedent] if link.antecedent else [])]


def _build_repeat_items(old: Clustering, new: Clustering) -> list[Item]:
    """Return the items of a document in which only the copies of repeated mentions changed."""
    old_counts, new_counts = (Counter(span for chain in chains for span in chain) for chains in (old, new))
    return [
        Item(
            span,
            (_REPEATED,),
            [f"was listed {old_counts[span]} time(s), and is now listed {new_counts[span]}."],
        )
        for span, count in (old_counts | new_counts).items()
        if count > 1
    ]
