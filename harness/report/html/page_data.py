"""Encode the views as compressed JSON blocks, which the page's script decodes on demand.

Filters need only a view's index. A document's block is decoded when one of its cards is drawn, so the time
to open the page hardly depends on the size of the corpus.
"""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence

from harness.analysis.comparison import AnalyzedComparison
from harness.report.html.document_data import DocumentEncoder, Record
from harness.report.html.views.view import Card, Item, Label, View
from harness.report.passage import build_passages
from harness.report.wording import format_delta, get_name_heading


class _ViewIndex:
    """The cards of a view, with the outcomes, labels and search text of each item."""

    def __init__(self) -> None:
        self.cards: list[Record] = []
        self.item_lists: list[list[tuple[int, str]]] = []
        self._groups: dict[tuple[tuple[str, ...], tuple[Label, ...]], int] = {}

    def add_item_list(self, items: Sequence[Item], search_texts: Sequence[str]) -> int:
        groups = (self._groups.setdefault((item.outcomes, item.labels), len(self._groups)) for item in items)
        self.item_lists.append(list(zip(groups, search_texts, strict=True)))
        return len(self.item_lists) - 1

    def add_card(self, card: Card, list_index: int) -> None:
        record: Record = {"arm": card.arm, "document": card.document, "itemList": list_index}
        if card.effect is not None:
            record |= {"effect": card.effect, "effectText": format_delta(card.effect)}
        self.cards.append(record)

    def to_record(self) -> Record:
        groups = [{"outcomes": outcomes, "labels": labels} for outcomes, labels in self._groups]
        return {"cards": self.cards, "itemLists": self.item_lists, "groups": groups}


def encode_page_data(
    comparison: AnalyzedComparison, views: Sequence[View], corpus_text: bool
) -> dict[str, str]:
    """Return the blocks by element id: `metadata`, `view-NAME` and `document-INDEX`."""
    cards_by_document: dict[int, list[tuple[str, Card]]] = defaultdict(list)
    for view in views:
        for card in view.cards:
            cards_by_document[card.document].append((view.name, card))
    passages = [build_passages(arm, cards_by_document) for arm in comparison.arms]
    indexes = {view.name: _ViewIndex() for view in views}
    blocks = {"metadata": _compress_json(_build_metadata(comparison, views))}

    for document_index, cards in sorted(cards_by_document.items()):
        encoder = DocumentEncoder(comparison, document_index, corpus_text)
        item_lists: dict[str, dict[int, list[Record]]] = defaultdict(dict)
        list_indices: dict[int, int] = {}
        for view_name, card in cards:
            if id(card.items) not in list_indices:
                passage = passages[card.arm][document_index]
                search_texts = [encoder.get_search_text(item, passage) for item in card.items]
                list_index = list_indices[id(card.items)] = indexes[view_name].add_item_list(
                    card.items, search_texts
                )
                item_lists[view_name][list_index] = list(map(encoder.encode_item, card.items))
            indexes[view_name].add_card(card, list_indices[id(card.items)])
        tree_views = {view.name for view in views if view.shows_baseline}
        arm_records = {}
        for arm_index, arm in enumerate(comparison.arms):
            items = (
                item
                for name, card in cards
                if card.arm == arm_index and name in tree_views
                for item in card.items
            )
            arm_records[arm_index] = encoder.encode_arm(arm, passages[arm_index][document_index], items)
        blocks[f"document-{document_index}"] = _compress_json(
            encoder.encode_document(arm_records, item_lists)
        )

    return blocks | {f"view-{name}": _compress_json(index.to_record()) for name, index in indexes.items()}


def _build_metadata(comparison: AnalyzedComparison, views: Sequence[View]) -> Record:
    arm_indices = {arm.name: index for index, arm in enumerate(comparison.arms)}
    return {
        "arms": [
            {"name": arm.name, "baseline": arm_indices[comparison.get_baseline(arm).name]}
            for arm in comparison.arms
        ],
        "armNoun": get_name_heading(comparison),
        "documents": [{"id": document.id, "genre": document.genre} for document in comparison.key],
        "views": [
            {
                "name": view.name,
                "noun": view.noun,
                "caption": view.caption,
                "outcomes": view.outcomes,
                "arms": list(view.arms),
                "emptyMessage": view.empty_message,
                "showsBaseline": view.shows_baseline,
            }
            for view in views
        ],
    }


def _compress_json(value: Record) -> str:
    """Return Base64 of zlib data, which cannot contain markup."""
    return b64encode(
        zlib.compress(json.dumps(value, separators=(",", ":"), check_circular=False).encode())
    ).decode()
