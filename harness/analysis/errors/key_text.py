"""Look up the properties of spans that error analysis needs. They depend on the key only, never on an arm."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from conll2011.document import Document, Sentence, Span, get_sentence_offsets
from conll2011.heads import HeadSource, find_head, get_head_source
from conll2011.language import has_penn_tags
from conll2011.mentions import get_annotated_head, get_pieces, is_zero
from harness.scoring.mention_types import MentionClassifier, MentionType

_NOMINAL_LABELS = frozenset({"NN", "NNS", "NNP", "NNPS", "NP", "NML", "NX"})
_PRONOUN_TAGS = frozenset({"PRP", "PRP$", "WP", "WP$", "WDT", "DT"})
_NAME_TAGS = frozenset({"NNP", "NNPS"})


class _Phrase(NamedTuple):
    label: str
    span: Span
    core: Span
    """The result of descending into the last nominal child for as long as there is one."""


class KeyText:
    """The words, sentences and syntax of one key document."""

    def __init__(self, document: Document, has_english_words: bool) -> None:
        self._document = document
        self._words = document.words
        self._offsets = get_sentence_offsets(document.sentences)
        self._classifier = MentionClassifier(document) if has_english_words else None
        self._cores: dict[int, dict[Span, Span]] = {}

    def get_sentence_index(self, span: Span) -> int:
        return bisect_right(self._offsets, span[0]) - 1

    def classify_mention(self, span: Span) -> MentionType | None:
        """Return the type by the words, or else by the tags, which a masked corpus keeps."""
        if self._classifier:
            return self._classifier.classify_mention(span)
        if is_zero(span):
            return MentionType.PRONOUN
        if not self._tags:
            return None
        head_tag = self._tags[find_head(self._document, span, self._offsets)]
        if span[0] == span[1] and head_tag in _PRONOUN_TAGS:
            return MentionType.PRONOUN
        return MentionType.NAME if head_tag in _NAME_TAGS else MentionType.COMMON_NOUN

    def trim_span(self, span: Span) -> Span:
        """Remove a leading "the", a final "'s", and punctuation at either end."""
        first, last = span
        while first < last and (self._words[first] == "the" or _is_punctuation(self._words[first])):
            first += 1
        while first < last and (self._words[last] in ("'s", "’s") or _is_punctuation(self._words[last])):
            last -= 1
        return first, last

    def find_matching_head(self, span: Span) -> int:
        """Return the head by which span errors are paired.

        In a constituency tree, two conventions of the Berkeley analyser keep the counts comparable with
        published ones: the last noun phrase heads a coordination or apposition, and the last word heads a
        span that is no constituent.
        """
        if self._uses_trees and get_annotated_head(span) is None and len(get_pieces(span)) == 1:
            index = self.get_sentence_index(span)
            if index not in self._cores:
                self._cores[index] = _find_cores(self._document.sentences[index], self._offsets[index])
            span = self._cores[index].get((span[0], span[1]), (span[1], span[1]))
        return find_head(self._document, span, self._offsets)

    @cached_property
    def _uses_trees(self) -> bool:
        return get_head_source([self._document]) is HeadSource.TREES

    @cached_property
    def _tags(self) -> list[str]:
        sentences = self._document.sentences if has_penn_tags(self._document) else ()
        return [tag for sentence in sentences for tag in sentence.tags or ()]


def _is_punctuation(word: str) -> bool:
    return len(word) == 1 and not word.isalnum() and word != "_"  # An underscore is a masked word.


def _find_cores(sentence: Sentence, offset: int) -> dict[Span, Span]:
    """Return the `_Phrase.core` of each phrase of the sentence's tree, by document-wide span."""
    tags = sentence.tags or ()
    cores: dict[Span, Span] = {}
    children: list[_Phrase] = []
    open_phrases: list[tuple[str, int]] = []
    for token, (bit, tag) in enumerate(zip(sentence.parse or (), tags, strict=False), offset):
        opening, _, closing = bit.partition("*")
        open_phrases += [(label, len(children)) for label in opening.split("(")[1:]]
        children.append(_Phrase(tag, (token, token), (token, token)))
        for _ in closing:
            label, start = open_phrases.pop()
            span = (children[start].span[0], token)
            nominal_cores = [
                child.core
                for child in children[start:]
                if child.label in _NOMINAL_LABELS and tags[child.span[1] - offset] != "POS"
            ]
            core = nominal_cores[-1] if nominal_cores and label in _NOMINAL_LABELS else span
            cores.setdefault(span, core)
            children[start:] = [_Phrase(label, span, core)]
    return cores
