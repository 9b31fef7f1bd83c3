"""Draw an adjective and a control noun for each referent, and build the substituted corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.support.tables import format_count
from harness.runs.substitution import Substitution
from harness.substitution.documents import DocumentEditor
from harness.substitution.editing import Replacement
from harness.substitution.sites import Referent, Site, SiteFinder
from harness.substitution.strata import ANIMACY_LISTS, PARAPHRASE
from j2n.tagger import Hit, Reading

NON_COREFERENT_PER_CHAIN = 2
"""The most phrases outside any chain that a document gets for each substituted chain of the same reading."""


@dataclass(frozen=True)
class SubstitutedCorpus:
    documents: tuple[Document, ...]
    """All input documents in order, with nominal adjectives at the sites and the key's chains."""
    substitutions: tuple[Substitution, ...]
    hits: Mapping[str, Sequence[Hit]]
    """The inserted adjectives with their readings, by document id."""
    control_sentences: Mapping[str, tuple[Sentence, ...]]
    """The same tokens with a noun in place of each inserted adjective, by document id."""

    @property
    def note(self) -> str:
        coreferent_count = sum(record.is_coreferent for record in self.substitutions)
        document_count = len({record.document for record in self.substitutions})
        return (
            f"Nominal adjectives replace {format_count(len(self.substitutions), 'noun phrase')} in "
            f"{format_count(document_count, 'document')}, {coreferent_count:,} of them in chains. "
            "This measures the effect where the construction occurs, not how often it occurs."
        )


class _Assignment(NamedTuple):
    site: Site
    referent: Referent
    adjective: str
    control_noun: str


def substitute_corpus(documents: Sequence[Document], seed: int) -> SubstitutedCorpus:
    """Substitute each document. Its result depends on `seed` and on no other document."""
    substituted, records, hits, control_sentences = [], [], {}, {}
    for index, document in enumerate(documents):
        generator = random.Random(f"{seed} {document.id}")
        assignments = sorted(_draw_words(document, generator), key=lambda item: item.site.mention)
        editor = _create_editor(document, assignments, is_control=False)
        substituted.append(editor.edit_document())
        control_sentences[document.id] = _create_editor(
            document, assignments, is_control=True
        ).edit_sentences()
        records += [_create_record(index, document, substituted[-1], editor, item) for item in assignments]
        hits[document.id] = [_create_hit(editor, item) for item in assignments]
    if not any(record.is_coreferent for record in records):
        raise UserError(
            f"--substitute found no site in {format_count(len(documents), 'document')}. It needs a chain of "
            "simple noun phrases and pronouns, such as 'the students ... they' or 'the problem ... it'"
        )
    return SubstitutedCorpus(tuple(substituted), tuple(records), hits, control_sentences)


def _select_referents(document: Document, generator: random.Random) -> list[Referent]:
    finder = SiteFinder(document)
    chains, candidates = finder.find_coreferent(), finder.find_non_coreferent()
    generator.shuffle(candidates)
    quotas = Counter(chain.stratum.reading for chain in chains for _ in range(NON_COREFERENT_PER_CHAIN))
    # One more in every document: few documents with a chain have enough such phrases to test precision.
    quotas[Reading.PEOPLE] += 1
    selected = list(chains)
    for candidate in candidates:
        if quotas[candidate.stratum.reading]:
            quotas[candidate.stratum.reading] -= 1
            selected.append(candidate)
    return selected


def _draw_words(document: Document, generator: random.Random) -> Iterator[_Assignment]:
    """Give each referent words that occur nowhere else, so that string matching cannot join two of them."""
    document_words = {word.lower() for word in document.words}
    # A noun's singular counts as a use too, because the learned resolvers compare lemmas.
    used_nouns = document_words | {f"{word}s" for word in document_words}
    used_adjectives: set[str] = set()
    for referent in _select_referents(document, generator):
        stratum = referent.stratum
        if stratum is PARAPHRASE and referent.original_adjective:
            candidates = frozenset([referent.original_adjective])
        else:
            candidates = stratum.adjectives - document_words
        adjectives, nouns = sorted(candidates - used_adjectives), sorted(stratum.control_nouns - used_nouns)
        if adjectives and nouns:
            adjective, noun = generator.choice(adjectives), generator.choice(nouns)
            used_adjectives.add(adjective)
            used_nouns.add(noun)
            yield from (_Assignment(site, referent, adjective, noun) for site in referent.sites)


def _create_editor(
    document: Document, assignments: Sequence[_Assignment], *, is_control: bool
) -> DocumentEditor:
    replacements = defaultdict(list)
    for site, referent, adjective, noun in assignments:
        first, last = site.phrase.first, site.phrase.last
        words = document.sentences[site.sentence].words
        starts_clause = first == 0 or not words[first - 1].isalnum()
        determiner = "The" if starts_clause and words[first][0].isupper() else "the"
        head, tag = (noun, referent.stratum.control_tag) if is_control else (adjective, "JJ")
        replacements[site.sentence].append(Replacement(first, last, determiner, head, tag))
    return DocumentEditor(document, replacements)


def _create_hit(editor: DocumentEditor, assignment: _Assignment) -> Hit:
    site, stratum = assignment.site, assignment.referent.stratum
    return Hit(
        site.sentence, editor.map_token(site.sentence, site.phrase.last), stratum.reading, stratum.number
    )


def _create_record(
    index: int, original: Document, substituted: Document, editor: DocumentEditor, assignment: _Assignment
) -> Substitution:
    site = assignment.site
    original_words = original.sentences[site.sentence].words
    head = editor.map_token(site.sentence, site.phrase.last)
    return Substitution(
        document=index,
        sentence=site.sentence,
        span=editor.map_mention(site.mention),
        original_phrase=" ".join(original_words[site.phrase.first : site.phrase.last + 1]),
        original_sentence=" ".join(original_words),
        new_phrase=" ".join(substituted.sentences[site.sentence].words[head - 1 : head + 1]),
        adjective=assignment.adjective,
        control_noun=assignment.control_noun,
        stratum=assignment.referent.stratum.name,
        is_coreferent=assignment.referent.is_coreferent,
        animacy_list=ANIMACY_LISTS[assignment.adjective],
    )
