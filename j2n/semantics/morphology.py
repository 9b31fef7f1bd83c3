"""Lemmatization and inflection with LemmInflect."""

from functools import lru_cache

import lemminflect


@lru_cache(maxsize=1 << 17)
def lemmatize(word: str, word_class: str) -> str:
    """Return the lemma of a lower-case NOUN, VERB or ADJ, or `word` if it is unknown."""
    lemmas: tuple[str, ...] = lemminflect.getAllLemmas(word, word_class).get(word_class, (word,))
    return lemmas[0]


@lru_cache(maxsize=1 << 17)
def get_word_classes(word: str) -> frozenset[str]:
    """Return the possible universal POS tags of a lower-case word."""
    return frozenset(lemminflect.getAllLemmas(word))


def inflect(word: str, tag: str) -> str:
    """Return the form of the lemma `word` for the Penn tag `tag`."""
    forms: tuple[str, ...] = lemminflect.getInflection(word, tag)
    return forms[0] if forms else word
