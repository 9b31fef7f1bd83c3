"""Count the coreference links of one document by class. A link is a pair of mentions of one chain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import comb
from typing import NamedTuple

from conll2011.document import Clustering, Document, Span
from harness.scoring.alignment import align_chains, remove_repeated_spans
from harness.scoring.mention_types import MentionType
from harness.scoring.options import ScoringOptions
from harness.scoring.targets import DocumentTargets

ALL_CLASS = "all"
TARGET_CLASS = "target"
TARGET_PRONOUN_CLASS = "target-pronoun"

Classifier = Callable[[Span], MentionType]


class LinkCounts(NamedTuple):
    """The number of links of each class."""

    correct: Counter[str]
    key: Counter[str]
    response: Counter[str]


class TargetLinks(NamedTuple):
    """The other mention of each link of one target."""

    correct: tuple[Span, ...]
    missed: tuple[Span, ...]
    spurious: tuple[Span, ...]


def format_label_class(label: str) -> str:
    return f"{TARGET_CLASS}:{label}"


def count_links(
    key: Clustering, response: Clustering, targets: DocumentTargets, classify: Classifier | None
) -> LinkCounts:
    """Count the links of aligned chains. Without `classify`, omit the classes that need mention types."""
    key, response = remove_repeated_spans(key), remove_repeated_spans(response)
    key_indices = {span: index for index, chain in enumerate(key) for span in chain}
    intersections = defaultdict(list)
    for response_index, chain in enumerate(response):
        for span in chain:
            if span in key_indices:
                intersections[key_indices[span], response_index].append(span)
    return LinkCounts(
        *(_count_chain_links(chains, targets, classify) for chains in (intersections.values(), key, response))
    )


def find_target_links(
    key: Document, response: Document, targets: Iterable[Span], options: ScoringOptions
) -> dict[Span, TargetLinks]:
    """Return the correct, missed and spurious links of each target. `options` must be resolved."""
    key_chains, response_chains = (
        {span: chain for chain in remove_repeated_spans(chains) for span in chain}
        for chains in align_chains(key, response, options)
    )
    links = {}
    for target in targets:
        expected, actual = (
            set(chains.get(target, ())) - {target} for chains in (key_chains, response_chains)
        )
        groups = expected & actual, expected - actual, actual - expected
        links[target] = TargetLinks(*(tuple(sorted(group)) for group in groups))
    return links


def _count_chain_links(
    chains: Iterable[Sequence[Span]], targets: DocumentTargets, classify: Classifier | None
) -> Counter[str]:
    """Count in closed form: enumerating the pairs would be quadratic in the length of a chain."""
    counts: Counter[str] = Counter()
    for chain in chains:
        size = len(chain)
        if size < 2:
            continue
        counts[ALL_CLASS] += comb(size, 2)
        if classify:
            for antecedent_count, span in enumerate(sorted(chain)):
                counts[classify(span)] += antecedent_count
        if chain_targets := [span for span in chain if span in targets]:
            target_counts = Counter(
                format_label_class(label) for s in chain_targets for label in set(targets[s])
            )
            target_counts[TARGET_CLASS] = len(chain_targets)
            for link_class, target_count in target_counts.items():
                counts[link_class] += comb(size, 2) - comb(size - target_count, 2)
            if classify:
                types = [classify(span) for span in chain if span not in targets]
                counts[TARGET_PRONOUN_CLASS] += len(chain_targets) * types.count(MentionType.PRONOUN)
    return counts
