"""Function words, and the left edge of the phrase that an adjective may head."""

from collections.abc import Sequence

from j2n.grammar.lexicon import get_entry
from j2n.grammar.words import parse_word_set

POSSESSIVES = parse_word_set("my your his her its our their whose thy 's '")
DETERMINERS = POSSESSIVES | parse_word_set(
    "the a an this that these those each every another either neither any some no all both"
)
CONJUNCTIONS = parse_word_set("and or nor but & /")
CLAUSE_OPENERS = parse_word_set(
    "that when whenever while if because although though unless until whereas where since"
)
PREPOSITIONS = parse_word_set(
    """of for to with by from in on at among amongst between against about towards toward into upon onto
    over under without within like unlike than through across beside besides behind beyond around near
    despite including regarding concerning versus via alongside except"""
)
SINGULAR_AUXILIARIES = parse_word_set("is was has does am 'm")
PLURAL_AUXILIARIES = parse_word_set("are were have do 're")
COPULAS = parse_word_set("is was am 'm are were 're 's be been being")
AUXILIARIES = (
    SINGULAR_AUXILIARIES
    | PLURAL_AUXILIARIES
    | parse_word_set("had did will would can ca cannot could may might must shall should wo")
)

_ADVERBS = parse_word_set(
    """very most more least less so too not n't never ever always often seldom still also already just even
    only now then once soon sometimes almost quite rather far well however therefore thus alone alike"""
)
_PHRASE_BOUNDARIES = (
    PREPOSITIONS | AUXILIARIES | COPULAS | parse_word_set(". ; : ? ! i you he she it we they who which")
)
_MAX_DETERMINER_DISTANCE = 6


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and get_entry(word).classes.startswith("r"))


def find_determiner(words: Sequence[str], token: int) -> int | None:
    """Return the index of the nearest determiner or possessor that could start a phrase ending at `token`."""
    for index in range(token - 1, max(token - _MAX_DETERMINER_DISTANCE - 1, -1), -1):
        if words[index] in DETERMINERS:
            return index
        if words[index] in _PHRASE_BOUNDARIES:
            break
    return None
