"""Apply phrase replacements to a document, and move its mentions with their tokens."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from conll2011.document import Document, Sentence, Span, get_sentence_offsets
from conll2011.mentions import EmptyNode, Mention, create_mention
from harness.substitution.editing import Replacement, replace_phrase


class DocumentEditor:
    def __init__(self, document: Document, replacements: Mapping[int, Sequence[Replacement]]) -> None:
        """`replacements` holds disjoint phrases by sentence index."""
        self._document = document
        # From right to left, so that a replacement does not shift those still to be applied.
        self._replacements = {index: sorted(items, reverse=True) for index, items in replacements.items()}
        self._sentences = tuple(
            reduce(replace_phrase, self._replacements.get(index, ()), sentence)
            for index, sentence in enumerate(document.sentences)
        )
        self._old_offsets = get_sentence_offsets(document.sentences)
        self._new_offsets = get_sentence_offsets(self._sentences)

    def edit_sentences(self) -> tuple[Sentence, ...]:
        return self._sentences

    def edit_document(self) -> Document:
        if not self._replacements:
            return self._document
        chains = tuple(tuple(map(self.map_mention, chain)) for chain in self._document.chains)
        return replace(self._document, sentences=self._sentences, chains=chains)

    def map_token(self, sentence: int, token: int, *, starts_span: bool = False) -> int:
        """Return the new index of a token within its sentence."""
        for replacement in self._replacements.get(sentence, ()):
            token = replacement.map_first(token) if starts_span else replacement.map_last(token)
        return token

    def map_mention(self, mention: Span) -> Span:
        if not isinstance(mention, Mention):
            return self._map_span(mention)
        head = mention.head
        if head is not None:
            head = self._map_empty_node(head) if isinstance(head, EmptyNode) else self._map_position(head)
        return create_mention(
            map(self._map_span, mention.pieces),
            head=head,
            empty_nodes=map(self._map_empty_node, mention.empty_nodes),
            head_dependencies=mention.head_dependencies,
            attributes=mention.attributes,
            anchor=self._map_position(mention[0]),
        )

    def _map_span(self, span: Span) -> Span:
        return self._map_position(span[0], starts_span=True), self._map_position(span[1])

    def _map_empty_node(self, node: EmptyNode) -> EmptyNode:
        if node.previous_token < 0:
            return node
        return node._replace(previous_token=self._map_position(node.previous_token))

    def _map_position(self, position: int, *, starts_span: bool = False) -> int:
        sentence = bisect_right(self._old_offsets, position) - 1
        token = self.map_token(sentence, position - self._old_offsets[sentence], starts_span=starts_span)
        return self._new_offsets[sentence] + token
