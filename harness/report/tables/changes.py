"""Tabulate the links that differ between each arm and its baseline."""

from conll2011.support.tables import CellValue
from harness.analysis.changes import Change, Link
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.decisions.changes import ChangeExplanation, explain_change
from harness.report.passage import Passage, build_passages
from harness.report.tables.decisions import create_quote
from harness.report.tables.table import Table

_SIDES = ("old", "new", "gold")
_COLUMNS = (
    *("arm", "document", "change", "sentence", "first", "last", "left", "mention", "right", "retagged"),
    *(f"{side}_{part}" for side in _SIDES for part in ("link", "antecedent", "first", "last")),
    *("old_sieve", "new_sieve", "changed_features", "failed_tests", "explanation"),
)


def build_change_table(comparison: AnalyzedComparison) -> Table:
    rows = [
        (
            *(arm.name, comparison.key[index].id, *_build_change_cells(change, passage)),
            *_build_explanation_cells(explain_change(comparison, arm, index, change, create_quote(passage))),
        )
        for arm in comparison.arms
        for index, passage in build_passages(arm, comparison.changed[arm.name]).items()
        for change in comparison.link_changes[arm.name][index]
    ]
    token_columns = [f"{side}_{end}" for side in _SIDES for end in ("first", "last")]
    return Table(_COLUMNS, rows, integer_columns=token_columns)


def _build_change_cells(change: Change, passage: Passage) -> list[CellValue]:
    left, right = passage.get_context(change.mention)
    retagged = sorted({token for span in change.spans for token in passage.find_retagged_tokens(span)})
    links = (change.old, change.new, change.gold)
    return [
        *(str(change.kind), passage.get_sentence_index(change.mention[0]), *change.mention),
        *(
            left,
            passage.get_text(change.mention),
            right,
            " ".join(passage.words[token] for token in retagged),
        ),
        *(cell for link in links for cell in _build_link_cells(link, passage)),
    ]


def _build_link_cells(link: Link, passage: Passage) -> tuple[CellValue, ...]:
    span = link.antecedent
    return (str(link.status), passage.get_text(span), *span) if span else (str(link.status), None, None, None)


def _build_explanation_cells(explanation: ChangeExplanation) -> list[CellValue]:
    texts = (" ".join(explanation.changed_features), " ".join(explanation.failed_tests), explanation.text)
    return [explanation.old_sieve, explanation.new_sieve, *(text or None for text in texts)]
