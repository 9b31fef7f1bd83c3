"""Heads and mention types from whichever layers the key has."""

from dataclasses import replace

import pytest

from conll2011.document import Document, Sentence
from conll2011.mentions import create_mention
from conll2011.trees import read_tree
from harness.analysis.errors.key_text import KeyText

TREE = (
    "(S (NP (NP (NNP Ann)) (, ,) (NP (NP (DT the) (NN owner)) (PP (IN of) (NP (NNS cats)))))"
    " (VP (VBD fed) (NP (PRP them))))"
)
PARSE, WORDS = read_tree(TREE)
SENTENCE = Sentence(WORDS, ("NNP", ",", "DT", "NN", "IN", "NNS", "VBD", "PRP"), PARSE)
MASKED = replace(SENTENCE, words=("[WORD]",) * len(WORDS))


def create_text(sentence, has_english_words=True):
    return KeyText(Document("story", (sentence,)), has_english_words)


@pytest.mark.parametrize(
    ("sentence", "span", "expected"),
    [
        (SENTENCE, (2, 5), "owner"),
        (SENTENCE, (0, 5), "owner"),
        (SENTENCE, (3, 5), "cats"),
        (SENTENCE, create_mention([(0, 5)], head=0), "Ann"),
        (replace(SENTENCE, parse=None), (2, 5), "owner"),
        (Sentence(WORDS), (2, 5), "cats"),
    ],
    ids=["phrase", "apposition", "no constituent", "annotated", "tags only", "words only"],
)
def test_finds_the_head_from_the_best_layer(sentence, span, expected):
    assert WORDS[create_text(sentence).find_matching_head(span)] == expected


def test_trims_articles_and_punctuation_but_no_masked_word():
    assert create_text(SENTENCE).trim_span((1, 3)) == (3, 3)
    assert create_text(Sentence(("_",) * 4), False).trim_span((1, 3)) == (1, 3)


def test_types_of_a_masked_key_come_from_its_tags():
    spans = [(0, 0), (2, 5), (7, 7)]
    assert list(map(create_text(MASKED, False).classify_mention, spans)) == ["name", "common-noun", "pronoun"]
    assert create_text(Sentence(MASKED.words), False).classify_mention((7, 7)) is None
