"""Detection of attributive adjectives from dependencies, POS tags or words alone."""

from collections.abc import Sequence

from conll2011.document import Sentence
from j2n import gold
from j2n.grammar import phrase
from j2n.grammar.lexicon import get_entry
from j2n.grammar.words import get_padded_item, normalize_words, parse_word_set
from j2n.semantics.morphology import get_word_classes

_FUNCTION_WORDS = (
    phrase.DETERMINERS
    | phrase.PREPOSITIONS
    | phrase.AUXILIARIES
    | phrase.COPULAS
    | phrase.CLAUSE_OPENERS
    | parse_word_set(
        """i you he she it we they me him us them who whom which what as after before during up out off down
        here there how why whether one two three four five six seven eight nine ten"""
    )
)
_OBJECT_OPENERS = parse_word_set("the a an my your his her its our their me him us them")
_ADJECTIVES = ("JJ", "JJR", "JJS")


def find_attributive_adjectives(sentence: Sentence) -> dict[int, int]:
    """Map the index of each attributive adjective to the index of its noun."""
    tags = sentence.tags or guess_tags(sentence.words)
    following_nouns = _find_following_nouns(tags)
    noun_by_adjective = {}
    for token, tag in enumerate(tags):
        if tag in _ADJECTIVES and not gold.is_excluded(sentence.words[token]):
            noun = (
                _find_modified_token(sentence, token) if sentence.dependencies else following_nouns[token + 1]
            )
            if noun is not None and noun > token and tags[noun].startswith("NN"):
                noun_by_adjective[token] = noun
    return noun_by_adjective


def guess_tags(words: Sequence[str]) -> list[str]:
    """Tag each word as JJ, NN, CC, a comma or X, from the dictionary and its neighbours."""
    normalized = normalize_words(words)
    tags = [_guess_default_tag(word) for word in normalized]
    for token, word in enumerate(normalized):
        word_classes, before, after = (
            get_word_classes(word),
            get_padded_item(tags, token - 1),
            get_padded_item(tags, token + 1),
        )
        if tags[token] == before == "JJ" and "NOUN" in word_classes and after not in ("JJ", "NN", "CC", ","):
            tags[token] = "NN"  # "a fair general"
        elif (
            after == "NN"
            and "ADJ" in word_classes
            and get_padded_item(normalized, token - 1) in ("a", "an", "the")
        ):
            tags[token] = "JJ"  # "a light meal"
        elif (
            before == "NN"
            and "VERB" in word_classes
            and get_padded_item(normalized, token + 1) in _OBJECT_OPENERS
        ):
            tags[token] = "X"  # "the crisis hit the poor"
    return tags


def _guess_default_tag(word: str) -> str:
    if word in phrase.CONJUNCTIONS or word == ",":
        return "," if word == "," else "CC"
    if word in _FUNCTION_WORDS or not word[:1].isalpha() or word.endswith(("self", "selves")):
        return "X"
    listed, word_classes = get_entry(word).classes, get_word_classes(word)
    if (
        listed.startswith("a")
        or word_classes == {"ADJ"}
        or ("ADJ" in word_classes and word.endswith(("er", "est")) and not listed)
    ):
        return "JJ"
    if phrase.is_adverb(word) or listed.startswith("r"):
        return "X"
    return "NN" if "NOUN" in word_classes or not word_classes else "X"


def _find_modified_token(sentence: Sentence, token: int) -> int | None:
    dependencies = sentence.dependencies or ()
    head, relation = dependencies[token]
    if relation == "conj" and head >= 0:
        head, relation = dependencies[head]
    return head if relation == "amod" else None


def _find_following_nouns(tags: Sequence[str]) -> list[int | None]:
    """Return, for each index, the last noun of the run of modifiers and nouns that starts there."""
    nouns: list[int | None] = [None] * (len(tags) + 1)
    next_tag = ""
    for token in reversed(range(len(tags))):
        tag = tags[token]
        if tag.startswith("NN"):
            nouns[token] = nouns[token + 1] if next_tag.startswith("NN") else token
        elif tag in (*_ADJECTIVES, "VBN") or (tag in ("CC", ",") and next_tag in _ADJECTIVES):
            nouns[token] = nouns[token + 1]
        next_tag = tag
    return nouns
