"""Adjective senses extracted from WordNet."""

import re
from itertools import pairwise
from typing import NamedTuple

from j2n.corpora.wordnet import ATTRIBUTE_POINTER, SIMILAR_POINTER, WordNet

_PERTAINYMS = "01"
"""The number of the lexicographer file `adj.pert`."""
_ATTRIBUTE_ALIASES = {"financial condition": "wealth"}


class Sense(NamedTuple):
    adjective: str
    synset: str
    relational: bool
    attributes: tuple[str, ...]
    """The synset's own, or those of the head of which it is a satellite."""
    nouns: tuple[str, ...]
    """The words that follow the adjective in the synset's examples, if they can be nouns."""


def collect_adjective_senses(wordnet: WordNet) -> dict[str, list[Sense]]:
    """Return the senses of each one-word adjective, most frequent first."""
    return {
        word: [_build_sense(wordnet, word, key) for key in senses["a"]]
        for word, senses in wordnet.senses.items()
        if "a" in senses and re.fullmatch(r"[a-z]+(-[a-z]+)*", word)
    }


def _build_sense(wordnet: WordNet, adjective: str, key: str) -> Sense:
    synset = wordnet.synsets[key]
    # Only heads have attributes, and a head is similar to its satellites alone.
    linked = wordnet.follow_pointers(synset, ATTRIBUTE_POINTER) or [
        attribute
        for head in wordnet.follow_pointers(synset, SIMILAR_POINTER)
        for attribute in wordnet.follow_pointers(head, ATTRIBUTE_POINTER)
    ]
    names = (attribute.words[0].replace("_", " ") for attribute in linked)
    examples = " | ".join(synset.gloss.lower().split('"')[1::2]).split()
    following = (after for word, after in pairwise(examples) if word == adjective)
    return Sense(
        adjective,
        key,
        synset.topic == _PERTAINYMS,
        tuple(dict.fromkeys(_ATTRIBUTE_ALIASES.get(name, name) for name in names)),
        tuple(dict.fromkeys(word for word in following if _may_be_noun(wordnet, word))),
    )


def _may_be_noun(wordnet: WordNet, word: str) -> bool:
    return len(word) > 2 and any(
        "n" in wordnet.senses.get(form, ()) for form in (word, word.removesuffix("s"))
    )
