"""Decode stanza's `coref_chains=`, which labels every word of a mention: `start-repr-id0,unit-id3`.

A cell lists the mentions of one chain in order of their first word, so mentions that cross are unambiguous.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from conll2011.columns import BracketError
from conll2011.document import Clustering, Span
from conll2011.formats.corefud.reader import MentionFactory, NodeCell
from conll2011.mentions import EmptyNode, Node

_LABEL = re.compile(r"(unit|start|middle|end)-(?:repr-)?(id[0-9]+)")


def decode_stanza_chains(cells: Sequence[NodeCell], empty_nodes: Mapping[EmptyNode, str]) -> Clustering:
    """Return the chains in `cells`, or raise BracketError with a line number."""
    factory = MentionFactory(empty_nodes, has_heads=False)
    chains: dict[str, list[Span]] = {}
    open_mentions: defaultdict[str, deque[tuple[Node, int]]] = defaultdict(deque)
    for node, value, line in cells:
        continued = []
        for label in value.split(","):
            if not (match := _LABEL.fullmatch(label)):
                raise BracketError(f"coref_chains has {label[:60]!r}; expected a label like start-id0", line)
            position, chain_id = match.groups()
            chain = chains.setdefault(chain_id, [])
            if position in ("unit", "start"):
                start = (node, line)
            elif open_mentions[chain_id]:
                start = open_mentions[chain_id].popleft()
            else:
                raise BracketError(f"{label!r} continues a mention that was never opened", line)
            if position in ("unit", "end"):
                chain.append(factory.build_span(start[0], node))
            else:
                continued.append((chain_id, start))
        for chain_id, start in continued:
            open_mentions[chain_id].append(start)
    if unclosed := [(line, chain_id) for chain_id, starts in open_mentions.items() for _, line in starts]:
        line, chain_id = min(unclosed)
        raise BracketError(f"'start-{chain_id}' opens a mention that is never closed", line)
    return tuple(tuple(sorted(chain)) for chain in chains.values())
