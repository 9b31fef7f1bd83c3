"""Look up a document's words, sentences and retags by document-wide token index."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from conll2011.document import Document, Span, get_sentence_offsets
from conll2011.mentions import get_pieces
from harness.runs.comparison import Arm, Retag

_MAX_CONTEXT_WORDS = 10


class Passage:
    """A document's text, with the words that one arm retagged in it."""

    def __init__(self, document: Document, retags: Iterable[Retag] = ()) -> None:
        self.words = document.words
        self.offsets = get_sentence_offsets(document.sentences)
        self.retags = {self.offsets[retag.hit.sentence] + retag.hit.token: retag for retag in retags}
        self._retagged_tokens = sorted(self.retags)

    def get_sentence_index(self, token: int) -> int:
        return bisect_right(self.offsets, token) - 1

    def get_text(self, span: Span) -> str:
        pieces = (" ".join(self.words[first : last + 1]) for first, last in get_pieces(span))
        return " … ".join(pieces) or "∅"

    def get_context(self, span: Span) -> tuple[str, str]:
        """Return the words before and after `span` in its sentence. An ellipsis marks truncation."""
        first, last = span
        sentence_start = self.offsets[self.get_sentence_index(first)]
        sentence_end = self.offsets[self.get_sentence_index(last) + 1]
        start = max(sentence_start, first - _MAX_CONTEXT_WORDS)
        end = min(sentence_end, last + 1 + _MAX_CONTEXT_WORDS)
        left, right = " ".join(self.words[start:first]), " ".join(self.words[last + 1 : end])
        return "… " * (start > sentence_start) + left, right + " …" * (end < sentence_end)

    def find_retagged_tokens(self, span: Span) -> Sequence[int]:
        tokens = self._retagged_tokens
        return tokens[bisect_left(tokens, span[0]) : bisect_right(tokens, span[1])]


def build_passages(arm: Arm, document_indices: Iterable[int]) -> dict[int, Passage]:
    """Return the passage of each of the arm's given documents, by index."""
    retags: dict[int, list[Retag]] = {index: [] for index in document_indices}
    for retag in arm.retags:
        if retag.document in retags:
            retags[retag.document].append(retag)
    return {index: Passage(arm.documents[index], retags[index]) for index in retags}
