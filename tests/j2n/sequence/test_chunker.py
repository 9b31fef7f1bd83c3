import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n.sequence import bio
from j2n.sequence.chunker import Chunker


def make_chunked_sentence(text):
    words, tags, chunks = zip(*(token.split("/") for token in text.split()), strict=True)
    return Sentence(words, tags, chunks=chunks)


@given(st.lists(st.sampled_from(["O", "B-NP", "I-NP", "B-VP", "I-VP"]), max_size=8))
def test_decoded_phrases_match_nltk(labels):
    from nltk.chunk import conlltags2tree

    tree = conlltags2tree([(token, "X", label) for token, label in enumerate(labels)])
    expected = [(phrase[0][0], phrase[-1][0]) for phrase in tree.subtrees(lambda node: node.label() == "NP")]
    assert bio.decode_phrases(labels) == expected
    assert bio.decode_phrases(bio.encode_labels(expected, len(labels))) == expected


def test_chunker_generalises_from_tags():
    train = [
        make_chunked_sentence("the/DT/B-NP old/JJ/I-NP dog/NN/I-NP saw/VBD/B-VP it/PRP/B-NP"),
        make_chunked_sentence("she/PRP/B-NP gave/VBD/B-VP him/PRP/B-NP a/DT/B-NP bone/NN/I-NP"),
    ]
    test = [
        make_chunked_sentence("we/PRP/B-NP sold/VBD/O them/PRP/B-NP this/DT/B-NP red/JJ/I-NP car/NN/I-NP")
    ]
    assert Chunker(train * 5).predict_chunks(test) == [test[0].chunks]


def test_chunker_handles_state_absent_from_training():
    chunker = Chunker([make_chunked_sentence("a/DT/B-NP dog/NN/I-NP")] * 3)
    sentences = [make_chunked_sentence("a/DT/O cat/NN/O"), make_chunked_sentence("cat/NN/O")]
    assert chunker.predict_chunks(sentences)[0] == ("B-NP", "I-NP")


def test_training_without_noun_phrases_is_refused():
    with pytest.raises(UserError, match="too few noun phrases"):
        Chunker([make_chunked_sentence("go/VB/B-VP away/RB/O")])
