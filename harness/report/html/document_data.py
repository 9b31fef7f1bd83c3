"""Encode one document for the page's script: its words, each arm's chains and input, and its items.

This is the only module that puts corpus text into the page's data.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from conll2011.corpus import is_masked
from conll2011.document import Clustering, Sentence, Span, get_sentence_offsets
from conll2011.mentions import get_pieces
from harness.analysis.breakdowns import UNLABELLED
from harness.analysis.comparison import AnalyzedComparison
from harness.report.html.views.labels import get_retag_labels
from harness.report.html.views.view import Item, Text
from harness.report.passage import Passage
from harness.runs.comparison import Arm, Retag

Record = dict[str, Any]


class DocumentEncoder:
    """Without `corpus_text`, the output has token indices, but no word, tree or excerpt."""

    def __init__(self, comparison: AnalyzedComparison, index: int, corpus_text: bool) -> None:
        self._comparison, self._index, self._corpus_text = comparison, index, corpus_text
        self._key = comparison.key[index]
        self._has_words = corpus_text and not is_masked(self._key)
        self._offsets = get_sentence_offsets(self._key.sentences)
        self._clusterings: dict[Clustering, int] = {}
        self._irregular_mentions: dict[Span, int] = {}

    def encode_document(self, arm_records: Mapping[int, Record], item_lists: Record) -> Record:
        """Return the document's record, given the results of `encode_arm` and `encode_item`."""
        return {
            "offsets": self._offsets,
            "words": self._key.words if self._has_words else None,
            "clusterings": [
                [list(map(self._encode_span, chain)) for chain in chains] for chains in self._clusterings
            ],
            "arms": arm_records,
            "items": item_lists,
        }

    def encode_arm(self, arm: Arm, passage: Passage, items: Iterable[Item]) -> Record:
        """Return an arm's chains and input. `items` are those that the page lists for it."""
        alignment = self._comparison.get_alignment(arm, self._index)
        old, new = (
            side.documents[self._index].sentences for side in (self._comparison.get_baseline(arm), arm)
        )
        word_pairs = zip(self._key.words, passage.words, strict=False) if self._has_words else ()
        return {
            "key": self._clusterings.setdefault(alignment.key, len(self._clusterings)),
            "response": self._clusterings.setdefault(alignment.response, len(self._clusterings)),
            "words": {token: word for token, (key_word, word) in enumerate(word_pairs) if word != key_word},
            "retags": {token: self._encode_retag(retag, old, new) for token, retag in passage.retags.items()},
            "trees": _encode_trees(old, new, passage, items) if self._corpus_text else {},
        }

    def encode_item(self, item: Item) -> Record:
        record = {
            "mention": self._encode_span(item.mention),
            "remark": self._encode_text(item.remark),
            "causes": item.causes,
            "details": [(heading, self._encode_text(text)) for heading, text in item.details],
            "excerpts": item.excerpts if self._corpus_text else (),
        }
        return {name: value for name, value in record.items() if value}

    def get_search_text(self, item: Item, passage: Passage) -> str:
        """Return the words of the item's mentions and causes, one phrase on each line."""
        if not self._has_words:
            return ""
        spans = dict.fromkeys([*item.spans, *((token, token) for token in item.causes)])
        return "\n".join(map(passage.get_text, spans)).lower()

    def _encode_text(self, text: Text) -> list[Any]:
        return [part if isinstance(part, str) else self._encode_span(part) for part in text]

    def _encode_span(self, span: Span) -> Sequence[Any]:
        """Return `[first, last]`. A discontinuous or zero mention also has its pieces and a serial number."""
        if span == (span[0], span[1]):
            return span
        serial_number = self._irregular_mentions.setdefault(span, len(self._irregular_mentions))
        return *span, get_pieces(span), serial_number

    def _encode_retag(self, retag: Retag, old: Sequence[Sentence], new: Sequence[Sentence]) -> Record:
        """Return the retag's labels, and a description such as `JJ → NNS, animate · people`."""
        _, sentence_index, token = retag.position
        sentences = old[sentence_index], new[sentence_index]
        tags = " → ".join(dict.fromkeys(sentence.tags[token] for sentence in sentences if sentence.tags))
        if token in sentences[1].animate:
            tags += ", animate"
        labels = get_retag_labels(self._comparison, retag)
        parts = [tags, *(label for _, label in labels if label != UNLABELLED)]
        return {"description": " · ".join(filter(None, parts)), "labels": labels}


def _encode_trees(
    old: Sequence[Sentence], new: Sequence[Sentence], passage: Passage, items: Iterable[Item]
) -> dict[int, list[Record]]:
    """Return both trees of each retagged sentence, and of each reparsed one that an item refers to."""
    if old is new:
        return {}
    referenced = {passage.get_sentence_index(span[0]) for item in items for span in item.spans}
    reparsed = {index for index in referenced if old[index].parse != new[index].parse}
    retagged = {retag.hit.sentence for retag in passage.retags.values()}
    return {
        index: [{"tags": side[index].tags, "parse": side[index].parse} for side in (old, new)]
        for index in sorted(reparsed | retagged)
        if old[index].parse and new[index].parse
    }
