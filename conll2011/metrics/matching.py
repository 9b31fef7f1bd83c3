"""The weights by which the CorefUD scorer pairs mentions that are not equal."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

from conll2011.document import Span
from conll2011.mentions import (
    EmptyNode,
    Mention,
    Node,
    get_annotated_head,
    get_empty_nodes,
    get_mention_order,
    list_nodes,
)
from conll2011.metrics.ordered_assignment import solve_ordered_assignment

Weights = dict[tuple[int, int], float]
"""The positive weight of each (key index, response index) that may be paired."""

_LABELLED_DEPENDENCY_WEIGHT = 10


def pair_mentions(
    key: Iterable[Span],
    response: Iterable[Span],
    weigh_matches: Callable[[Sequence[Span], Sequence[Span]], Weights],
) -> list[tuple[Span, Span]]:
    """Return the one-to-one (key mention, response mention) pairs of greatest total weight."""
    rows, columns = sorted(key, key=get_mention_order), sorted(response, key=get_mention_order)
    pairs = solve_ordered_assignment(weigh_matches(rows, columns), len(rows), len(columns))
    return [(rows[row], columns[column]) for row, column in pairs]


def weigh_head_matches(key: Sequence[Span], response: Sequence[Span]) -> Weights:
    """Weigh mentions with the same head by the fraction of the key mention that they share."""
    rows_by_head = _index_by_head(key)
    weights: Weights = {}
    for column, span in enumerate(response):
        for row in rows_by_head.get(get_annotated_head(span), ()):
            key_nodes = set(list_nodes(key[row]))
            weights[row, column] = len(key_nodes.intersection(list_nodes(span))) / len(key_nodes)
    return weights


def weigh_partial_matches(key: Sequence[Span], response: Sequence[Span]) -> Weights:
    """Weigh a response mention inside a key mention that includes its head by the fraction that it covers."""
    rows_by_head = _index_by_head(key)
    weights: Weights = {}
    for column, span in enumerate(response):
        nodes = list_nodes(span)
        for row in [row for node in nodes for row in rows_by_head.get(node, ())]:
            key_nodes = set(list_nodes(key[row]))
            if key_nodes.issuperset(nodes):
                weights[row, column] = len(nodes) / len(key_nodes)
    return weights


def weigh_zero_matches(key: Sequence[Span], response: Sequence[Span]) -> Weights:
    """Weigh zeros of one sentence by the F1 of their labelled dependencies, then of their governors."""
    rows_by_sentence = defaultdict(list)
    for row, span in enumerate(key):
        rows_by_sentence[_get_zero_sentence(span)].append(row)
    weights: Weights = {}
    for column, span in enumerate(response):
        actual = _get_head_dependencies(span)
        for row in rows_by_sentence.get(_get_zero_sentence(span), ()):
            expected = _get_head_dependencies(key[row])
            governor_f1 = _compute_f1([governor for governor, _ in expected], [g for g, _ in actual])
            if governor_f1:
                weights[row, column] = (
                    _LABELLED_DEPENDENCY_WEIGHT * _compute_f1(expected, actual) + governor_f1
                )
    return weights


def _index_by_head(spans: Sequence[Span]) -> dict[Node | None, list[int]]:
    indices = defaultdict(list)
    for index, span in enumerate(spans):
        indices[get_annotated_head(span)].append(index)
    return indices


def _get_zero_sentence(span: Span) -> int:
    head = get_annotated_head(span)
    return (head if isinstance(head, EmptyNode) else get_empty_nodes(span)[0]).sentence


def _get_head_dependencies(span: Span) -> tuple[tuple[str, str], ...]:
    return span.head_dependencies if isinstance(span, Mention) else ()


def _compute_f1(expected: Collection[Hashable], actual: Collection[Hashable]) -> float:
    shared_count = len(set(expected).intersection(actual))
    if not shared_count:
        return 0.0
    recall, precision = shared_count / len(set(expected)), shared_count / len(set(actual))
    return 2 * recall * precision / (recall + precision)
