"""The head word of a mention: from its annotation, else dependencies, else trees, else a positional rule."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from conll2011.document import Dependency, Document, Sentence, Span, get_sentence_offsets
from conll2011.mentions import get_annotated_head, get_pieces


class HeadSource(StrEnum):
    """Where heads come from, in order of preference. Each value completes "heads from ..."."""

    ANNOTATION = "the annotation"
    DEPENDENCIES = "dependencies"
    TREES = "constituency trees"
    TAGS = "POS tags"
    LAST_WORD = "the last word of each mention"


class _Constituent(NamedTuple):
    label: str
    head: int


_NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP"})
_VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"})
_POSTMODIFIER_TAGS = frozenset({"IN", "TO", "WDT", "WP", "WP$", "WRB", ",", ":", "-LRB-"})
_NON_HEAD_TAGS = frozenset({"POS", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH"})

_FIRST, _LAST = 0, -1
_NOMINAL_RULES = (
    (_LAST, _NOUN_TAGS | {"NX", "NML"}),
    (_FIRST, frozenset({"NP"})),
    (_LAST, frozenset({"$", "ADJP", "CD", "JJ", "JJR", "JJS", "QP"})),
    (_LAST, frozenset({"DT"})),
)
"""Each rule takes the first or last child that has one of its labels. The first rule that applies decides."""
_CLAUSE_RULES = (
    (_FIRST, frozenset({"VP"})),
    (_FIRST, _VERB_TAGS),
    (_FIRST, frozenset({"S", "SQ", "SINV", "SBAR", "SBARQ"})),
    *_NOMINAL_RULES,
)
_CLAUSE_LABELS = frozenset({"VP", "S", "SQ", "SINV", "SBAR", "SBARQ"})


def find_head(document: Document, span: Span, offsets: Sequence[int] | None = None) -> int:
    """Return the document-wide index of the head word of `span`; for a span without words, its `first`.

    For many spans, pass `offsets=get_sentence_offsets(document.sentences)`. Of a span that crosses
    sentences, only the first sentence is used.
    """
    head = get_annotated_head(span)
    if isinstance(head, int):
        return head
    pieces = get_pieces(span)
    if not pieces or span[0] == span[1] or span[0] >= (document.length if offsets is None else offsets[-1]):
        return span[0]
    offsets = offsets or get_sentence_offsets(document.sentences)
    index = bisect_right(offsets, span[0]) - 1
    start, end = offsets[index], offsets[index + 1]
    words = [token - start for first, last in pieces for token in range(first, min(last + 1, end))]
    return start + _find_head_in_sentence(document.sentences[index], words)


def get_head_source(documents: Iterable[Document]) -> HeadSource:
    """Return the least preferred source that `find_head` may need for unannotated spans of `documents`."""
    sources = {_get_sentence_source(s) for document in documents for s in document.sentences if s.words}
    return max(sources, key=list(HeadSource).index, default=HeadSource.LAST_WORD)


def _get_sentence_source(sentence: Sentence) -> HeadSource:
    # Without a parser, stanza and others fill HEAD with placeholders and leave DEPREL blank.
    if sentence.dependencies and sentence.dependencies[0].relation != "_":
        return HeadSource.DEPENDENCIES
    if sentence.tags:
        return HeadSource.TREES if sentence.parse else HeadSource.TAGS
    return HeadSource.LAST_WORD


def _find_head_in_sentence(sentence: Sentence, words: list[int]) -> int:
    if sentence.dependencies and _get_sentence_source(sentence) is HeadSource.DEPENDENCIES:
        return _find_dependency_head(sentence.dependencies, words)
    if sentence.tags and sentence.parse:
        return _find_tree_head(sentence.parse, sentence.tags, words)
    return _find_tag_head(sentence.tags, words) if sentence.tags else words[-1]


def _find_dependency_head(dependencies: Sequence[Dependency], words: list[int]) -> int:
    """Return the common ancestor among the words whose governor is outside `words`, else the first."""
    inside = set(words)
    candidates = [word for word in words if dependencies[word].head not in inside] or words
    if len(candidates) == 1:
        return candidates[0]
    common = set(candidates)
    for word in candidates:
        ancestors = set()
        while 0 <= word < len(dependencies) and word not in ancestors:
            ancestors.add(word)
            word = dependencies[word].head
        common &= ancestors
    return min(common, default=candidates[0])


def _find_tree_head(parse: Sequence[str], tags: Sequence[str], words: list[int]) -> int:
    """Apply the head rules bottom-up to the phrases inside the first run of `words`."""
    children: list[_Constituent] = []
    open_phrases: list[tuple[str, int]] = []
    for expected_word, word in enumerate(words, words[0]):
        if word != expected_word:
            break
        opening, _, closing = parse[word].partition("*")
        open_phrases += [(label, len(children)) for label in opening.split("(")[1:]]
        children.append(_Constituent(tags[word], word))
        for _ in range(min(len(closing), len(open_phrases))):
            label, start = open_phrases.pop()
            children[start:] = [_Constituent(label, _select_head(label, children[start:]))]
    return _select_head("NP", children)


def _select_head(label: str, children: Sequence[_Constituent]) -> int:
    for position, labels in _CLAUSE_RULES if label in _CLAUSE_LABELS else _NOMINAL_RULES:
        if matches := [child.head for child in children if child.label in labels]:
            return matches[position]
    return ([child for child in children if child.label not in _NON_HEAD_TAGS] or children)[-1].head


def _find_tag_head(tags: Sequence[str], words: list[int]) -> int:
    """Apply the noun phrase rules to the words before the first postmodifier of a noun."""
    children: list[_Constituent] = []
    has_noun = False
    for word in words:
        if has_noun and tags[word] in _POSTMODIFIER_TAGS:
            break
        has_noun |= tags[word] in _NOUN_TAGS
        children.append(_Constituent(tags[word], word))
    return _select_head("NP", children)
