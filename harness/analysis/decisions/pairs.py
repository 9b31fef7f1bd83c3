"""Explain why one arm's resolver linked a pair of mentions, or left it unlinked."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from conll2011.document import Document, Span
from conll2011.mentions import is_zero
from corenlp.trace import Link, MentionFeatures, ResolverTrace
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.analysis.decisions.dcoref import DcorefRules, FailedTest
from harness.analysis.decisions.history import LinkHistory
from harness.analysis.decisions.wording import Quote, describe_link
from harness.runs.comparison import Arm


class Decision(NamedTuple):
    """What a resolver did with one pair of mentions."""

    is_linked: bool
    """Whether the response has both mentions in one chain."""
    link: Link | None
    """The resolver's link that joined their entities, which may be between other mentions of them."""
    failed_tests: tuple[str, ...]
    """Names of the tests that reject the pair. Empty if it is linked, or the trace does not show why not."""
    explanation: str
    """One sentence."""

    @property
    def sieve(self) -> str | None:
        return self.link.sieve if self.link and self.is_linked else None


class DecisionExplainer:
    """Explains one arm's decisions in one document. Spans are those of `get_alignment`."""

    def __init__(
        self,
        document: Document,
        trace: ResolverTrace,
        dcoref_properties: Mapping[str, str] | None,
        key_mentions: Mapping[Span, Span],
    ) -> None:
        """`dcoref_properties` is None for another resolver; `key_mentions` is that of the `Alignment`."""
        self._history = LinkHistory(trace)
        self._rules = None
        if dcoref_properties is not None:
            self._rules = DcorefRules(self._history, document.sentences, dcoref_properties)
        self._response_spans = {key_span: span for span, key_span in key_mentions.items()}
        self._chain_indices = {
            (span[0], span[1]): index for index, chain in enumerate(document.chains) for span in chain
        }
        self._links_by_mention = {link.mention: link for link in trace.links}

    def get_features(self, span: Span) -> MentionFeatures | None:
        """Return the features of the mention `span`, or None if the resolver did not detect it."""
        span = self._response_spans.get(span, span)
        return None if is_zero(span) else self._history.mentions.get((span[0], span[1]))

    def explain_pair(
        self, mention: Span, antecedent: Span, quote: Quote, sieve: str | None = None
    ) -> Decision:
        """Explain the decision on `mention` and an earlier `antecedent`.

        `sieve` names the sieve that links them in another arm, whose tests are then repeated.
        """
        features, antecedent_features = self.get_features(mention), self.get_features(antecedent)
        prefix = f"{quote(mention)} is not linked to {quote(antecedent)}"
        if features is None or antecedent_features is None:
            undetected = [span for span in (antecedent, mention) if not self.get_features(span)]
            text = "; ".join(self._describe_undetected(span, quote) for span in undetected)
            return Decision(False, None, ("mention_detection",), f"{prefix}: {text}.")

        spans = (features.span, antecedent_features.span)
        if link := self._history.find_joining_link(*spans):
            text = describe_link(link, quote)
            if self._chain_indices.get(spans[0], -1) != self._chain_indices.get(spans[1]):
                explanation = f"{prefix}: {text}, but post-processing removed one of the pair from the chain."
                return Decision(False, link, ("postprocessing",), explanation)
            if {link.mention, link.antecedent} != set(spans):
                text = f"{quote(mention)} is in the chain of {quote(antecedent)}, because {text}"
            elif link.sieve is None:
                text = text[0].upper() + text[1:]
            return Decision(True, link, (), f"{text}.")

        failures: list[FailedTest] = []
        if self._rules:
            failures = self._rules.find_failed_tests(features, antecedent_features, sieve, quote)
        clauses = [failure.description for failure in failures] or ["the trace does not record why"]
        if other_link := self._links_by_mention.get(features.span):
            clauses.append(describe_link(other_link, quote))
        names = tuple(dict.fromkeys(failure.name for failure in failures))
        return Decision(False, None, names, f"{prefix}: {'; '.join(clauses)}.")

    def _describe_undetected(self, span: Span, quote: Quote) -> str:
        """Describe a span that is no mention, and the most similar mention that shares a boundary with it."""
        text = f"the resolver did not detect {quote(span)} as a mention"
        candidates = [
            *self._mentions_by_boundary["first", span[0]],
            *self._mentions_by_boundary["last", span[1]],
        ]
        if is_zero(span) or not candidates:
            return text
        nearest = min(candidates, key=lambda item: abs(item.span[0] - span[0]) + abs(item.span[1] - span[1]))
        return f"{text} (it detected {quote(nearest.span)}, with head {quote((nearest.head, nearest.head))})"

    @cached_property
    def _mentions_by_boundary(self) -> defaultdict[tuple[str, int], list[MentionFeatures]]:
        index = defaultdict(list)
        for (first, last), features in self._history.mentions.items():
            index["first", first].append(features)
            index["last", last].append(features)
        return index


def get_dcoref_properties(arm: Arm) -> Mapping[str, str] | None:
    """Return the properties that the arm sets, or None if its resolver is not dcoref."""
    resolver = arm.settings.get("resolver")
    if not isinstance(resolver, Mapping) or resolver.get("name") != "dcoref":
        return None
    properties: Mapping[str, str] = resolver.get("properties", {})
    return properties


def get_explainer(comparison: AnalyzedComparison, arm: Arm, document_index: int) -> DecisionExplainer | None:
    """Return the explainer of one arm and document, or None if the arm has no trace of it."""
    trace = arm.traces[document_index] if arm.traces else None
    if trace is None:
        return None
    explainers, cache_key = _get_explainer_cache(comparison), (arm.name, document_index)
    if cache_key not in explainers:
        key_mentions = comparison.get_alignment(arm, document_index).key_mentions
        document = arm.documents[document_index]
        explainers[cache_key] = DecisionExplainer(document, trace, get_dcoref_properties(arm), key_mentions)
    return explainers[cache_key]


@cache_analysis
def _get_explainer_cache(comparison: AnalyzedComparison) -> dict[tuple[str, int], DecisionExplainer]:
    return {}
