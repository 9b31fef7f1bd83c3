"""Parsing and ranking of one adjective selection query."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from conll2011.errors import UserError
from conll2011.support.tables import CellValue
from j2n.semantics.morphology import get_word_classes
from j2n.semantics.selection import Evidence, Query, Selector, get_backoff_counts
from j2n.semantics.translations import WORD

_GAP_PATTERN = re.compile(r"(?<!\w)_+(?!\w)|\[MASK\]|<mask>")
_MAX_CLUSTER_EXAMPLES = 8


class Ranking(NamedTuple):
    rows: list[dict[str, CellValue]]
    """The best adjective first."""
    cluster: list[str]
    """The most frequent nouns of the noun's cluster."""
    warnings: list[str]


def parse_query(adjectives: Sequence[str], context: str) -> Query:
    """Build a query from `context`, which is a noun or a sentence with one gap."""
    sides = _GAP_PATTERN.split(context.strip())
    if len(sides) == 1 and WORD.fullmatch(sides[0]):
        return Query(adjectives, sides[0].lower())
    if len(sides) != 2 or not WORD.search("".join(sides)):
        raise UserError(f"expected one noun, or a sentence with one ___ as its gap, got {context!r:.80}")
    before, after = sides
    following = WORD.match(after.lstrip().lower())
    noun = following[0] if following and "NOUN" in get_word_classes(following[0]) else ""
    return Query(adjectives, noun, (before, after))


def add_synonyms(selector: Selector, query: Query) -> Query:
    """Add the near-synonyms of the only adjective of `query`."""
    (adjective,) = query.adjectives
    if adjective not in selector.synonyms:
        raise UserError(
            f'the model has no near-synonyms of {adjective!r}; give two adjectives or more, as in "tall|high"'
        )
    return query._replace(adjectives=(adjective, *selector.synonyms[adjective]))


def rank_adjectives(selector: Selector, query: Query, *, clusters_only: bool = False) -> Ranking:
    evidence = selector.collect_evidence(query)
    if clusters_only:
        query = query._replace(gap=None)
    warnings = list(_iter_warnings(selector, query, evidence))
    probabilities = None if clusters_only else selector.predict_probabilities([query])[0].tolist()
    preferences = probabilities or list(map(get_backoff_counts, evidence))
    rows: list[dict[str, CellValue]] = [
        {
            "adjective": query.adjectives[index],
            **({"probability": round(probabilities[index], 4)} if probabilities else {}),
            **{name: value and round(value, 3) for name, value in evidence[index]._asdict().items()},
        }
        for index in sorted(range(len(evidence)), key=preferences.__getitem__, reverse=True)
    ]
    cluster = selector.get_cluster(query.noun)
    members = (noun for noun, noun_cluster in selector.clusters.items() if noun_cluster == cluster)
    return Ranking(rows, list(islice(members, _MAX_CLUSTER_EXAMPLES)), warnings)


def _iter_warnings(selector: Selector, query: Query, evidence: Sequence[Evidence]) -> Iterator[str]:
    pairs = zip(query.adjectives, evidence, strict=True)
    unseen = [adjective for adjective, counts in pairs if not counts.with_any_noun]
    if len(unseen) == len(evidence) and not query.gap:
        raise UserError(
            f"the corpus has none of {', '.join(unseen)} before a noun, so there is nothing to rank by; "
            "give a sentence with ___ to rank them with the language model"
        )
    if unseen:
        yield f"the corpus never has {' or '.join(unseen)} before a noun"
    if not query.gap and not selector.has_noun(query.noun):
        is_attested = any(counts.with_noun for counts in evidence)
        yield (
            f"the noun {query.noun!r} is {'rare' if is_attested else 'unknown'}, so the order "
            f"{'mostly' if is_attested else 'only'} shows how common each adjective is; "
            "try a sentence with ___"
        )
