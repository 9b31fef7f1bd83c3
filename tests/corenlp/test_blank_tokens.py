from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011 import trees
from conll2011.document import Entity, Sentence
from corenlp import steps
from corenlp.blank_tokens import remove_blank_tokens, restore_parse
from corenlp.properties import RESOLVERS

WORDS = ["\n", "Mary", " ", "Smith", "fixed", "the", "\t", "kettles", ".", "\n\n"]
SENTENCES = [WORDS, ["\r\n"], ["She", "sold", "them", "."]]


def add_layers(server, rows):
    sentences = [Sentence(tuple(words)) for words in rows]
    for step in (steps.POS_STEP, steps.ENTITY_STEP, steps.create_parsing_step("sr")):
        layers = map(step.decode_result, step.run(server, sentences))
        sentences = [replace(s, **{step.layer.value: v}) for s, v in zip(sentences, layers, strict=True)]
    return sentences


def test_blank_tokens_get_layers_and_do_not_change_those_of_words(server):
    sentences = add_layers(server, SENTENCES)
    for sentence in sentences:
        assert len(sentence.tags) == len(sentence.parse) == len(sentence)
        trees.check_parse(sentence.parse)
    assert sentences[0].entities == (Entity(1, 3, "PERSON"),)
    assert [remove_blank_tokens(sentences[0])] == add_layers(server, [" ".join(WORDS).split()])
    assert add_layers(server, [["\n"]])[0].tags == ("SYM",)


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_spans_count_blank_tokens(server, resolve, resolver):
    sentences = add_layers(server, SENTENCES)
    chains = resolve(sentences, resolver).chains
    assert chains
    assert set(chains) <= {((1, 3), (11, 11)), ((5, 7), (13, 13))}
    trace = resolve(sentences, resolver, mentions=[(0, 3), (1, 3), (5, 7)]).trace
    assert [(mention.span, mention.head) for mention in trace.mentions] == [((1, 3), 3), ((5, 7), 7)]


def test_a_phrase_or_entity_of_blank_tokens_is_removed():
    sentence = Sentence(
        words=("\n", "Ann", "\n", "left", "\n"),
        parse=("(TOP(S(NP(X*)", "*", "*)", "(VP*", "(X(X*)))))"),
        entities=(Entity(0, 2, "PERSON"), Entity(4, 4, "DATE")),
        animate=frozenset([1]),
    )
    assert remove_blank_tokens(sentence) == Sentence(
        words=("Ann", "left"),
        parse=("(TOP(S(NP*)", "(VP*)))"),
        entities=(Entity(0, 0, "PERSON"),),
        animate=frozenset([0]),
    )


@given(st.permutations(["word"] * 3 + ["\n"] * 3))
def test_removing_blank_tokens_inverts_restoring_them(words):
    parse = ("(TOP(S(NP*", "*)", "(VP*)))")
    restored = tuple(restore_parse(parse, words))
    trees.check_parse(restored)
    assert remove_blank_tokens(Sentence(tuple(words), parse=restored)).parse == parse
