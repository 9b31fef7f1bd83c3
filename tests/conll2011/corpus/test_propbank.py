import pytest

from conll2011.corpus import read_corpus
from conll2011.corpus.propbank import read_propbank
from conll2011.document import Document, Sentence
from conll2011.errors import InputError

TAKE_OFF = """\
google/ewt/reviews/00/1.xml 0 0 [WORD] NNS (TOP(S(NP*) -    -           (ARG1*)
google/ewt/reviews/00/1.xml 0 1 [WORD] VBP (VP*        take take_off.19 (V*
google/ewt/reviews/00/1.xml 0 2 [WORD] RP  (PRT*))))   -    -           *)
"""
THANKS = "google/ewt/reviews/00/1.xml 1 0 [WORD] NN (TOP(NP*)) - -\n"

PLANES = Sentence(("Planes", "take", "off"), ("NNS", "VBP", "RP"))
NOUN = Sentence(("Thanks",), ("NN",))


def read_skeleton(directory, text, *sentences):
    (directory / "1.xml.gold_skel").write_text(text)
    return read_propbank(directory, [Document("reviews-1", sentences), Document("reviews-2", (NOUN,))])


def test_trees_and_propositions_join_the_treebanks_words(tmp_path):
    corpus = read_skeleton(tmp_path, f"{TAKE_OFF}\n{THANKS}", PLANES, NOUN)
    first, second = corpus.documents[0].sentences
    assert first.words == PLANES.words
    assert first.parse == ("(TOP(S(NP*)", "(VP*", "(PRT*))))")
    assert first.propositions == (
        ("-", "-", "-", "(ARG1*)"),
        ("take_off", "19", "-", "(V*"),
        ("-", "-", "-", "*)"),
    )
    assert second.propositions == (("-", "-", "-"),)
    assert corpus.notes == ("skipped 1 document(s) that PropBank does not cover",)


def test_a_sentence_with_other_tokens_is_skipped_and_counted(tmp_path):
    corpus = read_skeleton(tmp_path, f"{TAKE_OFF}\n{THANKS}", PLANES, Sentence(("Thank", "s"), ("NN", "NN")))
    assert [sentence.words for sentence in corpus.documents[0].sentences] == [PLANES.words]
    assert "skipped 1 sentence(s) whose tokens do not line up with PropBank's" in corpus.notes


def test_an_extra_sentence_does_not_shift_the_others(tmp_path):
    corpus = read_skeleton(
        tmp_path, f"{TAKE_OFF}\n{THANKS}", Sentence(("Oh", "my", "!"), ("UH", "UH", ".")), PLANES, NOUN
    )
    assert [sentence.words for sentence in corpus.documents[0].sentences] == [PLANES.words, NOUN.words]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{THANKS}\n{TAKE_OFF.replace('(V*', '*')}", r"gold_skel:5: '\)' in the argument column"),
        (TAKE_OFF.replace("(VP*", "*"), "gold_skel:3: the tree does not match"),
        ("google/ewt/reviews/00/1.xml 0 0 [WORD]\n", "gold_skel:1: 4 column"),
        (THANKS.replace("reviews", "email"), "no skeleton here matches"),
        ("", "the file is empty"),
    ],
)
def test_errors_name_the_file_and_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_skeleton(tmp_path, text, PLANES)


def test_ewt_has_the_noun_predicates_that_its_test_set_is_known_for(data):
    corpus = read_propbank(data / "propbank-ewt", read_corpus([data / "ewt"], split=["test"]).documents)
    nouns = sum(
        tag.startswith("NN") and cells[1] != "-"
        for document in corpus.documents
        for sentence in document.sentences
        for tag, cells in zip(sentence.tags, sentence.propositions, strict=True)
    )
    assert len(corpus.documents) == 308
    # 835 by PropBank's own tags, which differ from UD's on 0.6% of words.
    assert nouns == pytest.approx(835, rel=0.02)
