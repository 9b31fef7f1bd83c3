"""BLANC (Luo et al., 2014): links within and between chains, counted without being listed.

Two mentions have a coreference link if some chain contains both, and a non-coreference link if two different
chains have one each. Links are sets, as in the reference scorer, so repeated spans can have both kinds, and
can link to themselves.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeVar

from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap

Group = TypeVar("Group", bound=Hashable)


class _Links(NamedTuple):
    coref: int
    noncoref: int


class _Pairs(NamedTuple):
    """Numbers of pairs of different spans."""

    total: int
    together: int
    """Some group contains both."""
    never_apart: int
    """One group contains both, and no other contains either."""


def count_coref_links(table: Overlap) -> Counts:
    key, response, shared = _count_links(table)
    return Counts(shared.coref, key.coref, shared.coref, response.coref)


def count_noncoref_links(table: Overlap) -> Counts:
    key, response, shared = _count_links(table)
    return Counts(shared.noncoref, key.noncoref, shared.noncoref, response.noncoref)


def _count_links(table: Overlap) -> tuple[_Links, _Links, _Links]:
    return (
        _count_side_links(table.key_sizes, table.key_repeats.values()),
        _count_side_links(table.response_sizes, table.response_repeats.values()),
        _count_shared_links(table),
    )


def _count_side_links(sizes: Sequence[int], repeats: Collection[list[int]]) -> _Links:
    """Count the links of a key or of a response."""
    pairs = _count_pairs(dict(enumerate(sizes)), repeats)
    twice_in_a_chain = sum(len(set(chains)) < len(chains) for chains in repeats)
    in_two_chains = sum(len(set(chains)) > 1 for chains in repeats)
    return _Links(pairs.together + twice_in_a_chain, pairs.total - pairs.never_apart + in_two_chains)


def _count_shared_links(table: Overlap) -> _Links:
    """Count the links that key and response both have. The response lists a shared span once."""
    repeats = {span: chains for span, chains in table.key_repeats.items() if span in table.response_chain}
    by_key: defaultdict[int, int] = defaultdict(int)
    for (k, _), shared in table.key_copies.items():
        by_key[k] += shared
    by_response: defaultdict[int, int] = defaultdict(int)
    for (_, r), shared in table.recall_cells.items():
        by_response[r] += shared

    in_key, in_response = _count_pairs(by_key, repeats.values()), _count_pairs(by_response, [])
    in_both = _count_pairs(
        table.key_copies,
        [[(k, table.response_chain[span]) for k in chains] for span, chains in repeats.items()],
    )
    never_apart_in_either = in_key.never_apart + in_response.never_apart - in_both.never_apart
    return _Links(in_both.together, in_both.total - never_apart_in_either)


def _count_pairs(sizes: Mapping[Group, int], repeats: Collection[list[Group]]) -> _Pairs:
    """Count pairs from group `sizes`, which include every copy, and the groups of each repeated span."""
    total = comb(sum(sizes.values()) - sum(len(groups) - 1 for groups in repeats), 2)
    if not repeats:
        together = _count_pairs_within(sizes.values())
        return _Pairs(total, together, together)

    exclusive = dict(sizes)
    multi_group_spans: defaultdict[Group, list[int]] = defaultdict(list)
    for span, groups in enumerate(repeats):
        for group in groups:
            exclusive[group] -= 1
        if len(set(groups)) == 1:
            exclusive[groups[0]] += 1
        else:
            for group in set(groups):
                multi_group_spans[group].append(span)
    never_apart = _count_pairs_within(exclusive.values())
    mixed = sum(exclusive[group] * len(spans) for group, spans in multi_group_spans.items())
    # Two spans that share several groups still have one link.
    multi_group_pairs = {pair for spans in multi_group_spans.values() for pair in combinations(spans, 2)}
    return _Pairs(total, never_apart + mixed + len(multi_group_pairs), never_apart)


def _count_pairs_within(sizes: Iterable[int]) -> int:
    return sum([size * (size - 1) for size in sizes]) // 2
