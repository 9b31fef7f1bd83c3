"""Find the corrections that turn a response into the key, and classify each as an error.

After the span errors are corrected, each response chain is split into one part for each key entity, and
each key chain into one part for each response chain. A mention that the other side lacks is a part by itself.
The part with the chain's *anchor*, its first mention that is not a pronoun, stays; the others are errors.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from conll2011.document import Clustering, Span
from conll2011.mentions import get_mention_order, is_zero
from harness.analysis.errors.classes import CorefError, ErrorClass
from harness.analysis.errors.key_text import KeyText
from harness.scoring.mention_types import MentionType


class _SideClasses(NamedTuple):
    """The classes of the errors in a chain of the response, or in a chain of the key."""

    part: ErrorClass
    mention: ErrorClass
    entity: ErrorClass


_RESPONSE_CLASSES = _SideClasses(
    ErrorClass.CONFLATED_ENTITIES, ErrorClass.EXTRA_MENTION, ErrorClass.EXTRA_ENTITY
)
_KEY_CLASSES = _SideClasses(ErrorClass.DIVIDED_ENTITY, ErrorClass.MISSING_MENTION, ErrorClass.MISSING_ENTITY)


class _Correction(NamedTuple):
    """An error in the key's spans, with the fields of `CorefError` that the chains determine."""

    error_class: ErrorClass
    mentions: Sequence[Span]
    anchor: Span
    mention: Span
    antecedent: Span | None


def classify_errors(key: Clustering, response: Clustering, text: KeyText) -> list[CorefError]:
    """Return the errors of `response` in text order. Neither side may repeat a span."""
    key_spans = _pair_span_errors(key, response, text)
    response_spans = {key_span: span for span, key_span in key_spans.items()}
    key = _sort_chains(key)
    response = _sort_chains([key_spans.get(span, span) for span in chain] for chain in response)

    corrections = [
        _Correction(ErrorClass.SPAN_ERROR, [span], span, span, previous)
        for chain in key
        for span, previous in _get_predecessors(chain).items()
        if span in response_spans
    ]
    for chains, other_side, classes in ((response, key, _RESPONSE_CLASSES), (key, response, _KEY_CLASSES)):
        other_indices = {span: index for index, chain in enumerate(other_side) for span in chain}
        for chain in chains:
            corrections += _find_chain_corrections(chain, other_indices, classes, text)
    corrections.sort(key=lambda correction: get_mention_order(correction.mention))
    return [_build_error(correction, response_spans, text) for correction in corrections]


def _pair_span_errors(key: Clustering, response: Clustering, text: KeyText) -> dict[Span, Span]:
    """Map each response mention with wrong boundaries to its key mention."""
    key_spans, response_spans = (
        {span for chain in side for span in chain if not is_zero(span)} for side in (key, response)
    )
    pairs: dict[Span, Span] = {}
    for get_identity in (text.trim_span, text.find_matching_head):
        missing = _index_unique_spans(key_spans - response_spans - set(pairs.values()), get_identity)
        extra = _index_unique_spans(response_spans - key_spans - pairs.keys(), get_identity)
        pairs |= {span: missing[identity] for identity, span in extra.items() if identity in missing}
    return pairs


def _index_unique_spans(spans: set[Span], get_identity: Callable[[Span], Hashable]) -> dict[Hashable, Span]:
    """Index `spans` by identity. Spans that share one are omitted, as their pairing would be arbitrary."""
    groups = defaultdict(list)
    for span in spans:
        groups[get_identity(span)].append(span)
    return {identity: group[0] for identity, group in groups.items() if len(group) == 1}


def _find_chain_corrections(
    chain: Sequence[Span], other_indices: Mapping[Span, int], classes: _SideClasses, text: KeyText
) -> Iterator[_Correction]:
    """Yield the corrections of one chain, given the index of each mention's chain on the other side."""
    unmatched = [span for span in chain if span not in other_indices]
    parts = defaultdict(list)
    for span in chain:
        if span in other_indices:
            parts[other_indices[span]].append(span)
    if len(parts) == 1 and not unmatched:
        return
    non_pronouns = [span for span in chain if text.classify_mention(span) is not MentionType.PRONOUN]
    anchor = (non_pronouns or chain)[0]
    predecessors = _get_predecessors(chain)

    for index, part in parts.items():
        if index != other_indices.get(anchor):
            # The links within a part are correct, so the error is where the chain enters the part.
            members = {None, *part}
            mention = next((span for span in part if predecessors[span] not in members), part[0])
            yield _Correction(classes.part, part, anchor, mention, predecessors[mention])

    # Most pronouns are in some chain of any response, so finding only them is not finding the entity.
    has_match = any(span in other_indices for span in non_pronouns)
    if not has_match and (len(unmatched) > 1 or len(chain) == 1):
        mention = next((span for span in unmatched if predecessors[span] is not None), unmatched[0])
        yield _Correction(classes.entity, unmatched, anchor, mention, predecessors[mention])
    else:
        for span in unmatched:
            if span != anchor:
                yield _Correction(classes.mention, [span], anchor, span, predecessors[span])


def _build_error(correction: _Correction, response_spans: Mapping[Span, Span], text: KeyText) -> CorefError:
    def restore_span(span: Span) -> Span:
        return response_spans.get(span, span)

    error_class, mentions, anchor, mention, antecedent = correction
    distance = None
    if antecedent is not None:
        distance = text.get_sentence_index(mention) - text.get_sentence_index(antecedent)
    return CorefError(
        error_class,
        mentions=tuple(map(restore_span, mentions)),
        reference=anchor if error_class is ErrorClass.SPAN_ERROR else restore_span(anchor),
        mention=restore_span(mention),
        antecedent=None if antecedent is None else restore_span(antecedent),
        mention_type=text.classify_mention(mention),
        distance=distance,
    )


def _sort_chains(chains: Iterable[Iterable[Span]]) -> Clustering:
    return tuple(tuple(sorted(chain, key=get_mention_order)) for chain in chains)


def _get_predecessors(chain: Sequence[Span]) -> dict[Span, Span | None]:
    return {chain[0]: None} | {span: previous for previous, span in pairwise(chain)}
