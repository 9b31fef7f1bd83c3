"""The broad pattern by which candidates are sampled. It uses word classes only, and no tagger."""

import re
from collections.abc import Iterator, Sequence

from j2n import gold
from j2n.grammar.lexicon import get_entry, is_verb
from j2n.grammar.phrase import (
    AUXILIARIES,
    CLAUSE_OPENERS,
    CONJUNCTIONS,
    COPULAS,
    DETERMINERS,
    PREPOSITIONS,
    is_adverb,
)
from j2n.grammar.words import get_padded_item, normalize_words, parse_word_set

_ADJECTIVE_SUFFIX_PATTERN = re.compile(r"[a-z-]{3,}(ed|est|ful|less|ous|ish|ive|able|ible|ese)")
_SELECTORS = parse_word_set(
    "other same own former latter first second third fourth last next best worst most least"
)
_FUNCTION_WORDS = (
    PREPOSITIONS
    | AUXILIARIES
    | COPULAS
    | DETERMINERS
    | CLAUSE_OPENERS
    | parse_word_set("who whom which as i you he she it we they not")
)
_NUMERALS = parse_word_set(
    "one two three four five six seven eight nine ten twelve twenty thirty forty fifty hundred thousand"
)
_SEPARATORS = CONJUNCTIONS | {","}
_MAX_MODIFIER_COUNT = 4


def find_pattern_matches(raw_words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the index and stratum of each possible adjective after a determiner, and of its conjuncts."""
    words = normalize_words(raw_words)
    matches: set[int] = set()
    for token, word in enumerate(words):
        if not _may_be_adjective(word) or get_padded_item(words, token + 1) == "-":
            continue
        left = _skip_modifiers(words, token)
        opener = get_padded_item(words, left)
        if opener in _SEPARATORS and not matches.isdisjoint((left - 1, left - 1 - (words[left - 1] == ","))):
            opener = "conjunct"
        elif opener not in DETERMINERS:
            continue
        matches.add(token)
        yield token, _select_stratum(word, opener, get_padded_item(words, token + 1))


def _may_be_adjective(word: str) -> bool:
    if gold.is_excluded(word) or word in _FUNCTION_WORDS or word in _NUMERALS:
        return False
    return get_entry(word).is_adjective or _ADJECTIVE_SUFFIX_PATTERN.fullmatch(word) is not None


def _skip_modifiers(words: Sequence[str], token: int) -> int:
    """Return the index before the adverbs, quotes and hyphenated parts that precede `token`."""
    index = token - 1
    while index >= max(token - _MAX_MODIFIER_COUNT, 0) and (
        is_adverb(words[index]) or words[index] in ('"', "``") or "-" in words[index : index + 2]
    ):
        index -= 1
    return index


def _select_stratum(word: str, opener: str, following: str) -> str:
    is_open = following.isalpha() and following not in _FUNCTION_WORDS and following not in CONJUNCTIONS
    may_be_verb = is_verb(following) or get_entry(following).classes[:1] in ("p", "r", "v")
    if is_open and not (may_be_verb and opener == "the"):
        return "before a noun"
    if get_entry(word).classes[:1] in ("n", "v"):
        return "mostly a noun"
    if word in _SELECTORS or word.endswith("est"):
        return "selector"
    if opener == "conjunct":
        return "conjunct"
    if opener != "the":
        return "other determiner"
    if is_open:
        return "before a verb"
    return "before a conjunction" if following in _SEPARATORS else "phrase end"
