"""Recognise the noun phrases that a nominal adjective can replace, from their words alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.substitution.strata import (
    ABSTRACT_NOUNS,
    ABSTRACTION,
    PARAPHRASE,
    PEOPLE,
    Stratum,
    load_person_nouns,
)
from j2n.grammar.lexicon import get_entry, is_verb
from j2n.grammar.phrase import (
    AUXILIARIES,
    CLAUSE_OPENERS,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
)
from j2n.grammar.words import parse_word_set

QUANTIFIERS = parse_word_set(
    """all any both each either enough every few fewer half many more most much neither no none numerous
    several some such various certain other others another countless multiple different one two three four
    five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty seventy eighty
    ninety dozen hundred thousand million"""
)
RELATIVE_PRONOUNS = parse_word_set("who whom whose which that")

_MAX_MODIFIER_COUNT = 2
_PEOPLE_DETERMINERS = parse_word_set("the these those")
_ABSTRACT_DETERMINERS = parse_word_set("the this that")
_GENERIC_NOUNS = parse_word_set("people persons individuals folks")
_NON_MODIFIERS = DETERMINERS | QUANTIFIERS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | RELATIVE_PRONOUNS
_WORDS_BEFORE_BARE_PHRASES = (PREPOSITIONS | CLAUSE_OPENERS | {"but", "how", "why"}) - {"to", "that"}
_POSTMODIFIER_STARTS = parse_word_set("who whom whose that of in on at from with among")
# After these, "of" starts a complement, which an adjective cannot take.
_RELATIONAL_NOUNS = parse_word_set(
    """admirers advocates allies ancestors authors children creators critics daughters defenders descendants
    directors editors enemies fans fathers followers founders friends heirs holders lovers leaders makers
    managers members mothers opponents owners parents patrons proponents readers recipients relatives
    representatives sons speakers students successors supporters survivors users victims wearers wives
    writers"""
)


class Phrase(NamedTuple):
    """A base noun phrase. `first` and `last` are token indexes within its sentence."""

    first: int
    last: int
    stratum: Stratum
    original_adjective: str | None = None
    """The "poor" of "poor people"."""


def match_mention(words: Sequence[str], first: int, last: int) -> Phrase | None:
    """Return the base phrase of a mention: all of it, or the part before a restrictive postmodifier."""
    limit = min(last, first + _MAX_MODIFIER_COUNT + 1)
    for head in range(first, limit + 1):
        phrase = match_phrase(words, first, head)
        if phrase and head == last:
            return phrase
        if (
            phrase
            and phrase.stratum is not ABSTRACTION
            and _starts_postmodifier(words[head], words[head + 1])
        ):
            return phrase
    return None


def match_phrase(words: Sequence[str], first: int, last: int) -> Phrase | None:
    """Match "determiner, up to two modifiers, noun" against lower-case `words`."""
    if words[last] in load_person_nouns():
        stratum, determiners = PEOPLE, _PEOPLE_DETERMINERS
    elif words[last] in ABSTRACT_NOUNS:
        stratum, determiners = ABSTRACTION, _ABSTRACT_DETERMINERS
    else:
        return None
    modifiers = words[first + (words[first] in determiners) : last]
    if len(modifiers) > _MAX_MODIFIER_COUNT or not all(map(_is_modifier, modifiers)):
        return None
    if len(modifiers) == 1 and modifiers[0] in PEOPLE.adjectives and words[last] in _GENERIC_NOUNS:
        return Phrase(first, last, PARAPHRASE, modifiers[0])
    return Phrase(first, last, stratum)


def iter_unannotated_phrases(words: Sequence[str]) -> Iterator[Phrase]:
    """Yield the phrases whose boundaries are evident without a mention's span."""
    for head in range(len(words) - 1):
        first = head - 1 if head and get_entry(words[head - 1]).is_adjective else head
        if first and words[first - 1] == "the":
            first -= 1
        elif first and words[first - 1] not in _WORDS_BEFORE_BARE_PHRASES:
            continue
        phrase = match_phrase(words, first, head)
        # A bare singular may be a verb or part of an idiom.
        if phrase is None or (phrase.stratum is ABSTRACTION and words[first] != "the"):
            continue
        if _ends_phrase(words[head + 1], phrase.stratum):
            yield phrase


def _starts_postmodifier(noun: str, next_word: str) -> bool:
    return next_word in _POSTMODIFIER_STARTS and not (next_word == "of" and noun in _RELATIONAL_NOUNS)


def _is_modifier(word: str) -> bool:
    return word.replace("-", "").isalpha() and word not in _NON_MODIFIERS


def _ends_phrase(next_word: str, stratum: Stratum) -> bool:
    if next_word in AUXILIARIES or next_word in (".", ",", ";", "!", "?"):
        return True
    # A singular noun can modify the next word, and a plural one seldom does.
    if stratum is ABSTRACTION or next_word in PREPOSITIONS | CLAUSE_OPENERS:
        return False
    return get_entry(next_word).classes.startswith("v") or is_verb(next_word, "ed")
