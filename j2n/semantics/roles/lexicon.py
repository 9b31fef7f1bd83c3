"""The word lists that decide whether a noun gets a clause, and how its verb takes ARG1."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from j2n.corpora.training_text import DATA_DIRECTORY, read_word_lists


class ClauseLexicon(NamedTuple):
    non_event_nouns: frozenset[str]
    """Nouns that have a verb's roleset and almost never name its event, such as "population"."""
    agent_nouns: frozenset[str]
    """Nouns that name the event only with an agent: "her work", and not "a work of art"."""
    argument_nouns: frozenset[str]
    """Nouns that name the event only with ARG0 or ARG1: "the division of labor", and not "a division"."""
    idioms: frozenset[str]
    """Fixed bigrams, such as `in_addition`."""
    non_verbs: frozenset[str]
    """Verb aliases of PropBank that are not verbs in ordinary English, such as "retribute"."""
    intransitive_verbs: dict[str, str]
    """Verbs that need no complement, each with the default preposition of ARG1 or an empty string."""
    prepositional_verbs: dict[str, str]
    """Verbs that need a complement, each with its preposition."""
    transitive_verbs: frozenset[str]
    """Verbs that need an object, whatever `Roleset.valency` says."""


@cache
def load_clause_lexicon() -> ClauseLexicon:
    lists = read_word_lists(DATA_DIRECTORY / "clause-lexicon.txt")
    return ClauseLexicon(
        frozenset(lists["non-event-nouns"]),
        frozenset(lists["nouns-that-need-an-agent"]),
        frozenset(lists["nouns-that-need-an-argument"]),
        frozenset(lists["idioms"]),
        frozenset(lists["non-verbs"]),
        _parse_prepositions(lists["intransitive-verbs"]),
        _parse_prepositions(lists["prepositional-verbs"]),
        frozenset(lists["transitive-verbs"]),
    )


def _parse_prepositions(entries: Iterable[str]) -> dict[str, str]:
    """Parse entries of the form `rely_on` or `sleep`."""
    return {verb: preposition for verb, _, preposition in (entry.partition("_") for entry in entries)}
