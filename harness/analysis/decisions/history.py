"""Replay a trace's links, to look up any mention's entity at any step of the resolution."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from conll2011.document import Span
from corenlp.trace import AGREEMENT_FEATURES, Link, MentionFeatures, ResolverTrace

_get_agreement_features = attrgetter(*AGREEMENT_FEATURES)


class Entity(NamedTuple):
    """A cluster of mentions between two merges."""

    step: int
    """Number of links made when the entity took this form."""
    size: int
    searching_mention: MentionFeatures
    """The only mention for which most of dcoref's sieves search an antecedent."""
    samples: tuple[MentionFeatures, ...]
    """One mention for each combination of agreement features in the entity."""


class LinkHistory:
    """A union-find without path compression, in which each edge keeps the index of its link."""

    def __init__(self, trace: ResolverTrace) -> None:
        self.links = trace.links
        self.mentions = {mention.span: mention for mention in trace.mentions}
        self._parents: dict[Span, tuple[Span, int]] = {}
        self._entities = {span: [Entity(0, 1, item, (item,))] for span, item in self.mentions.items()}
        for index, link in enumerate(trace.links):
            self._merge_entities(link, index)

    def get_entity(self, span: Span, step: int) -> Entity:
        """Return the entity of the mention `span` after the first `step` links."""
        entities = self._entities[self._find_root(span, step)]
        return entities[bisect_right(entities, step, key=lambda entity: entity.step) - 1]

    def find_joining_link(self, first: Span, second: Span) -> Link | None:
        """Return the link that put two mentions into one entity, or None if none did."""
        indices = range(len(self.links))
        index = bisect_right(
            indices, False, key=lambda i: self._find_root(first, i + 1) == self._find_root(second, i + 1)
        )
        return self.links[index] if index in indices else None

    def _find_root(self, span: Span, step: int) -> Span:
        while span in self._parents and self._parents[span][1] < step:
            span = self._parents[span][0]
        return span

    def _merge_entities(self, link: Link, index: int) -> None:
        roots = [self._find_root(span, index) for span in (link.mention, link.antecedent)]
        if roots[0] == roots[1] or not all(root in self._entities for root in roots):
            return
        source, target = (self._entities[root][-1] for root in roots)
        # dcoref keeps the antecedent's first mention, unless the other is earlier and not a pronoun.
        candidate, searching = source.searching_mention, target.searching_mention
        is_earlier = get_search_order(candidate.span) < get_search_order(searching.span)
        if is_earlier and candidate.type != "pronominal":
            searching = candidate
        samples = {_get_agreement_features(item): item for item in (*source.samples, *target.samples)}
        child, parent = roots if source.size <= target.size else reversed(roots)
        self._parents[child] = (parent, index)
        merged = Entity(index + 1, source.size + target.size, searching, tuple(samples.values()))
        self._entities[parent].append(merged)


def get_search_order(span: Span) -> tuple[int, int]:
    """Return the key by which dcoref orders mentions: left to right, and outer before inner."""
    return span[0], -span[1]
