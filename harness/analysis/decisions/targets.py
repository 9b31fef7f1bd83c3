"""List the key's links of the target phrases, which are explained whether or not an arm changes them."""

from itertools import pairwise
from typing import NamedTuple

from conll2011.document import Span
from conll2011.mentions import get_mention_order
from harness.analysis.comparison import AnalyzedComparison, cache_analysis


class TargetLink(NamedTuple):
    """Two consecutive mentions of a key chain, of which at least one is a target."""

    mention: Span
    antecedent: Span


@cache_analysis
def list_target_links(comparison: AnalyzedComparison) -> dict[int, list[TargetLink]]:
    """Return the links by document index, for the documents that have any."""
    links_by_document = {}
    for index, targets in enumerate(comparison.target_mentions):
        chains = comparison.get_alignment(comparison.baseline, index).key if targets else ()
        links = [
            TargetLink(mention, antecedent)
            for chain in chains
            for antecedent, mention in pairwise(sorted(dict.fromkeys(chain), key=get_mention_order))
            if mention in targets or antecedent in targets
        ]
        if links:
            links_by_document[index] = sorted(links, key=lambda link: get_mention_order(link.mention))
    return links_by_document
