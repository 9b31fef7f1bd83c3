"""The gold definition of a nominal adjective, over Penn tags and Universal Dependencies."""

import re
from collections.abc import Iterable

from conll2011.document import Dependency, Sentence

ADJECTIVE_TAGS = frozenset({"JJ", "JJS"})
"""The paper excludes comparatives, as in "the more, the better"."""

DETERMINER_RELATIONS = frozenset({"det", "nmod:poss"})
"""The relations of a determiner and a possessor."""

_QUANTITY_WORDS = frozenset({"few", "little", "lil", "many", "much", "several"})
# "The 13th" is JJ in GUM and NN in EWT, so no tagger could be right on both.
_DIGIT_ORDINAL_PATTERN = re.compile(r"\d+(st|nd|rd|th)")
_MODIFIER_RELATIONS = frozenset({"amod", "advmod", "compound", "reparandum"})
_CLAUSE_RELATIONS = frozenset({"nsubj", "nsubj:pass", "cop"})


def is_excluded(word: str) -> bool:
    """Return True for a quantity word or an ordinal in digits, which the definition excludes."""
    word = word.lower()
    return word in _QUANTITY_WORDS or _DIGIT_ORDINAL_PATTERN.fullmatch(word) is not None


def find_determined_words(dependencies: Iterable[Dependency]) -> set[int]:
    """Return the indices of the words that have a determiner or a possessor."""
    return {head for head, relation in dependencies if relation in DETERMINER_RELATIONS}


def nominal_adjectives(sentence: Sentence) -> list[int]:
    """Return the adjectives that head a phrase with a determiner or possessor, and their conjuncts."""
    tags, dependencies = sentence.tags, sentence.dependencies
    if tags is None or dependencies is None:
        raise ValueError("the gold rule needs POS tags and dependencies")
    adjectives = [token for token, tag in enumerate(tags) if tag in ADJECTIVE_TAGS]
    determined = find_determined_words(dependencies)
    predicates = {head for head, relation in dependencies if relation in _CLAUSE_RELATIONS}
    heads = {
        token
        for token in adjectives
        if token in determined and dependencies[token].relation not in _MODIFIER_RELATIONS
    }
    conjuncts = {
        token
        for token in adjectives
        if dependencies[token].relation == "conj"
        and dependencies[token].head in heads
        and token not in predicates
    }
    return sorted(token for token in heads | conjuncts if not is_excluded(sentence.words[token]))
