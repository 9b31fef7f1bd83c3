import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.document import Sentence
from j2n.corpora.training_text import parse_example
from j2n.grammar.lexicon import get_entry
from j2n.grammar.number import find_explicit_number
from j2n.grammar.words import NormalizedWords
from j2n.reading import read
from j2n.tagger import Number, Reading
from j2n.training.examples import collect_training_vocabulary


def parse_marked(line):
    example = parse_example(line, None)
    (token,) = example.nominal
    return example.sentence, token


@pytest.mark.parametrize(
    ("line", "reading", "number"),
    [
        ("The [gifted] were given harder books.", "people", "plural"),
        ("The mayor ignored the [poor].", "people", "plural"),
        ("THE [RICH] MUST PAY", "people", "plural"),
        ("The [accused] was acquitted.", "people", "singular"),
        ("The jury watched the [accused].", "people", None),
        ("The [unknown] is what scares them.", "abstract", "singular"),
        ("Sailors dread the [unknown].", "abstract", None),
        ("Of the four masts, the [tallest] was snapped.", "elided", "singular"),
        ("The [cheapest] are made of tin.", "elided", "plural"),
        ("We measured the [tallest] of the pines.", "elided", None),
        ("He ate the red grapes and left the [green].", "elided", None),
    ],
)
def test_reading_and_number(line, reading, number):
    assert read(*parse_marked(line)) == (reading, number)


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("The fund helps the [penurious].", "people"),
        ("He tried to paint the [inexpressible].", "abstract"),
        ("We bought the [gaudiest].", "elided"),
        ("The [glorpish] are marching, and they want bread.", "people"),
    ],
)
def test_readings_of_unseen_adjectives(line, reading):
    sentence, token = parse_marked(line)
    assert sentence.words[token] not in collect_training_vocabulary()
    assert read(sentence, token)[0] == reading


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("The [latter] works well.", "singular"),
        ("The [latter] often work well.", "plural"),
        ("The [latter] worked well.", None),
        ("The [latter] cost more.", None),
        ("The [latter] will do.", None),
        ("The [latter], he said, were lost.", "plural"),
        ("The [tallest] of the trees is dead.", "singular"),
        ("She is not the [tallest].", "singular"),
        ("They were the [first].", "plural"),
        ("You are the [best].", None),
        ("It is one of the [best].", "plural"),
        ("He saw a [third].", "singular"),
        ("We met the [eldest], who was ill.", "singular"),
        ("They say the [young] are idle.", "plural"),
        # Here the verb agrees with something else.
        ("The plight of the [poor] is grave.", None),
        ("Feeding the [hungry] is costly.", None),
        ("To tax the [rich] is fair.", None),
        ("The gap between the rich and the [poor] is wide.", None),
        ("The work that the state does for children and the [elderly] is costly.", None),
        ("Anyone who helps the [poor] is welcome.", None),
        ("A law that really helps the [poor] is rare.", None),
        ("A society that shuns its [weak] is doomed.", None),
        ("The problem is the [poor] have no say.", "plural"),
        ("The real victim is the [poor].", None),
        ("Life, for the [poor], is hard.", None),
        ("Their plan, which hurts the [poor], is cruel.", None),
        ("A gift to the [poor] that is never spent helps nobody.", None),
    ],
)
def test_number_comes_from_the_sentence(line, number):
    sentence, token = parse_marked(line)
    explicit_number = find_explicit_number(NormalizedWords(sentence.words), token)
    if get_entry(sentence.words[token]).kind == "people" and number is None:
        # A group must not be made singular.
        assert read(sentence, token) == (Reading.PEOPLE, Number.PLURAL)
    else:
        assert explicit_number == number


WORDS = st.sampled_from(["the", "The", "poor", "of", ",", "and", "is", "who", "very", "’s", "-", "est", ""])


@given(st.lists(WORDS | st.text(max_size=4), min_size=1, max_size=8), st.data())
def test_any_word_gets_a_reading(words, data):
    token = data.draw(st.integers(0, len(words) - 1))
    reading, number = read(Sentence(tuple(words)), token)
    assert reading in list(Reading)
    assert number in [*Number, None]
