"""Find the decisions that two traces of one document explain differently."""

from collections import defaultdict

from conll2011.document import Span
from corenlp.trace import ResolverTrace


def find_affected_mentions(trace: ResolverTrace, other_trace: ResolverTrace) -> set[Span] | None:
    """Return the mentions whose features differ, and those that links join with them.

    A decision on two other mentions has one explanation in both traces. Return None if that may not hold,
    because the links, spans or heads differ.
    """
    if trace.links != other_trace.links or len(trace.mentions) != len(other_trace.mentions):
        return None
    pairs = zip(trace.mentions, other_trace.mentions, strict=True)
    changed_pairs = [(mention, other) for mention, other in pairs if mention != other]
    if any((mention.span, mention.head) != (other.span, other.head) for mention, other in changed_pairs):
        return None

    neighbours: dict[Span, list[Span]] = defaultdict(list)
    for link in trace.links if changed_pairs else ():
        neighbours[link.mention].append(link.antecedent)
        neighbours[link.antecedent].append(link.mention)
    pending = [mention.span for mention, _ in changed_pairs]
    affected: set[Span] = set()
    while pending:
        if (span := pending.pop()) not in affected:
            affected.add(span)
            pending += neighbours[span]
    return affected
