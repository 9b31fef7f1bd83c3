"""The mention overlap ratio (Žabokrtský et al., 2022): the nodes that mentions share, whatever their chains.

Mentions are paired one to one so that the overlap is greatest, independently of the matching.
"""

from collections import Counter, defaultdict
from itertools import chain

from conll2011.mentions import Node, list_nodes
from conll2011.metrics.assignment import solve_assignment
from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_mor(table: Overlap) -> Counts:
    # Some optimal assignment pairs all identical mentions, so only the others need the solver.
    unpaired = Counter(chain.from_iterable(table.alignment.original_response))
    identical_size, key_nodes = 0, []
    for span in chain.from_iterable(table.alignment.key):
        if unpaired.get(span):
            unpaired[span] -= 1
            identical_size += len(list_nodes(span))
        else:
            key_nodes.append(list_nodes(span))
    response_nodes = list(map(list_nodes, unpaired.elements()))

    columns_by_node: defaultdict[Node, list[int]] = defaultdict(list)
    for column, nodes in enumerate(response_nodes):
        for node in nodes:
            columns_by_node[node].append(column)
    weights = Counter(
        [
            (row, column)
            for row, nodes in enumerate(key_nodes)
            for columns in filter(None, map(columns_by_node.get, nodes))
            for column in columns
        ]
    )
    shared_size = identical_size + sum(weights[pair] for pair in solve_assignment(weights))
    key_size, response_size = sum(map(len, key_nodes)), sum(map(len, response_nodes))
    return Counts(shared_size, identical_size + key_size, shared_size, identical_size + response_size)
