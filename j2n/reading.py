"""Classify a nominal adjective: what it denotes (its reading), and its grammatical number."""

from collections.abc import Sequence
from functools import cache

from conll2011.document import Sentence
from j2n.grammar.lexicon import get_entry
from j2n.grammar.number import find_explicit_number
from j2n.grammar.phrase import (
    AUXILIARIES,
    CONJUNCTIONS,
    COPULAS,
    DETERMINERS,
    POSSESSIVES,
    PREPOSITIONS,
    find_determiner,
)
from j2n.grammar.words import NormalizedWords, get_padded_item, parse_word_set
from j2n.models import SHIPPED_MODELS_DIRECTORY, open_model
from j2n.models.logistic import Weights
from j2n.tagger import Number, Reading

# These denote one person as often as several.
_NUMBER_AMBIGUOUS_ADJECTIVES = parse_word_set(
    "accused deceased departed beloved betrothed intended insured undersigned bereaved"
)
_CUE_WORDS = {
    "plural": parse_word_set("they them their themselves who whom"),
    "neuter": parse_word_set("it its itself"),
    "choice": parse_word_set("two three four five both several than ones"),
}
_FUNCTION_WORDS = PREPOSITIONS | AUXILIARIES | CONJUNCTIONS | DETERMINERS


def read(sentence: Sentence, token: int) -> tuple[Reading, Number | None]:
    """Return the reading of the nominal adjective at `token`, and its number if the sentence shows it."""
    return classify_word(NormalizedWords(sentence.words), token)


def classify_word(words: NormalizedWords, token: int) -> tuple[Reading, Number | None]:
    """Do what `read` does, in amortized constant time for each token of the same `words`."""
    logits = compute_reading_logits(words, token)
    reading = max(logits, key=logits.__getitem__)
    return reading, infer_number(words, token, reading)


def compute_reading_logits(words: NormalizedWords, token: int) -> dict[Reading, float]:
    features = extract_reading_features(words, token)
    return {reading: weights.compute_log_odds(features) for reading, weights in _load_weights().items()}


def infer_number(words: NormalizedWords, token: int, reading: Reading) -> Number | None:
    """Return the number that the sentence shows. Without evidence, a group of people is plural."""
    number = find_explicit_number(words, token)
    if number is None and reading is Reading.PEOPLE and words[token] not in _NUMBER_AMBIGUOUS_ADJECTIVES:
        return Number.PLURAL
    return number


def extract_reading_features(words: NormalizedWords, token: int) -> list[str]:
    """Return the feature names, which are keys in `model.json`: renaming one invalidates saved models."""
    word = words[token]
    determiner = find_determiner(words, token)
    start = token if determiner is None else determiner
    entry = get_entry(word)
    before, after = get_padded_item(words, start - 1), get_padded_item(words, token + 1)
    determiner_word = "" if determiner is None else words[determiner]
    # An earlier adjective may have the noun that this one lacks: "the red wine and the white".
    has_contrast = words.find_next(_is_attributive_adjective, 1) < start - 1
    context = [
        "bias",
        f"number {find_explicit_number(words, token)}",
        f"opener {'possessive' if determiner_word in POSSESSIVES else determiner_word}",
        f"modifier {words[token - 1] if start < token - 1 else ''}",
        f"before {'copula' if before in COPULAS else before}",
        f"after {after}",
        f"contrast {has_contrast}",
        *(f"cue {name}" for name, cues in _CUE_WORDS.items() if not cues.isdisjoint(words.vocabulary)),
    ]
    if after == "of":
        context.append(f"of {get_padded_item(words, token + 2)}")
        context.append(f"of plural {any(later.endswith('s') for later in words[token + 2 : token + 5])}")
    return [
        *context,
        *(f"{entry.family} & {feature}" for feature in context),
        f"word {word}",
        f"kind {entry.kind}",
        f"ends {word[-2:]}",
        f"ends {word[-4:]}",
        f"before two {get_padded_item(words, start - 2)} {before}",
        f"before stem {before[:4]}",
        f"governor {get_padded_item(words, start - 2)[:5]}",
        f"after two {get_padded_item(words, token + 2)}",
        *(f"partner {get_entry(neighbor).family}" for neighbor in _find_nominal_neighbors(words, token)),
    ]


def _is_attributive_adjective(words: NormalizedWords, index: int) -> bool:
    return (
        words[index - 1] in DETERMINERS
        and get_entry(words[index]).classes.startswith("a")
        and _is_noun(get_padded_item(words, index + 1))
    )


def _is_noun(word: str) -> bool:
    return word.isalpha() and word not in _FUNCTION_WORDS and get_entry(word).classes[:1] in ("", "n")


def _find_nominal_neighbors(words: Sequence[str], token: int) -> list[str]:
    """Return nearby adjectives that also seem to lack a noun, since these tend to share a reading."""
    return [
        words[index]
        for index in range(max(token - 6, 1), min(token + 7, len(words)))
        if index != token
        and (words[index - 1] == "the" or words[index - 1] in CONJUNCTIONS)
        and get_entry(words[index]).classes.startswith("a")
        and not _is_noun(get_padded_item(words, index + 1))
    ]


@cache
def _load_weights() -> dict[Reading, Weights]:
    with open_model(SHIPPED_MODELS_DIRECTORY / "reading", "reading") as fields:
        return {reading: Weights(fields["weights"][reading]) for reading in Reading}
