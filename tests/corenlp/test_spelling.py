import pytest

from corenlp.properties import RESOLVERS
from corenlp.spelling import spell_for_annotator, spell_for_resolver, spell_speakers

DIALOGUE = [
    "(S (NP (DT The) (NN kettle)) (VP (VBD hit) (NP (DT a) (NN cup))) (. .))",
    "(S (NP (PRP I)) (VP (VBD saw) (NP (PRP it)) (PP (IN from) (NP (PRP$ my) (NN chair)))) (. .))",
    "(S (NP (PRP I)) (VP (VBP believe) (NP (PRP you))) (. .))",
    "(S (NP (PRP I)) (VP (VBP agree)) (. .))",
]


@pytest.mark.parametrize("resolver", RESOLVERS)
@pytest.mark.parametrize(
    "names", [("PERSON1", "PERSON2"), ("PER0", "PER1"), ("0", "1"), ("10001", "10000"), ("PERX", "pERX")]
)
def test_reserved_speaker_names_give_the_result_of_ordinary_ones(resolve, read_sentence, resolver, names):
    def resolve_dialogue(speakers):
        return resolve(list(map(read_sentence, DIALOGUE, speakers * 2)), resolver)

    expected = resolve_dialogue(("Ann", "Bo"))
    assert expected.chains
    assert resolve_dialogue(names) == expected


def test_an_escaped_speaker_still_matches_its_name_in_the_text(resolve, read_sentence):
    sentences = [
        read_sentence("(S (NP (NNP Perkins)) (VP (VBD arrived)) (. .))", "HOST"),
        read_sentence(DIALOGUE[3], "PERKINS"),
    ]
    assert resolve(sentences).chains == (((0, 0), (3, 3)),)


def test_speakers_stay_distinct_and_blank_ones_are_absent():
    names = spell_speakers(["1", "Speaker#1", "Ann_Lee", "-", "_", ""])
    assert list(names.values()) == ["Speaker#1 ", "Speaker#1", "Ann Lee", None, None, None]


@pytest.mark.parametrize(
    ("word", "for_resolver", "for_annotator"),
    [
        (":-RRB-", ":)", ":)"),
        ("-LSB-", "-LSB-", "["),
        ("/.", "/.", "."),
        ("New\r\nYork\n", "New York", "New York"),
    ],
)
def test_words_are_escaped_for_their_consumer(word, for_resolver, for_annotator):
    assert (spell_for_resolver(word), spell_for_annotator(word)) == (for_resolver, for_annotator)
