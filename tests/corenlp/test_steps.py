from dataclasses import replace

import pytest

from conll2011 import trees
from conll2011.document import Entity, Sentence
from corenlp import steps


def run_step(step, server, sentences):
    return list(map(step.decode_result, step.run(server, list(map(step.create_input, sentences)))))


def test_tags_and_entities_do_not_depend_on_bracket_escaping(server):
    plain = Sentence(("Mary", "Smith", "(", "of", "Ohio", ")", "left", "."))
    escaped = Sentence(tuple(map(trees.escape_brackets, plain.words)))
    tags = run_step(steps.POS_STEP, server, [plain, escaped])
    assert tags == [("NNP", "NNP", "-LRB-", "IN", "NNP", "-RRB-", "VBD", ".")] * 2
    entities = run_step(steps.ENTITY_STEP, server, [replace(s, tags=tags[0]) for s in (plain, escaped)])
    assert entities == [(Entity(0, 1, "PERSON"), Entity(4, 4, "LOCATION"))] * 2


def test_a_comma_after_a_number_does_not_join_two_dates(server):
    words = ("By", "1990", ",", "Monday", "had", "become", "a", "holiday", ".")
    (tags,) = run_step(steps.POS_STEP, server, [Sentence(words)])
    entities = run_step(steps.ENTITY_STEP, server, [Sentence(words, tags)])
    assert entities == [(Entity(1, 1, "DATE"), Entity(3, 3, "DATE"))]


@pytest.mark.parametrize("parser", steps.PARSERS)
def test_the_parser_follows_the_tags_that_it_is_given(server, parser):
    words = ("They", "saw", "her", "duck", ".")
    noun, verb = run_step(
        steps.create_parsing_step(parser),
        server,
        [
            Sentence(words, ("PRP", "VBD", "PRP$", "NN", ".")),
            Sentence(words, ("PRP", "VBD", "PRP", "VB", ".")),
        ],
    )
    assert noun == ("(TOP(S(NP*)", "(VP*", "(NP*", "*))", "*))")
    assert verb[3].startswith("(VP*")


def test_a_sentence_that_fails_to_parse_is_recognised(server):
    pcfg = steps.create_parsing_step("pcfg")
    limited = replace(pcfg, properties={**pcfg.properties, "parse.maxlen": "3"})
    long = Sentence(("They", "need", "help", "."), ("PRP", "VBP", "NN", "."))
    short = Sentence(("They", "left"), ("PRP", "VBD"))
    assert list(map(steps.is_fallback_parse, run_step(limited, server, [long, short]))) == [True, False]
