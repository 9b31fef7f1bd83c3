"""Convert the resolver traces of all arms to and from the JSON records of a saved run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from conll2011.document import Document
from corenlp.trace import ResolverTrace, decode_trace, encode_trace
from harness.runs.comparison import Arm
from harness.runs.document_records import decode_span
from harness.runs.validation import require_index

_SAME_AS_FIRST_ARM = "same"


def encode_traces(arms: Sequence[Arm]) -> list[list[Any]]:
    """Return one list for each arm. A trace that equals the first arm's is stored once."""
    first_traces = dict(enumerate(arms[0].traces))
    records = []
    for arm_index, arm in enumerate(arms):
        reference = first_traces if arm_index else {}
        records.append([_encode_item(trace, reference.get(index)) for index, trace in enumerate(arm.traces)])
    return records


def _encode_item(trace: ResolverTrace | None, reference: ResolverTrace | None) -> Any:
    if trace is None:
        return None
    return _SAME_AS_FIRST_ARM if trace == reference else encode_trace(trace)


def attach_traces(arms: Sequence[Arm], records: Sequence[Sequence[Any]]) -> tuple[Arm, ...]:
    """Return `arms` with the traces that `encode_traces` encoded as `records`."""
    traced_arms: list[Arm] = []
    for arm, items in zip(arms, records, strict=True):
        traces = tuple(
            traced_arms[0].traces[index]
            if item == _SAME_AS_FIRST_ARM
            else _decode_item(item, arm.documents[index])
            for index, item in enumerate(items)
        )
        traced_arms.append(replace(arm, traces=traces))
    return tuple(traced_arms)


def _decode_item(item: Any, document: Document) -> ResolverTrace | None:
    if item is None:
        return None
    trace, token_count = decode_trace(item), document.length
    for mention in trace.mentions:
        decode_span(mention.span, token_count)
        require_index(mention.head, token_count, "head token of a mention")
    for link in trace.links:
        decode_span(link.mention, token_count)
        decode_span(link.antecedent, token_count)
    return trace
