"""Explain a link that differs between an arm and its baseline."""

from collections.abc import Iterable
from typing import NamedTuple

from conll2011.document import Span
from harness.analysis.changes import Change
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.pairs import Decision, DecisionExplainer, get_explainer
from harness.analysis.decisions.wording import Quote, describe_feature_changes
from harness.runs.comparison import Arm


class ChangeExplanation(NamedTuple):
    old_sieve: str | None = None
    """The sieve that joined the mention and its old antecedent in the baseline."""
    new_sieve: str | None = None
    changed_features: tuple[str, ...] = ()
    """Names of the features that differ in any mention of the old or new link."""
    failed_tests: tuple[str, ...] = ()
    """Names of the tests that reject the old link in the arm."""
    sentences: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def explain_change(
    comparison: AnalyzedComparison, arm: Arm, document_index: int, change: Change, quote: Quote
) -> ChangeExplanation:
    """Return what the traces of `arm` and its baseline show about `change`; nothing without traces."""
    old = get_explainer(comparison, comparison.get_baseline(arm), document_index)
    new = get_explainer(comparison, arm, document_index)
    old_accepted, old_rejected = _explain_link(old, new, change.mention, change.old.antecedent, quote)
    new_accepted, new_rejected = _explain_link(new, old, change.mention, change.new.antecedent, quote)

    links = [decision.link for decision in (old_accepted, new_accepted) if decision and decision.link]
    spans = [*change.spans, *(span for link in links for span in (link.mention, link.antecedent))]
    features, sentences = _compare_features(old, new, spans, quote) if old and new else ([], [])
    for label, decisions in (("Before", (old_accepted, new_rejected)), ("Now", (old_rejected, new_accepted))):
        if texts := [decision.explanation for decision in decisions if decision]:
            sentences.append(f"{label}: {' '.join(texts)}")
    return ChangeExplanation(
        old_sieve=old_accepted.sieve if old_accepted else None,
        new_sieve=new_accepted.sieve if new_accepted else None,
        changed_features=tuple(dict.fromkeys(features)),
        failed_tests=old_rejected.failed_tests if old_rejected else (),
        sentences=tuple(sentences),
    )


def _explain_link(
    linking: DecisionExplainer | None,
    other: DecisionExplainer | None,
    mention: Span,
    antecedent: Span | None,
    quote: Quote,
) -> tuple[Decision | None, Decision | None]:
    """Return the decision of the arm that has the link, and the other arm's if that rejects it."""
    if antecedent is None:
        return None, None
    accepted = linking.explain_pair(mention, antecedent, quote) if linking else None
    if other is None:
        return accepted, None
    # The sieve's tests concern `mention` only if it is the mention for which the sieve found an antecedent.
    features = linking.get_features(mention) if linking else None
    link = accepted.link if accepted else None
    sieve = link.sieve if link and features and link.mention == features.span else None
    rejected = other.explain_pair(mention, antecedent, quote, sieve)
    return accepted, None if rejected.is_linked else rejected


def _compare_features(
    old: DecisionExplainer, new: DecisionExplainer, spans: Iterable[Span], quote: Quote
) -> tuple[list[str], list[str]]:
    """Return the names of the changed features, and a sentence for each mention that has one."""
    names: list[str] = []
    sentences = []
    for span in dict.fromkeys(spans):
        old_features, new_features = old.get_features(span), new.get_features(span)
        if old_features and new_features:
            if clauses := describe_feature_changes(old_features, new_features, quote):
                names += clauses
                sentences.append(f"{quote(span)}: {'; '.join(clauses.values())}.")
        elif old_features or new_features:
            names.append("mention_detection")
    return names, list(dict.fromkeys(sentences))
