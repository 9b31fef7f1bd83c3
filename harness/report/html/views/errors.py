"""List each arm's errors against the key."""

from collections.abc import Iterator

from conll2011.document import Span
from harness.analysis.breakdowns import UNLABELLED
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.differences import find_affected_mentions
from harness.analysis.decisions.pairs import DecisionExplainer, get_explainer
from harness.analysis.errors.classes import CorefError, ErrorClass
from harness.analysis.errors.documents import find_errors
from harness.analysis.errors.summary import DISTANCE, MENTION_TYPE
from harness.report.html.views.explanations import build_decision_detail
from harness.report.html.views.view import Card, Item, View, list_spans
from harness.runs.comparison import Arm

_CAPTION = (
    "Each error of a response against the gold chains, in the classes of Kummerfeld and Klein (2013). "
    "The document with the most matching errors comes first."
)
_PREDICATES = {
    ErrorClass.SPAN_ERROR: "should have the boundaries of ",
    ErrorClass.CONFLATED_ENTITIES: "is in the chain of another entity, ",
    ErrorClass.EXTRA_MENTION: "is no gold mention, but is in the chain of ",
    ErrorClass.EXTRA_ENTITY: "is in a chain that matches no gold entity",
    ErrorClass.DIVIDED_ENTITY: "is separated from its entity, ",
    ErrorClass.MISSING_MENTION: "is missing from the chain of ",
    ErrorClass.MISSING_ENTITY: "is in a gold entity that the response lacks",
}
"""Each is followed by the error's reference, except in `_ENTITY_CLASSES`."""
_ENTITY_CLASSES = (ErrorClass.EXTRA_ENTITY, ErrorClass.MISSING_ENTITY)


def build_error_view(comparison: AnalyzedComparison) -> View:
    errors = find_errors(comparison)
    cards = []
    for index in range(len(comparison.key)):
        # Most arms nearly repeat an earlier arm in most documents, and then share its items.
        built_items: list[tuple[Arm, list[Item]]] = []
        for arm_index, arm in enumerate(comparison.arms):
            reusable = (_reuse_items(comparison, arm, index, *built) for built in reversed(built_items))
            items = next((items for items in reusable if items is not None), None)
            if items is None:
                explainer = get_explainer(comparison, arm, index)
                items = [_build_item(error, explainer) for error in errors[arm.name][index].errors]
            built_items.append((arm, items))
            if items:
                cards.append(Card(arm_index, index, items))
    return View(
        name="errors",
        title="Errors",
        noun="error",
        caption=_CAPTION,
        outcomes={str(error_class): error_class.label for error_class in ErrorClass},
        arms=range(len(comparison.arms)),
        cards=cards,
        empty_message="No response has an error.",
        shows_baseline=False,
    )


def _reuse_items(
    comparison: AnalyzedComparison, arm: Arm, index: int, other_arm: Arm, other_items: list[Item]
) -> list[Item] | None:
    """Return the items of `arm` in one document, derived from `other_items`; None if too much differs."""
    inputs, other_inputs = (_get_explanation_inputs(comparison, item, index) for item in (arm, other_arm))
    if inputs != other_inputs:
        return None
    trace, other_trace = (item.traces[index] if item.traces else None for item in (arm, other_arm))
    if trace == other_trace:
        return other_items
    affected = find_affected_mentions(trace, other_trace) if trace and other_trace else None
    if affected is None:
        return None
    # An error has the key's span for a mention that was matched by its head.
    key_mentions = comparison.get_alignment(arm, index).key_mentions
    affected |= {key_span[:2] for span, key_span in key_mentions.items() if span[:2] in affected}
    items = [
        _build_item(error, get_explainer(comparison, arm, index))
        if error.antecedent and not affected.isdisjoint((error.mention[:2], error.antecedent[:2]))
        else item
        for error, item in zip(find_errors(comparison)[arm.name][index].errors, other_items, strict=True)
    ]
    return other_items if items == other_items else items


def _get_explanation_inputs(comparison: AnalyzedComparison, arm: Arm, index: int) -> tuple[object, ...]:
    """Return the errors, which stand for the chains, with the resolver's settings and the words."""
    words = [sentence.words for sentence in arm.documents[index].sentences]
    return find_errors(comparison)[arm.name][index], arm.settings.get("resolver"), words


def _build_item(error: CorefError, explainer: DecisionExplainer | None) -> Item:
    details = []
    if explainer and error.antecedent and error.error_class is not ErrorClass.SPAN_ERROR:
        details.append(build_decision_detail(explainer, error.mention, error.antecedent))
    return Item(
        mention=error.mention,
        outcomes=(str(error.error_class),),
        remark=list(_describe_error(error)),
        labels=((MENTION_TYPE, str(error.mention_type or UNLABELLED)), (DISTANCE, error.distance_bin)),
        details=details,
    )


def _describe_error(error: CorefError) -> Iterator[str | Span]:
    yield _PREDICATES[error.error_class]
    if error.error_class not in _ENTITY_CLASSES:
        yield error.reference
    if other_mentions := [span for span in error.mentions if span != error.mention]:
        yield from (", together with ", *list_spans(other_mentions, error.mention))
    yield "."
