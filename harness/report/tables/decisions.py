"""Tabulate the resolver's decisions: each sieve's links, and each key link of a target phrase."""

from collections.abc import Sequence

from conll2011.support.tables import CellValue
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.pairs import DecisionExplainer, get_explainer
from harness.analysis.decisions.sieves import SieveRow, count_sieve_links
from harness.analysis.decisions.targets import TargetLink, list_target_links
from harness.analysis.decisions.wording import Quote, describe_features
from harness.report.passage import Passage
from harness.report.tables.table import SCORE_FORMAT, Table

_DECISION_COLUMNS = (
    *("arm", "document", "sentence", "first", "last", "left", "mention", "right"),
    *("antecedent", "antecedent_first", "antecedent_last", "is_linked", "sieve", "failed_tests"),
    *("explanation", "mention_features", "antecedent_features"),
)


def build_sieve_table(comparison: AnalyzedComparison) -> Table:
    return Table(SieveRow._fields, count_sieve_links(comparison), SCORE_FORMAT)


def build_decision_table(comparison: AnalyzedComparison) -> Table:
    rows: list[Sequence[CellValue]] = []
    for arm in comparison.arms:
        for index, links in list_target_links(comparison).items():
            if explainer := get_explainer(comparison, arm, index):
                passage = Passage(arm.documents[index])
                labels = (arm.name, comparison.key[index].id)
                rows += [(*labels, *_build_decision_cells(link, explainer, passage)) for link in links]
    return Table(_DECISION_COLUMNS, rows)


def create_quote(passage: Passage) -> Quote:
    """Return a function that puts a span's words in quotation marks."""
    return lambda span: f"“{passage.get_text(span)}”"


def _build_decision_cells(
    link: TargetLink, explainer: DecisionExplainer, passage: Passage
) -> list[CellValue]:
    quote = create_quote(passage)
    decision = explainer.explain_pair(link.mention, link.antecedent, quote)
    left, right = passage.get_context(link.mention)
    return [
        *(passage.get_sentence_index(link.mention[0]), *link.mention),
        *(left, passage.get_text(link.mention), right, passage.get_text(link.antecedent), *link.antecedent),
        *(decision.is_linked, decision.sieve, " ".join(decision.failed_tests) or None, decision.explanation),
        *(describe_features(item, quote) if item else None for item in map(explainer.get_features, link)),
    ]
