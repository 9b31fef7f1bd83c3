"""Find the links that differ between two responses to one document, and classify each change.

Mentions are ordered by first token, then last. In a response, each mention has one link:

- *correct*, to the nearest earlier mention of its chain that the key also puts in one chain with it;
- failing that *wrong*, to the nearest earlier mention of its chain;
- *none*, if it opens its chain; or *absent*, if the response does not have the mention.

Correct is better than none or absent, and those are better than wrong. The links form a spanning tree of each
chain, so chains differ only where links or singletons do, and the correct links are those that MUC counts.
"""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from conll2011.document import Clustering, Span
from conll2011.mentions import get_mention_order
from harness.scoring.alignment import remove_repeated_spans


class Status(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    NONE = "none"
    ABSENT = "absent"


class Kind(StrEnum):
    REPAIRED = "repaired"
    BROKEN = "broken"
    MOVED = "moved"
    """Another antecedent, which is as correct or as wrong as the old one."""
    SINGLETON = "singleton"
    """A chain of one mention that only one response has. It is no link, but B³ and CEAF count it."""


class Link(NamedTuple):
    status: Status
    antecedent: Span | None = None


class Change(NamedTuple):
    mention: Span
    kind: Kind
    old: Link
    new: Link
    gold: Link
    """Link of the mention in the key; its status is never `wrong`."""

    @property
    def spans(self) -> list[Span]:
        """Spans of the mention and of its antecedents in both responses."""
        return [span for span in (self.mention, self.old.antecedent, self.new.antecedent) if span]


_STATUS_RANK = {Status.CORRECT: 1, Status.NONE: 0, Status.ABSENT: 0, Status.WRONG: -1}
_NONE, _ABSENT = Link(Status.NONE), Link(Status.ABSENT)


def find_link_changes(key: Clustering, old: Clustering, new: Clustering) -> list[Change]:
    """Return the changes from `old` to `new`, in text order."""
    # As in MUC, a span that the key repeats belongs to its last chain.
    entity_of = {span: index for index, chain in enumerate(key) for span in chain}
    gold = _find_key_links(key)
    old, new = _normalize_chains(old), _normalize_chains(new)
    shared = set(old) & set(new)
    old, new = (tuple(chain for chain in side if chain not in shared) for side in (old, new))
    old_links, new_links = _find_links(old, entity_of), _find_links(new, entity_of)
    singletons = {chain[0] for chain in old + new if len(chain) == 1}

    changes = []
    for mention in _sort_mentions(old_links | new_links):
        old_link, new_link = old_links.get(mention, _ABSENT), new_links.get(mention, _ABSENT)
        if old_link.antecedent != new_link.antecedent:
            gain = _STATUS_RANK[new_link.status] - _STATUS_RANK[old_link.status]
            kind = Kind.REPAIRED if gain > 0 else Kind.BROKEN if gain < 0 else Kind.MOVED
        elif old_link != new_link and mention in singletons:
            kind = Kind.SINGLETON
        else:
            continue
        changes.append(Change(mention, kind, old_link, new_link, gold.get(mention, _ABSENT)))
    return changes


def _sort_mentions(mentions: Iterable[Span]) -> list[Span]:
    """Return the distinct mentions in text order, in which a zero mention stands between its neighbours."""
    return sorted(dict.fromkeys(mentions), key=get_mention_order)


def _normalize_chains(response: Clustering) -> Clustering:
    return tuple(tuple(_sort_mentions(chain)) for chain in remove_repeated_spans(response))


def _find_links(response: Clustering, entity_of: dict[Span, int]) -> dict[Span, Link]:
    links = {}
    for chain in response:
        latest: dict[int, Span] = {}
        previous = None
        for mention in chain:
            entity = entity_of.get(mention)
            if entity in latest:
                links[mention] = Link(Status.CORRECT, latest[entity])
            else:
                links[mention] = Link(Status.WRONG, previous) if previous else _NONE
            if entity is not None:
                latest[entity] = mention
            previous = mention
    return links


def _find_key_links(key: Clustering) -> dict[Span, Link]:
    return {
        mention: Link(Status.CORRECT, previous) if previous else _NONE
        for chain in key
        for previous, mention in pairwise([None, *_sort_mentions(chain)])
        if mention
    }
