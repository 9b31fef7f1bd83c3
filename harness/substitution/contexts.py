"""Reject the contexts in which "the ADJECTIVE" is ungrammatical or changes what the chain refers to."""

from collections.abc import Sequence

from harness.substitution.phrases import QUANTIFIERS, Phrase
from harness.substitution.strata import ABSTRACTION
from j2n.grammar.phrase import CONJUNCTIONS, COPULAS, DETERMINERS, is_adverb
from j2n.grammar.words import parse_word_set

_EXISTENTIAL_WINDOW = 5
_PREDICATING_WORDS = COPULAS | parse_word_set(
    """as become becomes became becoming remain remains remained seem seems seemed call calls called
    considered named ai"""
)
_POSSESSION_VERBS = parse_word_set("have has had having 've got get gets need needs")
_PARTITIVE_NOUNS = parse_word_set(
    """lot lots number numbers couple pair group groups bunch crowd crowds dozens scores hundreds thousands
    millions tons plenty majority minority percent percentage % proportion amount kind kinds sort sorts type
    types set team class band body generation generations handful variety series list rest part up consists
    composed"""
)
_PAIR_WORDS = parse_word_set("both two three four either neither")
_BOUNDARY_MARKS = parse_word_set(', : ; ! ( -lrb- " - -- — –')


def is_substitutable(words: Sequence[str], phrase: Phrase, mention_last: int) -> bool:
    """Check the context of `phrase` in the lower-case `words` of its sentence.

    `mention_last` is the last token of the phrase with its postmodifier.
    """
    before, after = words[: phrase.first], words[mention_last + 1 :]
    previous_word = _get_previous_word(before)
    next_word = after[0] if after else ""
    is_bare = words[phrase.first] not in DETERMINERS
    return not (
        "there" in before[-_EXISTENTIAL_WINDOW:]
        or _is_quantified(before, next_word)
        or previous_word in _PREDICATING_WORDS
        or (is_bare and previous_word in _POSSESSION_VERBS)
        # A conjunct may share its determiner or modifiers with the other conjunct.
        or next_word in CONJUNCTIONS
        or (is_bare and previous_word in CONJUNCTIONS)
        or next_word in ("'s", "'", "-")
        or _is_isolated(previous_word, next_word)
        # "The problem is that ..." specifies the noun's content.
        or (phrase.stratum is ABSTRACTION and next_word in COPULAS and _starts_clause(after[1:2]))
    )


def is_counted_pronoun(words: Sequence[str], index: int) -> bool:
    """Return True for "both of them" or "they both", which need a few individuals as their antecedent."""
    if index >= 2 and words[index - 1] == "of" and words[index - 2] in _PAIR_WORDS:
        return True
    return "both" in words[index + 1 : index + 3]


def _get_previous_word(before: Sequence[str]) -> str:
    """Return the last word that is not an adverb, as "were" in "were not really"."""
    return next((word for word in reversed(before) if not is_adverb(word)), "")


def _is_quantified(before: Sequence[str], next_word: str) -> bool:
    if next_word in ("all", "both", "each"):
        return True
    if not before:
        return False
    if before[-1] == "of" and len(before) > 1:
        # "A mob of" and "a quarter of" measure their complement, whatever the noun.
        is_measure = any(word in ("a", "an") for word in before[-3:-2])
        return is_measure or _is_quantity(before[-2]) or before[-2] in _PARTITIVE_NOUNS
    return _is_quantity(before[-1]) or before[-1] in DETERMINERS - {"that"}


def _is_quantity(word: str) -> bool:
    return word in QUANTIFIERS or word[:1].isdigit()


def _is_isolated(previous_word: str, next_word: str) -> bool:
    """Return True between punctuation marks: a vocative, an apposition, a list item or a heading."""
    return (not previous_word or previous_word in _BOUNDARY_MARKS) and not next_word[:1].isalpha()


def _starts_clause(words: Sequence[str]) -> bool:
    return any(word in ("that", "to", "whether", "how", "what", ",", ":") for word in words)
