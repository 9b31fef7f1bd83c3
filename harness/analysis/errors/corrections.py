"""Correct any subset of a response's errors."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from conll2011.document import Clustering, Span
from harness.analysis.errors.classes import CorefError, ErrorClass


def apply_corrections(key: Clustering, response: Clustering, errors: Iterable[CorefError]) -> Clustering:
    """Return `response` with `errors` corrected. Correcting all of its errors gives the chains of `key`.

    A mention that the corrections leave alone in its chain stays only if the key has it.
    """
    errors_by_class = defaultdict(list)
    for error in errors:
        errors_by_class[error.error_class].append(error)
    chain_ids = {span: index for index, chain in enumerate(response) for span in chain}
    new_ids = count(len(response))

    for error in errors_by_class[ErrorClass.CONFLATED_ENTITIES]:
        chain_ids |= dict.fromkeys(error.mentions, next(new_ids))
    for error_class in (ErrorClass.EXTRA_MENTION, ErrorClass.EXTRA_ENTITY):
        for error in errors_by_class[error_class]:
            for span in error.mentions:
                del chain_ids[span]
    for error_class in (ErrorClass.DIVIDED_ENTITY, ErrorClass.MISSING_MENTION, ErrorClass.MISSING_ENTITY):
        for error in errors_by_class[error_class]:
            # An anchor that the response lacks is added with the first mention that refers to it.
            chain_ids |= dict.fromkeys(error.mentions, chain_ids.setdefault(error.reference, next(new_ids)))

    key_spans = {error.mention: error.reference for error in errors_by_class[ErrorClass.SPAN_ERROR]}
    chains: dict[int, list[Span]] = defaultdict(list)
    for span, chain_id in chain_ids.items():
        chains[chain_id].append(key_spans.get(span, span))
    allowed_singletons = set().union(*key, *(chain for chain in response if len(chain) == 1))
    return tuple(
        tuple(chain) for chain in chains.values() if len(chain) > 1 or chain[0] in allowed_singletons
    )
