"""JN, the POS tag that the paper adds for nominal adjectives."""

from collections.abc import Collection
from dataclasses import replace

from conll2011.document import Sentence
from j2n import gold

JN = "JN"


def apply_jn(sentence: Sentence, tokens: Collection[int]) -> Sentence:
    """Retag as JN those of `tokens` that are JJ or JJS. As in the paper, other tags are unchanged."""
    if not tokens:
        return sentence
    tags = list(sentence.tags or ())
    for token in tokens:
        if tags[token] in gold.ADJECTIVE_TAGS:
            tags[token] = JN
    return replace(sentence, tags=tuple(tags))


def find_jn_tokens(sentence: Sentence) -> list[int]:
    return [token for token, tag in enumerate(sentence.tags or ()) if tag == JN]


def apply_gold_jn(sentence: Sentence) -> Sentence:
    return apply_jn(sentence, gold.nominal_adjectives(sentence))
