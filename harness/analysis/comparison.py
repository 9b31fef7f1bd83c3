"""Compute and cache the results that follow from a `ComparisonData`: scores, tests and changed links."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from conll2011.document import Clustering, Span
from conll2011.metrics import Alignment
from harness.analysis.changes import Change, find_link_changes
from harness.analysis.targets import find_targets
from harness.runs.comparison import Arm, ComparisonData
from harness.runs.document_records import are_identical
from harness.scoring.alignment import align_documents
from harness.scoring.links import LinkScoreboard, build_link_scoreboard
from harness.scoring.options import ScoringOptions, resolve_options
from harness.scoring.scoreboard import Scoreboard, build_scoreboard
from harness.scoring.targets import Targets

Result = TypeVar("Result")


class AnalyzedComparison(ComparisonData):
    """A comparison with its derived results, each computed on first use. Reports take this type."""

    @cached_property
    def resolved_options(self) -> ScoringOptions:
        return resolve_options(self.options, self.key)

    @cached_property
    def target_mentions(self) -> Targets:
        """For each document, the spans of the link class `target` with their labels."""
        return find_targets(self)

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return self._build_scores(build_scoreboard)

    @cached_property
    def link_scoreboard(self) -> LinkScoreboard:
        return self._build_scores(build_link_scoreboard)

    @cached_property
    def changed(self) -> dict[str, tuple[int, ...]]:
        """For each arm, the indices of the documents whose aligned chains differ from its baseline's."""
        return {
            arm.name: tuple(index for index in range(len(self.key)) if self._has_changed(arm, index))
            for arm in self.arms
        }

    @cached_property
    def link_changes(self) -> dict[str, dict[int, list[Change]]]:
        """For each arm and changed document, the links that differ from its baseline's."""
        return {
            arm.name: {index: self._find_link_changes(arm, index) for index in self.changed[arm.name]}
            for arm in self.arms
        }

    @cached_property
    def analysis_cache(self) -> dict[str, Any]:
        """Results of the functions decorated with `cache_analysis`, by qualified name."""
        return {}

    def get_alignment(self, arm: Arm, document_index: int) -> Alignment:
        """Return the key's and the arm's chains in one document, as the metrics count them."""
        cache_key = (arm.name, document_index)
        if cache_key not in self._alignments:
            key, response = self.key[document_index], arm.documents[document_index]
            self._alignments[cache_key] = align_documents(key, response, self.resolved_options)
        return self._alignments[cache_key]

    @cached_property
    def _alignments(self) -> dict[tuple[str, int], Alignment]:
        return {}

    def _build_scores(self, build: Callable[..., Result]) -> Result:
        responses = {arm.name: arm.documents for arm in self.arms}
        baselines = {arm.name: arm.baseline for arm in self.arms}
        return build(self.key, responses, self.resolved_options, baselines, self.target_mentions)

    def _has_changed(self, arm: Arm, index: int) -> bool:
        sides = (self.get_baseline(arm), arm)
        old, new = (side.documents[index].chains for side in sides)
        if are_identical(old, new):
            return False
        old_chains, new_chains = (_count_chains(self.get_alignment(side, index).response) for side in sides)
        return old_chains != new_chains

    def _find_link_changes(self, arm: Arm, index: int) -> list[Change]:
        old, new = self.get_alignment(self.get_baseline(arm), index), self.get_alignment(arm, index)
        return find_link_changes(new.key, old.response, new.response)


def cache_analysis(compute: Callable[[AnalyzedComparison], Result]) -> Callable[[AnalyzedComparison], Result]:
    """Decorate a function of a comparison so that it runs once for each comparison."""

    # A name, because pickle cannot serialise the undecorated function.
    name = f"{compute.__module__}.{compute.__qualname__}"

    @wraps(compute)
    def get_cached(comparison: AnalyzedComparison) -> Result:
        if name not in comparison.analysis_cache:
            comparison.analysis_cache[name] = compute(comparison)
        result: Result = comparison.analysis_cache[name]
        return result

    return get_cached


def _count_chains(chains: Clustering) -> Counter[frozenset[tuple[Span, int]]]:
    """Return the chains as a multiset of multisets, so that order is ignored and repeated spans are not."""
    return Counter(frozenset(Counter(chain).items()) for chain in chains if chain)
