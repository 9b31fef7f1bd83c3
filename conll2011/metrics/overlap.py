"""The overlap table of a key and a response, from which the metrics are counted.

A span should be listed once. The two official scorers treat repeated spans differently, so the table has
several sets of cells, which are one object when nothing is repeated. The reference scorer's rules are:

1. Of a response span that is in the key, the first copy stays. A chain left empty is removed.
2. A response span that is not in the key counts every time.
3. A key span counts every time in the size of a chain. Which copy is matched depends on the metric.

The CorefUD scorer counts every copy on one side, and looks it up in the last chain that has it on the other.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from conll2011.document import Clustering, Span
from conll2011.metrics.alignment import Alignment

Cells = Mapping[tuple[int, int], int]
"""The number of mentions that each (key chain, response chain) share. Pairs that share none are omitted."""


class Overlap(NamedTuple):
    alignment: Alignment
    """The chains themselves, for metrics that need more than the cells."""
    key_sizes: list[int]
    response_sizes: list[int]
    response_chain: Mapping[Span, int]
    """The index of the last response chain that has each span."""
    recall_cells: Cells
    precision_cells: Cells
    key_copies: Cells
    """Every copy of a key span counts, with the last response chain that has it."""
    all_copies: Cells
    """Every copy of a key span counts, with every response chain that has it."""
    distinct: Cells | None
    """If the reference scorer's rules apply to a repeated key span: it counts once in each of its chains."""
    key_repeats: Mapping[Span, list[int]]
    """Under the reference scorer's rules, the chain of each copy of each repeated span."""
    response_repeats: Mapping[Span, list[int]]


def build_overlap(alignment: Alignment) -> Overlap:
    return (_build_corefud_overlap if alignment.corefud_rules else _build_reference_overlap)(alignment)


def _build_reference_overlap(alignment: Alignment) -> Overlap:
    key_sizes, key_chain, key_repeats = _index_chains(alignment.key)
    response_sizes, response_chain, response_repeats = _index_chains(alignment.response)
    if response_repeats:
        first_copies = _keep_first_copies(alignment.response, key_chain)
        response_sizes, response_chain, response_repeats = _index_chains(first_copies)

    last_copies = Counter(
        [(k, r) for span, r in response_chain.items() if (k := key_chain.get(span)) is not None]
    )
    distinct, all_copies = None, last_copies
    if key_repeats:
        distinct, all_copies = last_copies.copy(), last_copies.copy()
        for span, (*earlier, last) in key_repeats.items():
            if (r := response_chain.get(span)) is not None:
                distinct.update((k, r) for k in set(earlier) - {last})
                all_copies.update((k, r) for k in earlier)
    return Overlap(
        alignment,
        key_sizes,
        response_sizes,
        response_chain,
        recall_cells=last_copies,
        precision_cells=last_copies,
        key_copies=all_copies,
        all_copies=all_copies,
        distinct=distinct,
        key_repeats=key_repeats,
        response_repeats=response_repeats,
    )


def _build_corefud_overlap(alignment: Alignment) -> Overlap:
    key_sizes, key_chain, _ = _index_chains(alignment.key)
    response_sizes, response_chain, response_repeats = _index_chains(alignment.original_response)
    counterparts = alignment.counterparts
    recall_cells = Counter(
        [
            (k, r)
            for k, chain in enumerate(alignment.key)
            for span in chain
            if (r := response_chain.get(counterparts.get(span, span))) is not None
        ]
    )
    precision_cells = Counter(
        [
            (k, r)
            for r, chain in enumerate(alignment.original_response)
            for span in chain
            if (k := key_chain.get(counterparts.get(span, span))) is not None
        ]
    )
    all_copies = recall_cells
    if response_repeats:
        all_copies = recall_cells + Counter(
            (k, r)
            for k, chain in enumerate(alignment.key)
            for span in chain
            for r in response_repeats.get(counterparts.get(span, span), [])[:-1]
        )
    return Overlap(
        alignment,
        key_sizes,
        response_sizes,
        response_chain,
        recall_cells,
        precision_cells,
        key_copies=recall_cells,
        all_copies=all_copies,
        distinct=None,
        key_repeats={},
        response_repeats={},
    )


def find_repeated_spans(chains: Clustering) -> dict[Span, list[int]]:
    """Return the spans that are listed more than once, each with the chain index of every copy."""
    if len(set().union(*chains)) == sum(map(len, chains)):
        return {}
    copies = defaultdict(list)
    for index, chain in enumerate(chains):
        for span in chain:
            copies[span].append(index)
    return {span: indices for span, indices in copies.items() if len(indices) > 1}


def _index_chains(chains: Clustering) -> tuple[list[int], dict[Span, int], dict[Span, list[int]]]:
    """Return the size of each chain, the last chain of each span, and the repeated spans."""
    chains = tuple(filter(None, chains))
    sizes = list(map(len, chains))
    chain_by_span = {span: index for index, chain in enumerate(chains) for span in chain}
    return sizes, chain_by_span, find_repeated_spans(chains) if len(chain_by_span) < sum(sizes) else {}


def _keep_first_copies(response: Clustering, key_chain: Mapping[Span, int]) -> Clustering:
    matched: set[Span] = set()
    chains = []
    for chain in response:
        kept = []
        for span in chain:
            if span not in matched:
                kept.append(span)
            if span in key_chain:
                matched.add(span)
        chains.append(tuple(kept))
    return tuple(chains)
