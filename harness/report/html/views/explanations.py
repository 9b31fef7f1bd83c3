"""Convert the analysis's explanations of resolver decisions to the detail lines of items."""

import re

from conll2011.document import Span
from harness.analysis.changes import Change
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.changes import explain_change
from harness.analysis.decisions.pairs import DecisionExplainer
from harness.analysis.decisions.wording import describe_features
from harness.report.html.views.view import Detail, Text
from harness.runs.comparison import Arm

_PLACEHOLDER = re.compile(r"\0(\d+)\0")


class _SpanRecorder:
    """Quotes a span as a placeholder, so that an explanation never contains corpus words."""

    def __init__(self) -> None:
        self._spans: list[Span] = []

    def quote_span(self, span: Span) -> str:
        self._spans.append(span)
        return f"\0{len(self._spans) - 1}\0"

    def parse_text(self, text: str) -> Text:
        """Return `text` in parts, with the span of each placeholder."""
        parts = _PLACEHOLDER.split(text)
        return [self._spans[int(part)] if index % 2 else part for index, part in enumerate(parts) if part]


def build_change_details(
    comparison: AnalyzedComparison, arm: Arm, document_index: int, change: Change
) -> list[Detail]:
    """Return the changed features and both arms' decisions; nothing if the arms have no traces."""
    recorder = _SpanRecorder()
    explanation = explain_change(comparison, arm, document_index, change, recorder.quote_span)
    return [("", recorder.parse_text(sentence)) for sentence in explanation.sentences]


def build_decision_detail(explainer: DecisionExplainer, mention: Span, antecedent: Span) -> Detail:
    recorder = _SpanRecorder()
    decision = explainer.explain_pair(mention, antecedent, recorder.quote_span)
    return "Why", recorder.parse_text(decision.explanation)


def build_feature_details(explainer: DecisionExplainer, mention: Span) -> list[Detail]:
    """Return the mention's features; nothing if the resolver did not detect it."""
    recorder = _SpanRecorder()
    features = explainer.get_features(mention)
    if features is None:
        return []
    return [("Features", recorder.parse_text(f"{describe_features(features, recorder.quote_span)}."))]
