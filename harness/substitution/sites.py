"""Find the substitution sites of a document, from its text and its key alone."""

from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from conll2011.document import Chain, Document, Span, get_sentence_offsets
from conll2011.mentions import get_empty_nodes, get_pieces, has_irregular_mentions
from harness.substitution.contexts import is_counted_pronoun, is_substitutable
from harness.substitution.editing import is_replaceable
from harness.substitution.phrases import Phrase, iter_unannotated_phrases, match_mention
from harness.substitution.strata import ABSTRACTION, PARAPHRASE, PEOPLE, Stratum
from j2n.grammar.words import normalize_words


class Site(NamedTuple):
    sentence: int
    phrase: Phrase
    mention: Span
    """The document-wide span of the phrase with its postmodifier."""


class Referent(NamedTuple):
    """The sites that get the same adjective: those of one chain, or one phrase that is in no chain."""

    sites: tuple[Site, ...]
    stratum: Stratum
    is_coreferent: bool

    @property
    def original_adjective(self) -> str | None:
        return next(
            (site.phrase.original_adjective for site in self.sites if site.phrase.original_adjective), None
        )


class SiteFinder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._offsets = get_sentence_offsets(document.sentences)
        self._words = [normalize_words(sentence.words) for sentence in document.sentences]
        self._mention_counts = Counter(span for chain in document.chains for span in chain)
        self._pieces_by_boundary: defaultdict[int, list[Span]] = defaultdict(list)
        for span in self._mention_counts:
            for piece in get_pieces(span):
                for boundary in set(piece):
                    self._pieces_by_boundary[boundary].append(piece)
        # The IDs and dependencies of an empty node refer to the token numbers of its sentence.
        self._fixed_sentences = {
            node.sentence for span in self._mention_counts for node in get_empty_nodes(span)
        }

    def find_coreferent(self) -> list[Referent]:
        """Return the chains that consist of replaceable phrases and pronouns, with at least one of each."""
        referents = (self._match_chain(chain) for chain in self._document.chains if len(chain) > 1)
        return sorted(filter(None, referents), key=lambda referent: referent.sites[0].mention)

    def find_non_coreferent(self) -> list[Referent]:
        """Return the replaceable phrases that the key links to nothing."""
        linked = {span for chain in self._document.chains if len(chain) > 1 for span in chain}
        referents = []
        for index, words in enumerate(self._words):
            offset = self._offsets[index]
            for phrase in iter_unannotated_phrases(words):
                site = Site(index, phrase, (offset + phrase.first, offset + phrase.last))
                if site.mention not in linked and self._is_valid(site):
                    referents.append(Referent((site,), phrase.stratum, is_coreferent=False))
        return referents

    def _match_chain(self, chain: Chain) -> Referent | None:
        if has_irregular_mentions((chain,)):
            return None
        sites, pronouns = [], set()
        for mention in sorted(chain):
            index = bisect_right(self._offsets, mention[0]) - 1
            words = self._words[index]
            first, last = (token - self._offsets[index] for token in mention)
            if last >= len(words):
                return None
            if first == last and words[first] in PEOPLE.pronouns | ABSTRACTION.pronouns:
                if is_counted_pronoun(words, first):
                    return None
                pronouns.add(words[first])
            elif (phrase := match_mention(words, first, last)) and self._is_valid(
                Site(index, phrase, mention)
            ):
                sites.append(Site(index, phrase, mention))
            else:
                return None
        strata = {site.phrase.stratum for site in sites}
        if not sites or not pronouns or not all(pronouns <= stratum.pronouns for stratum in strata):
            return None
        return Referent(
            tuple(sites), PARAPHRASE if PARAPHRASE in strata else strata.pop(), is_coreferent=True
        )

    def _is_valid(self, site: Site) -> bool:
        sentence, phrase, offset = (
            self._document.sentences[site.sentence],
            site.phrase,
            self._offsets[site.sentence],
        )
        head = sentence.words[phrase.last]
        is_name = not head.islower() and not (phrase.last == 0 and head.istitle())
        return (
            not is_name
            and site.sentence not in self._fixed_sentences
            and self._mention_counts[site.mention] <= 1
            and not self._splits_other_mention(site, offset + phrase.last)
            and is_substitutable(self._words[site.sentence], phrase, site.mention[1] - offset)
            and is_replaceable(sentence, phrase.first, phrase.last)
        )

    def _splits_other_mention(self, site: Site, last: int) -> bool:
        """Return True if another mention starts in the phrase, or ends before the phrase does.

        One that starts with the phrase may have the phrase as its head, and would change with it.
        """
        first = site.mention[0]
        return any(
            other != site.mention and (other[0] >= first or other[1] < last)
            for token in range(first, last + 1)
            for other in self._pieces_by_boundary.get(token, ())
        )
