"""Attribute a changed link to the retagged words that probably caused it."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

from conll2011.document import Clustering, Span
from harness.analysis.changes import Change
from harness.report.passage import Passage


class Proximity(IntEnum):
    """Location of a retagged word relative to a changed link, closest first."""

    IN_LINK = 0
    IN_CHAIN = 1
    OUTSIDE = 2


class CauseFinder:
    """Finds the causes of changes in one document. `chains` are those of both responses."""

    def __init__(self, passage: Passage, chains: Clustering) -> None:
        self._passage = passage
        self._retagged_chain_members: dict[Span, set[Span]] = defaultdict(set)
        for chain in chains if passage.retags else ():
            if members := set(filter(passage.find_retagged_tokens, chain)):
                for span in chain:
                    self._retagged_chain_members[span] |= members

    def find_causes(self, change: Change) -> tuple[Proximity, list[int]]:
        """Return the retagged tokens in the link, else those in its chains, else the nearest one."""
        if tokens := self._find_retagged_tokens(change.spans):
            return Proximity.IN_LINK, tokens
        members = (member for span in change.spans for member in self._retagged_chain_members[span])
        if tokens := self._find_retagged_tokens(members):
            return Proximity.IN_CHAIN, tokens
        boundaries = [token for span in change.spans for token in span]
        distances = ((min(abs(end - token) for end in boundaries), token) for token in self._passage.retags)
        return Proximity.OUTSIDE, [token for _, token in sorted(distances)[:1]]

    def _find_retagged_tokens(self, mentions: Iterable[Span]) -> list[int]:
        # A word affects a mention mostly as its head, which is more probable in a short mention.
        shortest_first = sorted(mentions, key=lambda span: (span[1] - span[0], span))
        tokens = (token for span in shortest_first for token in self._passage.find_retagged_tokens(span))
        return list(dict.fromkeys(tokens))
