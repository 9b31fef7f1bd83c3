"""Repeat those of dcoref's tests on a pair of mentions that its trace has the inputs for.

The tests on speakers, grammatical roles and words are not repeated, so a pair can fail none of these and
still be unlinked. The rules are those of CoreNLP 4.5.10's `SieveCoreferenceSystem` and
`DeterministicCorefSieve`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from conll2011.document import Sentence
from corenlp.properties import SIEVES
from corenlp.resolver_protocol import get_token_indexes
from corenlp.trace import Link, MentionFeatures, find_disagreements
from harness.analysis.decisions.history import LinkHistory, get_search_order
from harness.analysis.decisions.wording import Quote, describe_entity_value, format_feature_name

_PRONOUN_SIEVE = "PronounMatch"
_AGREEMENT_SIEVES = ("StrictHeadMatch4", "RelaxedHeadMatch", _PRONOUN_SIEVE)
"""The sieves that make no link between entities that disagree."""
_MAX_PRONOUN_DISTANCE = 3


class FailedTest(NamedTuple):
    name: str
    description: str


class DcorefRules:
    """dcoref's rules under one arm's properties, applied to one document's trace."""

    def __init__(
        self, history: LinkHistory, sentences: Sequence[Sentence], properties: Mapping[str, str]
    ) -> None:
        self._history = history
        self._sieves = list_sieves(properties)
        self._max_distance = int(properties.get("dcoref.maxdist", -1))
        # Sentences without a word are not sent to dcoref, and add nothing to a distance.
        self._sentence_starts = [tokens[0] for tokens in get_token_indexes(sentences)]

    def find_failed_tests(
        self, mention: MentionFeatures, antecedent: MentionFeatures, sieve: str | None, quote: Quote
    ) -> list[FailedTest]:
        """Return the tests that reject the pair in every sieve, or else in `sieve`.

        `sieve` is the one that links the pair in another arm; the default for a pronoun is PronounMatch.
        """
        if failures := list(self._test_in_all_sieves(mention, antecedent, quote)):
            return failures
        if sieve is not None and sieve not in self._sieves:
            return [FailedTest("sieve_omitted", f"{sieve} is not run")]
        if mention.type == "pronominal":
            sieve = _PRONOUN_SIEVE
        if sieve is None or sieve not in _AGREEMENT_SIEVES:
            return []
        if sieve not in self._sieves:
            return [FailedTest("sieve_omitted", f"{sieve} is not run")]
        # The trace does not tell apart the links of two passes of one sieve.
        if len(set(self._sieves)) < len(self._sieves):
            return []
        return list(self._test_in_sieve(mention, antecedent, sieve, quote))

    def _test_in_all_sieves(
        self, mention: MentionFeatures, antecedent: MentionFeatures, quote: Quote
    ) -> Iterator[FailedTest]:
        if mention.is_generic:
            yield FailedTest("generic", f"{quote(mention.span)} is generic, and so takes no antecedent")
        if antecedent.is_generic and antecedent.person == "you":
            yield FailedTest("generic", f"{quote(antecedent.span)} is generic, and so is no antecedent")
        if all(item.is_predicted_singleton and item.type != "proper" for item in (mention, antecedent)):
            yield FailedTest("singletons", "both are predicted singletons, which dcoref does not compare")
        outer, inner = sorted((mention.span, antecedent.span), key=get_search_order)
        if inner[1] <= outer[1]:
            yield FailedTest("nesting", f"{quote(inner)} is inside {quote(outer)}")
        if 0 <= self._max_distance < (distance := self._get_distance(mention, antecedent)):
            text = f"the distance is {distance} sentence(s), and dcoref.maxdist is {self._max_distance}"
            yield FailedTest("distance", text)

    def _test_in_sieve(
        self, mention: MentionFeatures, antecedent: MentionFeatures, sieve: str, quote: Quote
    ) -> Iterator[FailedTest]:
        step = self._find_step(mention, sieve)
        entity, antecedent_entity = (self._history.get_entity(m.span, step) for m in (mention, antecedent))
        if entity.searching_mention != mention:
            text = f"{sieve} skips {quote(mention.span)}, which is already in the entity of"
            yield FailedTest("already_linked", f"{text} {quote(entity.searching_mention.span)}")
            return
        distance = self._get_distance(mention, antecedent)
        if (
            sieve == _PRONOUN_SIEVE
            and distance > _MAX_PRONOUN_DISTANCE
            and mention.person not in ("i", "you")
        ):
            text = f"the distance is {distance} sentences, and {sieve}'s limit is {_MAX_PRONOUN_DISTANCE}"
            yield FailedTest("distance", text)
        for feature in find_disagreements(entity.samples, antecedent_entity.samples):
            yield FailedTest(
                feature,
                f"{sieve}'s {format_feature_name(feature)} agreement test fails: "
                f"{describe_entity_value(mention, entity, feature, quote)}, but "
                f"{describe_entity_value(antecedent, antecedent_entity, feature, quote)}",
            )

    def _find_step(self, mention: MentionFeatures, sieve: str) -> int:
        """Return the number of links that were made before `sieve` reached `mention`."""

        def get_link_order(link: Link) -> tuple[int, tuple[int, int]]:
            return self._sieves.index(link.sieve or ""), get_search_order(link.mention)

        position = (self._sieves.index(sieve), get_search_order(mention.span))
        return bisect_left(self._history.links, position, key=get_link_order)

    def _get_distance(self, mention: MentionFeatures, antecedent: MentionFeatures) -> int:
        first, second = (bisect_right(self._sentence_starts, item.span[0]) for item in (mention, antecedent))
        return abs(first - second)


def list_sieves(properties: Mapping[str, str]) -> list[str]:
    """Return the sieves that dcoref runs under validated `properties`, in order."""
    return properties["dcoref.sievePasses"].split(",") if "dcoref.sievePasses" in properties else [*SIEVES]
