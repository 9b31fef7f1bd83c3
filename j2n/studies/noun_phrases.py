"""Base noun phrases for a corpus that has trees or dependencies but no chunks.

As in CoNLL-2000, a phrase stops before any phrase or clause that follows its head, and a possessive
opens the next one: [John] ['s dog] in [the park].
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from conll2011.document import Dependency
from conll2011.formats.stars import read_spans
from j2n.gold import DETERMINER_RELATIONS, find_determined_words
from j2n.sequence.bio import Phrase

_NOUN_PHRASES = frozenset({"NP", "WHNP"})
_BOUNDARY_LABELS = _NOUN_PHRASES | {"PP", "WHPP", "VP", "RRC", "PRN", "S", "SBAR", "SBARQ", "SINV", "SQ"}
_PUNCTUATION = frozenset({",", ".", ":", "NFP"})

_NOMINAL_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "CD", "EX", "WP", "WDT", "DT", "ADD", "$"})
_PREMODIFIERS = DETERMINER_RELATIONS | {"det:predet", "amod", "advmod", "compound", "nummod", "nmod:desc"}
_CONTINUATIONS = frozenset({"flat", "nummod", "goeswith"})


def from_tree(parse: Sequence[str], tags: Sequence[str]) -> Iterator[Phrase]:
    """Yield each NP up to its first embedded phrase, unless that is an NP other than a possessor."""
    nodes = read_spans(parse, "parse")
    starts = [node.first for node in nodes]
    for index, (first, last, label) in enumerate(nodes):
        if label not in _NOUN_PHRASES:
            continue
        # Nodes are in preorder, so a node's descendants follow it directly.
        descendants = nodes[index + 1 : bisect_right(starts, last)]
        boundaries = [node for node in descendants if node.label in _BOUNDARY_LABELS]
        if boundaries and boundaries[0].first == first and tags[boundaries[0].last] == "POS":
            first = boundaries[0].last
            boundaries = [node for node in boundaries if node.first > first]
        if boundaries and boundaries[0].label in _NOUN_PHRASES:
            continue
        end = boundaries[0].first - 1 if boundaries else last - (tags[last] == "POS")
        # A fragment's NP also contains the sentence's punctuation, which is not part of a chunk.
        if words := [token for token in range(first, end + 1) if tags[token] not in _PUNCTUATION]:
            yield words[0], words[-1]


def from_dependencies(dependencies: Sequence[Dependency], tags: Sequence[str]) -> Iterator[Phrase]:
    """Yield, from right to left, each noun, pronoun, number or determined word with its premodifiers."""
    determined = find_determined_words(dependencies)
    next_phrase_start = len(tags)
    for head in reversed(range(len(tags))):
        is_nominal = tags[head] in _NOMINAL_TAGS or head in determined
        if head >= next_phrase_start or not is_nominal or _is_continuation(dependencies, head):
            continue
        first = last = head
        for token in reversed(range(head)):
            relation = _find_branch_relation(dependencies, token, head)
            if tags[first] == "POS" or relation not in _PREMODIFIERS:
                break
            # An adverb belongs in "the very rich", but not in "is hardly a dog".
            if relation != "advmod":
                first = token
        while last + 1 < next_phrase_start and _is_continuation(dependencies, last + 1):
            last += 1
        next_phrase_start = first
        yield first, last


def _is_continuation(dependencies: Sequence[Dependency], token: int) -> bool:
    """Return True for a later token of a head-initial name or amount: "Mary Smith", "$ 5"."""
    head, relation = dependencies[token]
    return head < token and relation in _CONTINUATIONS


def _find_branch_relation(dependencies: Sequence[Dependency], token: int, head: int) -> str | None:
    """Return the relation of the child of `head` that dominates `token`, or None if there is none."""
    # The loop is bounded in case the dependencies contain a cycle.
    for _ in dependencies:
        token, relation = dependencies[token]
        if token in (head, -1):
            return relation if token == head else None
    return None
