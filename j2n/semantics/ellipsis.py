"""Constructions that name the noun which an elliptical adjective omits."""

import re
from collections.abc import Sequence

from j2n.grammar.lexicon import get_entry
from j2n.grammar.phrase import CONJUNCTIONS, COPULAS, DETERMINERS, POSSESSIVES, PREPOSITIONS, is_adverb
from j2n.grammar.words import get_padded_item, parse_word_set
from j2n.semantics.morphology import get_word_classes, lemmatize

_MONTHS = parse_word_set(
    "january february march april may june july august september october november december"
)
_DAY_CUES = parse_word_set("monday tuesday wednesday thursday friday saturday sunday morning evening night")
_ORDINAL_PATTERN = re.compile(r"first|second|third|[a-z]+th")
_PARTITIVE_MARKERS = parse_word_set("of among amongst")
_PEOPLE = parse_word_set("us you mankind who")
_SPEECH_VERBS = parse_word_set("said says replied answered asked cried exclaimed returned rejoined continued")
_MAX_DISTANCE = 8
_MAX_CLAUSE_LENGTH = 16


def find_stated_noun(words: Sequence[str], token: int) -> str | None:
    """Return the lemma that a date, a partitive or a verb of speech gives. `words` are in lower case."""
    end = _skip_conjuncts(words, token)
    if _ORDINAL_PATTERN.fullmatch(words[token]) and (
        get_padded_item(words, end + 1) in _MONTHS
        or not _DAY_CUES.isdisjoint(words[max(token - 3, 0) : token])
    ):
        return "day"
    if get_padded_item(words, end) in _PARTITIVE_MARKERS:
        return _find_plural_head(words, end + 1)
    if not _SPEECH_VERBS.isdisjoint((get_padded_item(words, token - 2), get_padded_item(words, token + 1))):
        return "person"
    return None


def find_antecedent_positions(words: Sequence[str], token: int, nouns: Sequence[int]) -> set[int]:
    """Return those of `nouns` that a fronted partitive, a copula or a contrast links to `token`."""
    earlier = [noun for noun in nouns if token - _MAX_CLAUSE_LENGTH <= noun < token]
    linked = set()
    for noun in earlier:
        phrase = words[max(noun - 3, 0) : noun]
        if phrase and (phrase[-1] == "one" or (len(phrase) > 1 and _is_contrasting(*phrase[-2:]))):
            linked.add(noun)
        if not COPULAS.isdisjoint(words[noun + 1 : min(noun + 3, token)]) and PREPOSITIONS.isdisjoint(phrase):
            linked.add(noun)
        if "of" in phrase and words[noun].endswith("s") and words[noun + 1] == ",":
            linked.add(noun)
        if words[token] == "own" and not POSSESSIVES.isdisjoint(phrase[-2:]):
            linked.add(noun)
    return linked


def _is_contrasting(determiner: str, modifier: str) -> bool:
    return determiner == "the" and get_entry(modifier).is_adjective


def _skip_conjuncts(words: Sequence[str], token: int) -> int:
    """Return the index after "best" in "the wisest and the very best of men"."""
    index = token + 1
    if get_padded_item(words, index) not in (*CONJUNCTIONS, ","):
        return index
    while index < min(token + _MAX_DISTANCE, len(words)) and (
        words[index] in (*CONJUNCTIONS, ",", "the")
        or is_adverb(words[index])
        or get_entry(words[index]).is_adjective
    ):
        index += 1
    return index


def _find_plural_head(words: Sequence[str], start: int) -> str | None:
    for index, word in enumerate(words[start : start + _MAX_DISTANCE], start):
        if word in _PEOPLE:
            return "person"
        if word in ("them", ",", ".", ";") or word in COPULAS or (word in PREPOSITIONS and word != "of"):
            break
        if word in DETERMINERS:
            if index > start and words[index - 1] in ("these", "those"):
                break
            continue
        if "NOUN" in get_word_classes(word) and (lemma := lemmatize(word, "NOUN")) != word:
            return lemma
    return None
