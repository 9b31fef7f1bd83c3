"""Decode a document's `Entity=` brackets into chains.

Brackets are read from left to right, so `e1)(e1` is two mentions that share a node. A closing bracket ends
the most recently opened piece that has the same id and piece number.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from conll2011.columns import BracketError
from conll2011.document import Clustering, Span
from conll2011.formats.corefud.brackets import Attributes, Piece, parse_brackets
from conll2011.mentions import (
    EmptyNode,
    Mention,
    Node,
    create_contiguous_mention,
    create_mention,
    get_mention_order,
    get_node_order,
    list_nodes,
    replace_mention,
)

NodeCell = tuple[Node, str, int]
"""A node, the value of its coreference attribute, and its line number."""

_PLACEHOLDER = (-1, -1)

_OpenMention = tuple[int, int, Attributes, int, Node, tuple[tuple[Node, Node], ...]]
"""Line number, index in the chain, attributes, head, first node of the open piece, and the closed pieces."""

_Stacks = defaultdict[tuple[str, Piece | None], list[_OpenMention]]


def decode_entities(
    cells: Sequence[NodeCell], fields: tuple[str, ...], empty_nodes: Mapping[EmptyNode, str]
) -> Clustering:
    """Return the chains in `cells`, or raise BracketError with a line number.

    `fields` are those of `# global.Entity`, and `empty_nodes` has the DEPS cell of each empty node.
    """
    decoder = _EntityDecoder(MentionFactory(empty_nodes, has_heads="head" in fields))
    decoder.add_cells(cells, fields)
    return decoder.finish_chains()


class MentionFactory:
    """Builds the mentions of one document from the first and last node of their pieces."""

    def __init__(self, empty_nodes: Mapping[EmptyNode, str], *, has_heads: bool) -> None:
        self.dependencies, self.has_heads = empty_nodes, has_heads
        self.empty_nodes = sorted(empty_nodes)

    def build_span(self, first: Node, last: Node, head: int = 0, attributes: Attributes = ()) -> Mention:
        """Return a mention of one piece. This is the fast path of `build_mention`."""
        if isinstance(first, int) and isinstance(last, int):
            if not self.has_heads:
                # Outside CorefUD, a span implies the empty nodes between its words.
                return create_contiguous_mention(first, last, None, attributes)
            if head <= last - first + 1 and not (self.empty_nodes and self._find_empty_nodes(first, last)):
                return create_contiguous_mention(first, last, first + (head and head - 1), attributes)
        return self.build_mention([(first, last)], head, attributes)

    def build_mention(
        self, pieces: Sequence[tuple[Node, Node]], head: int, attributes: Attributes
    ) -> Mention:
        """Return a mention whose head is its node number `head`, counted from 1; the first for 0."""
        empty_nodes = [node for piece in pieces for node in self._find_empty_nodes(*piece)]
        word_spans = [(_get_next_word(first), get_node_order(last)[0]) for first, last in pieces]
        mention = create_mention(
            [(first, last) for first, last in word_spans if first <= last],
            empty_nodes=empty_nodes,
            attributes=attributes,
            anchor=max(word_spans[0][1], 0),
        )
        nodes = list_nodes(mention)
        head_node = nodes[_get_head_index(head, len(nodes))]
        return replace_mention(
            mention,
            head=head_node if self.has_heads else None,
            head_dependencies=self._parse_dependencies(head_node),
        )

    def _find_empty_nodes(self, first: Node, last: Node) -> list[EmptyNode]:
        start = bisect_left(self.empty_nodes, get_node_order(first))
        return self.empty_nodes[start : bisect_right(self.empty_nodes, get_node_order(last))]

    def _parse_dependencies(self, node: Node) -> list[tuple[str, str]]:
        if isinstance(node, int):
            return []
        entries = (entry.partition(":") for entry in self.dependencies[node].split("|"))
        return [(governor, relation) for governor, colon, relation in entries if colon]


def _get_next_word(node: Node) -> int:
    return node if isinstance(node, int) else node.previous_token + 1


def _get_head_index(head: int, node_count: int) -> int:
    if head > node_count:
        raise ValueError(f"the head of the mention that ends here is {head}; expected 1 to {node_count}")
    return head and head - 1


class _EntityDecoder:
    def __init__(self, factory: MentionFactory) -> None:
        self.factory = factory
        self.chains: defaultdict[str, list[Span]] = defaultdict(list)
        self.first_openings: dict[str, tuple[int, bool, int]] = {}
        self.open_pieces: _Stacks = defaultdict(list)
        self.awaited_pieces: _Stacks = defaultdict(list)

    def add_cells(self, cells: Sequence[NodeCell], fields: tuple[str, ...]) -> None:
        chains, open_pieces, build_span = self.chains, self.open_pieces, self.factory.build_span
        mention: _OpenMention
        try:
            for node, value, line in cells:
                for chain_id, opens, closes, piece, head, attributes in parse_brackets(value, fields):
                    chain = chains[chain_id]
                    if not opens:
                        if not (stack := open_pieces[chain_id, piece]):
                            label = _format_label(chain_id, piece)
                            raise ValueError(f"'{label})' closes a mention that was never opened")
                        mention = stack.pop()
                    elif piece and piece[0] != 1:
                        mention = self._continue_mention(chain_id, piece, head, node)
                    else:
                        # The position of a chain is that in a CoNLL column: one-token mentions come first.
                        if not chain or (closes and self.first_openings[chain_id][0] == line):
                            self.first_openings[chain_id] = (line, not closes, len(self.first_openings))
                        mention = (line, len(chain), attributes, head, node, ())
                        chain.append(_PLACEHOLDER)

                    if not closes:
                        open_pieces[chain_id, piece].append(mention)
                    elif piece:
                        self._close_piece(chain_id, piece, mention, node)
                    else:
                        _, index, attributes, head, start, _ = mention
                        chain[index] = build_span(start, node, head, attributes)
        except ValueError as error:
            raise BracketError(str(error), line) from None

    def _continue_mention(self, chain_id: str, piece: Piece, head: int, node: Node) -> _OpenMention:
        """Return the mention that awaits `piece`, which starts at `node`."""
        if not (stack := self.awaited_pieces[chain_id, piece]):
            label = _format_label(chain_id, piece)
            raise ValueError(f"'({label}' continues a mention that lacks piece {piece[0] - 1}")
        line, index, attributes, earlier_head, _, pieces = stack.pop()
        return line, index, attributes, head or earlier_head, node, pieces

    def _close_piece(self, chain_id: str, piece: Piece, mention: _OpenMention, node: Node) -> None:
        line, index, attributes, head, start, pieces = mention
        pieces += ((start, node),)
        number, count = piece
        if number == count:
            self.chains[chain_id][index] = self.factory.build_mention(pieces, head, attributes)
        else:
            mention = (line, index, attributes, head, start, pieces)
            self.awaited_pieces[chain_id, (number + 1, count)].append(mention)

    def finish_chains(self) -> Clustering:
        """Return the chains in the order of the official scorer, which decides how repeated spans count."""
        for stacks, problem in (self.open_pieces, "is never closed"), (self.awaited_pieces, "lacks a piece"):
            if unfinished := [(stack[0][0], label[0]) for label, stack in stacks.items() if stack]:
                line, chain_id = min(unfinished)
                raise BracketError(f"'({chain_id}' opens a mention that {problem}", line)
        ids = sorted(self.chains, key=self.first_openings.__getitem__)
        if self.factory.has_heads:
            groups = [list(group) for _, group in groupby(ids, lambda i: self.first_openings[i][0])]
            ids = []
            for group in groups:
                ids += sorted(group, key=self._get_udapi_order) if len(group) > 1 else group
        return tuple([tuple(sorted(self.chains[chain_id])) for chain_id in ids])

    def _get_udapi_order(self, chain_id: str) -> tuple[int, tuple[int, ...], str]:
        """Order chains that start at one node: by their first mention's length and end, then by id."""
        orders = map(get_mention_order, self.chains[chain_id])
        _, negated_length, last = min([(first, -length, last) for first, last, length in orders])
        return negated_length, last, chain_id


def _format_label(chain_id: str, piece: Piece | None) -> str:
    return f"{chain_id}[{piece[0]}/{piece[1]}]" if piece else chain_id
