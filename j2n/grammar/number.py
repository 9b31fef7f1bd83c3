"""The number that a sentence shows for a nominal adjective, through its determiner or its verb."""

from j2n.grammar.lexicon import generate_stems, get_entry, is_verb
from j2n.grammar.phrase import (
    AUXILIARIES,
    CLAUSE_OPENERS,
    CONJUNCTIONS,
    DETERMINERS,
    PLURAL_AUXILIARIES,
    PREPOSITIONS,
    SINGULAR_AUXILIARIES,
    find_determiner,
    is_adverb,
)
from j2n.grammar.words import NormalizedWords, get_padded_item, parse_word_set
from j2n.tagger import Number

_NUMBER_BY_DETERMINER = dict.fromkeys(
    parse_word_set("a an this each every another"), Number.SINGULAR
) | dict.fromkeys(parse_word_set("these those both"), Number.PLURAL)
_NUMBER_BY_AUXILIARY = dict.fromkeys(SINGULAR_AUXILIARIES, Number.SINGULAR) | dict.fromkeys(
    PLURAL_AUXILIARIES, Number.PLURAL
)
_NUMBER_BY_REFLEXIVE = {
    "itself": Number.SINGULAR,
    "himself": Number.SINGULAR,
    "herself": Number.SINGULAR,
    "themselves": Number.PLURAL,
}
_QUANTIFIERS = parse_word_set(
    "one two three four five six seven eight nine ten many several few each dozens hundreds"
)
_RELATIVE_PRONOUNS = parse_word_set("who which that")
_PERSONAL_PRONOUNS = parse_word_set("i you we they he she it")
# A phrase after one of these verbs may be the subject of a clause, where after others it is the object.
_REPORTING_VERBS = parse_word_set(
    """say says said think thinks thought believe believes believed know knows knew hope hopes hoped claim
    claims claimed argue argues argued insist insists insisted suppose agree agreed"""
)
# WordNet lists these as verbs, but after a phrase they seldom are. The last few look the same in the past.
_UNRELIABLE_VERBS = parse_word_set(
    """like near down up out back off round while till well even still last second further better best
    please right home does its news put set cut hit let shut spread cost hurt read beat quit split bid"""
)


def find_explicit_number(words: NormalizedWords, token: int) -> Number | None:
    """Return the number of the phrase that ends at `token`, or None without evidence."""
    determiner = find_determiner(words, token)
    start = token if determiner is None else determiner
    return (
        _NUMBER_BY_DETERMINER.get(words[start])
        or _infer_from_partitive(words, start)
        or _NUMBER_BY_REFLEXIVE.get(get_padded_item(words, token + 1))
        or _infer_from_relative_clause(words, start, token)
        or _infer_from_predicate(words, start, token)
        or _infer_from_copula(words, start, token)
    )


def _infer_from_partitive(words: NormalizedWords, start: int) -> Number | None:
    """Return plural for "one of the best" and "among the best"."""
    before = get_padded_item(words, start - 1)
    if before in ("among", "amongst") or (
        before == "of" and get_padded_item(words, start - 2) in _QUANTIFIERS
    ):
        return Number.PLURAL
    return None


def _infer_from_relative_clause(words: NormalizedWords, start: int, token: int) -> Number | None:
    """Use the verb of a relative clause, except after a preposition, where its antecedent is ambiguous."""
    index = token + 1 + (get_padded_item(words, token + 1) == ",")
    if (
        get_padded_item(words, index) in _RELATIVE_PRONOUNS
        and get_padded_item(words, start - 1) not in PREPOSITIONS
    ):
        return _NUMBER_BY_AUXILIARY.get(get_padded_item(words, index + 1))
    return None


def _infer_from_predicate(words: NormalizedWords, start: int, token: int) -> Number | None:
    if not _can_be_subject(words, start):
        return None
    index = token + 1
    if get_padded_item(words, index) == "," and (comma := words.find_next(_is_comma, index + 1)) < len(words):
        # A parenthetical: "the latter, he said, were lost".
        return _NUMBER_BY_AUXILIARY.get(get_padded_item(words, comma + 1))
    if get_padded_item(words, index) in PREPOSITIONS:
        return _infer_from_verb_after_modifier(words, index)
    index = words.find_next(_is_not_adverb, index)
    if get_padded_item(words, start - 1) in AUXILIARIES:
        # In "does the latter work", the verb after the phrase is not the one that agrees.
        return (
            _NUMBER_BY_AUXILIARY.get(get_padded_item(words, index))
            if words[start - 1] in ("is", "was")
            else None
        )
    return _get_verb_number(get_padded_item(words, index))


def _can_be_subject(words: NormalizedWords, start: int) -> bool:
    before = get_padded_item(words, start - 1)
    if not start or before in _REPORTING_VERBS or before in CLAUSE_OPENERS:
        return True
    clause_start = words.find_previous(_is_clause_separator, start - 1) + 1
    if words.find_previous(_is_relative_pronoun, start - 1) >= clause_start:
        # In "anyone who helps the poor is welcome", the next verb belongs to an earlier subject.
        return False
    if before in ("and", "or", "nor") and start - clause_start > 1:
        # Without a verb before it, this joins two phrases, and the verb agrees with neither alone.
        return words.find_previous(_is_probable_verb, start - 1) >= clause_start
    if get_padded_item(words, start - 2) == "to" and is_verb(before):
        return False
    return (
        before in AUXILIARIES or is_adverb(before) or not (before in PREPOSITIONS or _is_usually_verb(before))
    )


def _infer_from_verb_after_modifier(words: NormalizedWords, index: int) -> Number | None:
    """Use only an auxiliary, as in "the tallest of the trees is": other verbs could be nouns."""
    for word in words[index + 1 : index + 7]:
        if word in AUXILIARIES:
            return _NUMBER_BY_AUXILIARY.get(word)
        if not word[
            :1
        ].isalnum() or word in _RELATIVE_PRONOUNS | _PERSONAL_PRONOUNS | CLAUSE_OPENERS | CONJUNCTIONS | {
            "to"
        }:
            break
    return None


def _infer_from_copula(words: NormalizedWords, start: int, token: int) -> Number | None:
    """Use a preceding copula, as in "she is the tallest" and "are the rich happy?"."""
    index = words.find_previous(_is_not_adverb, start - 1)
    verb, subject = get_padded_item(words, index), get_padded_item(words, index - 1)
    if verb in ("are", "were", "'re") and subject != "you":
        return Number.PLURAL
    if verb in ("is", "was", "am", "'m") or (verb == "'s" and subject in _PERSONAL_PRONOUNS):
        # "The real victim is the poor" does not make them one person.
        is_group = get_entry(words[token]).family in ("people", "participle", "nationality")
        return None if is_group and words[token - 1] not in ("most", "least") else Number.SINGULAR
    return None


def _get_verb_number(word: str) -> Number | None:
    if word in AUXILIARIES:
        return _NUMBER_BY_AUXILIARY.get(word)
    if word in _UNRELIABLE_VERBS or word in DETERMINERS or "p" in get_entry(word).classes:
        return None
    if is_verb(word):
        return Number.PLURAL
    return Number.SINGULAR if is_verb(word, "s") else None


def _is_usually_verb(word: str) -> bool:
    is_base = any(get_entry(stem).classes.startswith("v") for stem in generate_stems(word, "s"))
    return is_base or "p" in get_entry(word).classes or is_verb(word, "ing")


def _is_comma(words: NormalizedWords, index: int) -> bool:
    return words[index] == ","


def _is_not_adverb(words: NormalizedWords, index: int) -> bool:
    return not is_adverb(words[index])


def _is_clause_separator(words: NormalizedWords, index: int) -> bool:
    return words[index] in (",", ";", ":", '"')


def _is_relative_pronoun(words: NormalizedWords, index: int) -> bool:
    return words[index] in _RELATIVE_PRONOUNS


def _is_probable_verb(words: NormalizedWords, index: int) -> bool:
    return words[index] in AUXILIARIES or _is_usually_verb(words[index])
