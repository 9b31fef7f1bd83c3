"""Mentions as they are annotated: with a head, in several pieces, or on empty nodes.

A plain `(first, last)` tuple is a mention too, and every function here accepts one.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain as concatenate
from typing import Any, NamedTuple

from conll2011.document import Clustering, Span


class EmptyNode(NamedTuple):
    """The position of a CoNLL-U empty node such as `8.1`. An empty node is not a token."""

    previous_token: int
    """Document-wide index of the last word before the node, or -1."""
    sentence: int
    number: int
    """The part of its ID after the dot."""


Node = int | EmptyNode
"""A word, as its document-wide token index, or an empty node."""


class Mention(tuple[int, int]):
    """A `(first, last)` span with its annotation. Build one with `create_mention`, and do not modify it.

    A contiguous mention without empty nodes equals its plain tuple, whatever its head. Any other equals only
    a mention of the same nodes. Without words, `first` and `last` both name an adjacent word.
    """

    head: Node | None = None
    """None unless the head is annotated."""
    empty_nodes: tuple[EmptyNode, ...] = ()
    head_dependencies: tuple[tuple[str, str], ...] = ()
    """For a head that is an empty node, the governor's ID and the relation of each entry in its DEPS."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Names and values of the fields of its `Entity=` bracket, which the CoNLL-U writer restores."""
    variant: Hashable = None
    """Tells apart mentions of the same nodes. In a response, it marks a mention that must match nothing."""

    @property
    def pieces(self) -> tuple[Span, ...]:
        """The runs of adjacent words, in order."""
        return ((self[0], self[1]),)

    def __repr__(self) -> str:
        encoded = encode_mention(self)
        return f"Mention({encoded})" if len(encoded) > 2 else repr(tuple(encoded))


class _IrregularMention(Mention):
    """A mention that `(first, last)` does not identify. Only this class has a slower, custom equality."""

    identity: tuple[tuple[Span, ...], tuple[EmptyNode, ...], Hashable]

    @property
    def pieces(self) -> tuple[Span, ...]:
        return self.identity[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IrregularMention) and self.identity == other.identity

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.identity)


def create_mention(
    pieces: Iterable[Span],
    *,
    head: Node | None = None,
    empty_nodes: Iterable[EmptyNode] = (),
    head_dependencies: Iterable[tuple[str, str]] = (),
    attributes: tuple[tuple[str, str], ...] = (),
    anchor: int = 0,
    variant: Hashable = None,
) -> Mention:
    """Return the mention of the words in `pieces` and of `empty_nodes`. Pieces that touch are merged.

    `anchor` is `first` and `last` if there are no pieces. Mentions that differ in `variant` are never equal.
    """
    merged = merge_spans(pieces)
    nodes = tuple(sorted(set(empty_nodes)))
    if len(merged) == 1 and not nodes and variant is None:
        mention = Mention(merged[0])
    else:
        mention = _IrregularMention((merged[0][0], merged[-1][1]) if merged else (anchor, anchor))
        mention.identity = (tuple(merged), nodes, variant)
        mention.empty_nodes, mention.variant = nodes, variant
        mention.head_dependencies = tuple(head_dependencies)
    mention.head, mention.attributes = head, attributes
    return mention


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Return `spans` in order, with those that overlap or touch merged."""
    merged: list[Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return merged


def create_contiguous_mention(
    first: int, last: int, head: int | None, attributes: tuple[tuple[str, str], ...] = ()
) -> Mention:
    """Return the mention of the words `first` to `last`. This is the fast path of `create_mention`."""
    mention = Mention((first, last))
    mention.head, mention.attributes = head, attributes
    return mention


def replace_mention(span: Span, **changes: Any) -> Mention:
    """Return a copy of `span` in which `changes` replace arguments of `create_mention`."""
    mention = span if isinstance(span, Mention) else Mention(span)
    arguments: dict[str, Any] = {
        "pieces": mention.pieces,
        "head": mention.head,
        "empty_nodes": mention.empty_nodes,
        "head_dependencies": mention.head_dependencies,
        "attributes": mention.attributes,
        "anchor": mention[0],
        "variant": mention.variant,
    }
    return create_mention(**arguments | changes)


def get_pieces(span: Span) -> tuple[Span, ...]:
    """Return the runs of adjacent words: several if discontinuous, none if `span` has only empty nodes."""
    return span.pieces if isinstance(span, Mention) else (span,)


def get_empty_nodes(span: Span) -> tuple[EmptyNode, ...]:
    return span.empty_nodes if isinstance(span, Mention) else ()


def get_annotated_head(span: Span) -> Node | None:
    return span.head if isinstance(span, Mention) else None


def is_zero(span: Span) -> bool:
    """Return whether the head is an empty node or, without an annotated head, whether there are no words."""
    if not isinstance(span, _IrregularMention):
        return False
    return not span.pieces if span.head is None else isinstance(span.head, EmptyNode)


def has_irregular_mentions(chains: Clustering) -> bool:
    """Return whether any mention is discontinuous or has an empty node."""
    return _IrregularMention in set(map(type, concatenate.from_iterable(chains)))


def get_node_order(node: Node) -> tuple[int, ...]:
    """Return a sort key that puts words and empty nodes in document order."""
    return (node,) if isinstance(node, int) else node


def list_nodes(span: Span) -> Sequence[Node]:
    """Return the words and empty nodes of a mention in document order."""
    if not isinstance(span, _IrregularMention):
        return range(span[0], span[1] + 1)
    nodes: list[Node] = [token for first, last in span.pieces for token in range(first, last + 1)]
    return sorted([*nodes, *span.empty_nodes], key=get_node_order)


def get_mention_order(span: Span) -> tuple[tuple[int, ...], tuple[int, ...], int]:
    """Return a sort key: the first node, then the last node, then the number of nodes."""
    if not isinstance(span, _IrregularMention):
        return (span[0],), (span[1],), span[1] - span[0] + 1
    nodes = list_nodes(span)
    return get_node_order(nodes[0]), get_node_order(nodes[-1]), len(nodes)


def flatten_chains(chains: Clustering) -> Clustering:
    """Return plain `(first, last)` spans, for a format or resolver that supports nothing else.

    A discontinuous mention covers its gaps, and one without words is omitted. Report `describe_flattening`.
    """
    flattened = (tuple((span[0], span[1]) for span in chain if get_pieces(span)) for chain in chains)
    return tuple(filter(None, flattened))


def describe_flattening(clusterings: Iterable[Clustering]) -> list[str]:
    """Return one note for each kind of mention that `flatten_chains` would change in `clusterings`."""
    spans = [
        span for chains in clusterings for chain in chains for span in chain if isinstance(span, Mention)
    ]
    counts = {
        "discontinuous mention(s) became one span each, from the first word to the last": sum(
            len(span.pieces) > 1 for span in spans
        ),
        "zero mention(s) were omitted, because they have no words": sum(not span.pieces for span in spans),
        "mention(s) lost their empty nodes": sum(bool(span.pieces and span.empty_nodes) for span in spans),
    }
    return [f"{count:,} {text}" for text, count in counts.items() if count]


def encode_mention(span: Span) -> list[Any]:
    """Return `[first, last]` for JSON, with an object as third item if there is more, except `attributes`."""
    details: dict[str, Any] = {}
    if isinstance(span, Mention):
        if len(span.pieces) != 1:
            details["pieces"] = [list(piece) for piece in span.pieces]
        if span.empty_nodes:
            details["empty_nodes"] = [list(node) for node in span.empty_nodes]
        if span.head is not None:
            details["head"] = span.head if isinstance(span.head, int) else list(span.head)
        if span.head_dependencies:
            details["head_dependencies"] = [list(dependency) for dependency in span.head_dependencies]
        if span.variant is not None:
            details["variant"] = span.variant
    return [span[0], span[1], details] if details else [span[0], span[1]]


def decode_mention(value: Sequence[Any]) -> Span:
    """Invert `encode_mention`. Raise TypeError or ValueError if `value` has another shape."""
    first, last, *rest = value
    if not rest:
        return first, last
    (details,) = rest
    if not isinstance(details, Mapping):
        raise TypeError(f"the third item of a mention must be an object, got {details!r}")
    head, variant = details.get("head"), details.get("variant")
    return create_mention(
        [(start, end) for start, end in details.get("pieces", [(first, last)])],
        head=head if head is None or isinstance(head, int) else EmptyNode(*head),
        empty_nodes=[EmptyNode(*node) for node in details.get("empty_nodes", ())],
        head_dependencies=[
            (governor, relation) for governor, relation in details.get("head_dependencies", ())
        ],
        anchor=first,
        variant=tuple(variant) if isinstance(variant, list) else variant,
    )
