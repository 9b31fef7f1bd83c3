"""Encode a document's chains as `Entity=` brackets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from conll2011.document import Chain, Document, Span, get_sentence_offsets
from conll2011.heads import find_head
from conll2011.mentions import (
    EmptyNode,
    Mention,
    Node,
    get_annotated_head,
    get_empty_nodes,
    get_node_order,
    get_pieces,
    list_nodes,
    merge_spans,
)

_STANDARD_FIELDS = ("eid", "etype", "head", "other")
_HEADLESS_FIELDS = ("eid", "etype", "other")
_STANDARD_NAMES = {"GRP": "eid", "entity": "etype"}


class EncodedEntities(NamedTuple):
    fields: tuple[str, ...]
    """The fields for `# global.Entity`."""
    values: Mapping[Node, str]
    """The `Entity=` value of each node that has one."""
    ids: Mapping[str, str]
    """The id that is written for each id that was read."""


class EntityEncoder:
    """Encodes the documents of one file, in which CorefUD requires a chain's id to be unique."""

    def __init__(self) -> None:
        self._path_by_id: dict[str, str | None] = {}
        self._last_number = 0

    def encode_document(
        self, document: Document, empty_nodes: Iterable[EmptyNode], *, with_heads: bool
    ) -> EncodedEntities:
        """Return the brackets of `document`, whose rows are its words and `empty_nodes`."""
        chains = tuple(filter(None, document.chains))
        fields = _choose_fields(chains) if with_heads else _HEADLESS_FIELDS
        offsets = get_sentence_offsets(document.sentences)
        nodes: list[Node] = sorted([*range(offsets[-1]), *empty_nodes], key=get_node_order)
        positions = {node: position for position, node in enumerate(nodes)}
        pieces, ids = [], {}
        for chain, chain_id in zip(chains, self._assign_ids(chains, document), strict=True):
            for span in chain:
                if get_pieces(span) and not 0 <= span[0] <= span[1] < offsets[-1]:
                    raise ValueError(
                        f"mention {span[0]}-{span[1]} lies outside a document of {offsets[-1]} tokens"
                    )
                attributes = _get_attributes(span)
                ids[attributes.pop("eid", "")] = chain_id
                is_explicit = "head" in attributes and len(nodes) > offsets[-1]
                runs = _find_row_runs(span, positions, is_explicit=is_explicit)
                if with_heads:
                    head = positions[_choose_head(document, span, offsets)]
                    attributes["head"] = str(sum(min(b, head) - a + 1 for a, b in runs if a <= head))
                for number, (first, last) in enumerate(runs, 1):
                    label = chain_id if len(runs) == 1 else f"{chain_id}[{number}/{len(runs)}]"
                    pieces.append((first, last, label, _format_fields(label, attributes, fields)))
        if with_heads:
            # CorefUD orders the brackets of one span by id.
            pieces.sort(key=lambda piece: piece[2])
        values = {nodes[position]: value for position, value in _format_cells(pieces).items()}
        return EncodedEntities(fields, values, ids)

    def _assign_ids(self, chains: Sequence[Chain], document: Document) -> list[str]:
        """Keep each `eid` unless another chain or input file has it, and number the other chains."""
        path = document.origin.path if document.origin else document.id
        kept_ids: dict[str, int] = {}
        for index, chain in enumerate(chains):
            chain_id = dict(chain[0].attributes).get("eid") if isinstance(chain[0], Mention) else None
            if chain_id and self._path_by_id.setdefault(chain_id, path) == path:
                kept_ids.setdefault(chain_id, index)
        id_by_index = {index: chain_id for chain_id, index in kept_ids.items()}
        return [id_by_index.get(index) or self._create_id() for index in range(len(chains))]

    def _create_id(self) -> str:
        while True:
            self._last_number += 1
            if (chain_id := f"e{self._last_number}") not in self._path_by_id:
                self._path_by_id[chain_id] = None
                return chain_id


def _choose_fields(chains: Sequence[Chain]) -> tuple[str, ...]:
    """Return the fields with which the chains were read if valid in CorefUD, else the standard ones."""
    span = chains[0][0] if chains else None
    names = tuple(name for name, _ in span.attributes) if isinstance(span, Mention) else ()
    return names if names[:3] == _STANDARD_FIELDS[:3] else _STANDARD_FIELDS


def _get_attributes(span: Span) -> dict[str, str]:
    attributes = span.attributes if isinstance(span, Mention) else ()
    return {_STANDARD_NAMES.get(name, name): value for name, value in attributes}


def _choose_head(document: Document, span: Span, offsets: Sequence[int]) -> Node:
    head = get_annotated_head(span)
    if head is not None:
        return head
    return find_head(document, span, offsets) if get_pieces(span) else get_empty_nodes(span)[0]


def _find_row_runs(span: Span, positions: Mapping[Node, int], *, is_explicit: bool) -> list[Span]:
    """Return the runs of rows of a mention. Unless it `is_explicit`, it includes inner empty nodes."""
    if is_explicit:
        return merge_spans((positions[node], positions[node]) for node in list_nodes(span))
    runs = [(positions[first], positions[last]) for first, last in get_pieces(span)]
    return merge_spans(runs + [(positions[node], positions[node]) for node in get_empty_nodes(span)])


def _format_fields(label: str, attributes: Mapping[str, str], fields: Sequence[str]) -> str:
    """Return the text of an opening bracket. Attributes that have no field go into `other`."""
    other = [attributes.get("other", "")]
    other += [
        f"{name}:{quote(value, safe='%:')}"
        for name, value in attributes.items()
        if value and name not in fields
    ]
    values = {**attributes, "eid": label, "other": ",".join(filter(None, other)).replace("-", "%2D")}
    return "-".join(values.get(name, "") for name in fields).rstrip("-")


def _format_cells(pieces: Iterable[tuple[int, int, str, str]]) -> dict[int, str]:
    """Return the cell of each row, from each piece's first row, last row, label and opening text."""
    opens, singles, closes = (
        defaultdict[int, str](str),
        defaultdict[int, str](str),
        defaultdict[int, str](str),
    )
    for first, last, label, text in sorted(pieces, key=lambda piece: (piece[0], -piece[1])):
        if first == last:
            singles[first] += f"({text})"
        else:
            opens[first] += f"({text}"
            closes[last] = f"{label})" + closes[last]
    return {
        row: closes[row] + opens[row] + singles[row] if opens[row] else singles[row] + closes[row]
        for row in {*opens, *singles, *closes}
    }


def rename_links(value: str, ids: Mapping[str, str]) -> str:
    """Return a `Bridge=` or `SplitAnte=` value with the written `ids`, without links to removed chains."""
    links = []
    for link in value.split(","):
        ends, colon, relation = link.partition(":")
        # The older notation of GUM prefixes an id with the entity type.
        new_ids = [ids.get(end.rpartition("-")[2]) if end else None for end in ends.split("<")]
        if all(new_ids):
            links.append("<".join(filter(None, new_ids)) + colon + relation)
    return ",".join(links)
