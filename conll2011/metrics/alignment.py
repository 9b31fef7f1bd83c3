"""Mention alignment, the one step between two documents and their overlap table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain as concatenate
from itertools import filterfalse, repeat

from conll2011.document import Clustering, Document, Span, get_sentence_offsets
from conll2011.heads import find_head
from conll2011.mentions import (
    Mention,
    Node,
    get_annotated_head,
    get_empty_nodes,
    get_pieces,
    has_irregular_mentions,
    is_zero,
    replace_mention,
)
from conll2011.metrics.matching import (
    pair_mentions,
    weigh_head_matches,
    weigh_partial_matches,
    weigh_zero_matches,
)


class Match(StrEnum):
    """When a response mention counts as a key mention."""

    EXACT = "exact"
    PARTIAL = "partial"
    HEAD = "head"


class ZeroMatch(StrEnum):
    """Whether zero mentions are aligned by their dependencies first, or only by position."""

    DEPENDENT = "dependent"
    LINEAR = "linear"


@dataclass(frozen=True)
class Alignment:
    """The chains of a key and a response as they are scored, and which of their mentions correspond."""

    key: Clustering
    original_response: Clustering
    """The response's chains with its own mentions."""
    key_mentions: Mapping[Span, Span] = field(default_factory=dict)
    """For each response mention that is aligned with a key mention that it does not equal, that mention."""
    corefud_rules: bool = False
    """Count repeated spans as the CorefUD scorer does, not as the reference scorer."""

    @cached_property
    def response(self) -> Clustering:
        """`original_response`, in which a mention equals a key mention exactly if the two are aligned."""
        if not self.key_mentions:
            return self.original_response
        # A zero can be at the position of a key zero that is aligned with another one.
        replacements: dict[Span, Span] = {
            span: replace_mention(span, variant="unaligned")
            for span in set(self.key_mentions.values()).intersection(set().union(*self.original_response))
        }
        replacements.update(self.key_mentions)
        return tuple(tuple(replacements.get(s, s) for s in chain) for chain in self.original_response)

    @cached_property
    def counterparts(self) -> Mapping[Span, Span]:
        """Both directions of `key_mentions` in one mapping, as in the CorefUD scorer.

        If both sides have a zero at one position and align it elsewhere, the response's entry is used for
        both. That affects the official score, so it is reproduced.
        """
        return {key: response for response, key in self.key_mentions.items()} | dict(self.key_mentions)


def uses_corefud_rules(key: Document, match: str) -> bool:
    """Return whether the CorefUD scorer, not the reference scorer, defines the scores for `key`."""
    return key.declares_heads or match != Match.EXACT


def remove_singletons(chains: Clustering) -> Clustering:
    return tuple([chain for chain in chains if len(set(chain)) > 1])


def align_mentions(
    key: Document,
    response: Document,
    *,
    match: str = Match.EXACT,
    zero_match: str = ZeroMatch.DEPENDENT,
    drop_singletons: bool = False,
) -> Alignment:
    """Align the mentions of `response` one to one with those of `key`, after dropping singletons if asked.

    Heads that are not annotated come from the sentences of `key`, so it should have its trees.
    """
    match, zero_match = Match(match), ZeroMatch(zero_match)
    corefud_rules = uses_corefud_rules(key, match)
    sides = [key.chains, response.chains]
    is_irregular = any(map(has_irregular_mentions, sides))
    if is_irregular and not all(map(has_annotated_heads, sides)):
        sides = [tuple(tuple(map(_remove_inner_empty_nodes, c)) for c in chains) for chains in sides]
    unmatchable = _find_unmatchable(sides[1]) if is_irregular else set()
    if match is not Match.EXACT:
        sides = _complete_heads(key, *sides)
    if match is Match.HEAD:
        sides = _distinguish_by_head(sides)
    if corefud_rules:
        sides = [tuple(map(tuple, map(dict.fromkeys, filter(None, chains)))) for chains in sides]
    key_chains, response_chains = map(remove_singletons, sides) if drop_singletons else sides

    align_zeros = is_irregular and zero_match is ZeroMatch.DEPENDENT
    key_mentions = {}
    if align_zeros or match is not Match.EXACT:
        key_mentions = _find_key_mentions(key_chains, response_chains, match, align_zeros, unmatchable)
    return Alignment(key_chains, response_chains, key_mentions, corefud_rules)


def _find_key_mentions(
    key: Clustering, response: Clustering, match: Match, align_zeros: bool, unmatchable: set[Span]
) -> dict[Span, Span]:
    """Align zeros by dependencies, then equal mentions, then the remaining ones by `match`."""
    key_spans = dict.fromkeys(concatenate(*key))
    response_spans = dict.fromkeys(filterfalse(unmatchable.__contains__, concatenate(*response)))
    pairs = []
    if align_zeros:
        pairs = pair_mentions(filter(is_zero, key_spans), filter(is_zero, response_spans), weigh_zero_matches)
        for key_span, response_span in pairs:
            del key_spans[key_span], response_spans[response_span]
    if match is not Match.EXACT:
        pairs += pair_mentions(
            filterfalse(response_spans.__contains__, key_spans),
            filterfalse(key_spans.__contains__, response_spans),
            weigh_head_matches if match is Match.HEAD else weigh_partial_matches,
        )
    return {response_span: key_span for key_span, response_span in pairs if response_span != key_span}


def _find_unmatchable(response: Clustering) -> set[Span]:
    return {s for chain in response for s in chain if isinstance(s, Mention) and s.variant is not None}


def has_annotated_heads(chains: Clustering) -> bool:
    """Return whether every mention in `chains` has an annotated head."""
    return None not in _iter_annotated_heads(concatenate(*chains))


def _iter_annotated_heads(spans: Iterable[Span]) -> Iterator[Node | None]:
    """Return `map(get_annotated_head, spans)`, without a Python call for each span."""
    return map(getattr, spans, repeat("head"), repeat(None))


def _remove_inner_empty_nodes(span: Span) -> Span:
    """Remove the empty nodes between adjacent words, which a plain `(first, last)` span implies."""
    if not (nodes := get_empty_nodes(span)) or is_zero(span):
        return span
    pieces = get_pieces(span)
    outer = [node for node in nodes if not any(a <= node.previous_token < b for a, b in pieces)]
    return replace_mention(span, empty_nodes=outer)


def _complete_heads(document: Document, key: Clustering, response: Clustering) -> list[Clustering]:
    """Give every mention a head, so that equal spans differ in head only if both sides annotate heads."""
    key_has_heads = has_annotated_heads(key)
    if key_has_heads and has_annotated_heads(response):
        return [key, response]
    offsets = get_sentence_offsets(document.sentences)

    def derive_head(span: Span) -> Span:
        if is_zero(span):
            annotated_head = get_annotated_head(span)
            return replace_mention(span, head=annotated_head or get_empty_nodes(span)[0])
        return replace_mention(span, head=find_head(document, span, offsets))

    key = key if key_has_heads else tuple(tuple(map(derive_head, chain)) for chain in key)
    key_heads = {span: get_annotated_head(span) for chain in key for span in chain}

    def complete_head(span: Span) -> Span:
        if get_annotated_head(span) is not None:
            if key_has_heads or is_zero(span):
                return span
            span = replace_mention(span, head=None)
        return replace_mention(span, head=key_heads[span]) if span in key_heads else derive_head(span)

    return [key, tuple(tuple(map(complete_head, chain)) for chain in response)]


def _distinguish_by_head(sides: list[Clustering]) -> list[Clustering]:
    """Make mentions of the same nodes unequal if their heads differ."""
    spans = [span for chains in sides for span in concatenate(*chains)]
    heads = list(_iter_annotated_heads(spans))
    first_heads = dict(zip(reversed(spans), reversed(heads), strict=True))
    if list(map(first_heads.get, spans)) == heads:
        return sides

    def distinguish_mention(span: Span) -> Span:
        head = get_annotated_head(span)
        return span if first_heads[span] == head else replace_mention(span, variant=head)

    return [tuple(tuple(map(distinguish_mention, chain)) for chain in chains) for chains in sides]
