"""List the target mentions behind the link scores, with each arm's correct, missed and spurious links."""

from itertools import pairwise

from conll2011.document import Span
from conll2011.mentions import get_mention_order
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.pairs import DecisionExplainer, get_explainer
from harness.report.html.views.explanations import build_decision_detail, build_feature_details
from harness.report.html.views.view import Card, Detail, Item, View, list_spans
from harness.runs.substitution import Substitution
from harness.scoring.link_counts import TargetLinks, find_target_links

TARGET_FACET = "target"

_UNLINKED = "unlinked"
_OUTCOMES = {
    "correct": "✓ has a correct link",
    "missed": "✗ has a missed link",
    "spurious": "✗ has a spurious link",
    _UNLINKED: "○ correctly unlinked",
}
_PREDICATES = {
    "correct": "is correctly linked to ",
    "missed": "should be linked to ",
    "spurious": "is wrongly linked to ",
}
_CAPTION = (
    "Each mention whose links make up the target-link score. A missed link is only in the gold chains, and a "
    "spurious link only in the response. A mention counts under each outcome that one of its links has."
)


def build_target_view(comparison: AnalyzedComparison) -> View:
    substitutions = {(site.document, site.span): site for site in comparison.substitutions}
    # Retagged words are targets too, and most of them are no mention in any arm.
    lists_unlinked = bool(substitutions) or comparison.targets is not None
    cards = []
    for index, targets in enumerate(comparison.target_mentions):
        for arm_index, arm in enumerate(comparison.arms if targets else ()):
            documents = comparison.key[index], arm.documents[index]
            target_links = find_target_links(*documents, sorted(targets), comparison.resolved_options)
            explainer = get_explainer(comparison, arm, index)
            items = []
            for span, links in target_links.items():
                if lists_unlinked or any(links):
                    item = _build_item(span, links, targets[span], substitutions.get((index, span)))
                    items.append(item._replace(details=_explain_links(explainer, span, links)))
            if items:
                cards.append(Card(arm_index, index, items))
    arm_indices = range(len(comparison.arms) if any(comparison.target_mentions) else 0)
    empty_message = "No target mention has a link."
    return View(
        "targets", "Target mentions", "target mention", _CAPTION, _OUTCOMES, arm_indices, cards, empty_message
    )


def _build_item(span: Span, links: TargetLinks, labels: tuple[str, ...], site: Substitution | None) -> Item:
    groups = {outcome: spans for outcome, spans in links._asdict().items() if spans}
    remark: list[str | Span] = []
    for outcome, spans in groups.items():
        remark += ["; it " if remark else "", _PREDICATES[outcome], *list_spans(spans, span)]
    return Item(
        mention=span,
        outcomes=tuple(groups) or (_UNLINKED,),
        remark=[*remark, "."] if remark else ["has no link in the gold chains or in the response."],
        labels=tuple((TARGET_FACET, label) for label in labels),
        excerpts=[("Original", site.original_sentence)] if site else [],
    )


def _explain_links(explainer: DecisionExplainer | None, target: Span, links: TargetLinks) -> list[Detail]:
    """Return the target's features, and the decision on its nearest link of each outcome and direction."""
    if explainer is None:
        return []
    details = build_feature_details(explainer, target)
    for spans in links:
        mentions = sorted([target, *spans], key=get_mention_order)
        for antecedent, mention in pairwise(mentions):
            if target in (antecedent, mention):
                details.append(build_decision_detail(explainer, mention, antecedent))
    return details
