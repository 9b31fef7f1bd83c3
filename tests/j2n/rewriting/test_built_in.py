import pytest

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n.rewriting import load_rewrite, select_changed_hits
from j2n.tagger import Hit, Number, Reading

SENTENCE = Sentence(("the", "poor", "and", "the", "best"), ("DT", "JJ", "CC", "DT", "JJS"))
OTHER = Sentence(("red", "big", "old", "new", "bigger", "cars"), ("JJ", "JJ", "JJ", "JJ", "JJR", "NNS"))
PEOPLE = Hit(0, 1, Reading.PEOPLE, Number.PLURAL)
ELIDED = Hit(0, 4, Reading.ELIDED)


@pytest.mark.parametrize(
    ("name", "hit", "tag", "animate"),
    [
        ("nn", PEOPLE, "NN", set()),
        ("nn", ELIDED, "NN", set()),
        ("nns", Hit(0, 1, Reading.ABSTRACT, Number.SINGULAR), "NNS", set()),
        ("agree", PEOPLE, "NNS", {1}),
        ("agree", Hit(0, 1, Reading.PEOPLE, Number.SINGULAR), "NN", {1}),
        ("agree", Hit(0, 1, Reading.PEOPLE), "JJ", {1}),
        ("agree", Hit(0, 1, Reading.ABSTRACT, Number.SINGULAR), "NN", set()),
        ("agree", ELIDED, "JJS", set()),
    ],
)
def test_tag_and_animacy_of_one_hit(name, hit, tag, animate):
    (sentence,) = load_rewrite(name)([SENTENCE], [hit])
    assert sentence.tags == (*SENTENCE.tags[: hit.token], tag, *SENTENCE.tags[hit.token + 1 :])
    assert (sentence.words, sentence.animate) == (SENTENCE.words, animate)


def test_hits_in_one_sentence_accumulate():
    (sentence,) = load_rewrite("agree")([SENTENCE], [PEOPLE, PEOPLE._replace(token=4)])
    assert (sentence.tags, sentence.animate) == (("DT", "NNS", "CC", "DT", "NNS"), {1, 4})


def test_unchanged_sentences_are_the_same_objects():
    first, second = load_rewrite("agree")([SENTENCE, OTHER], [ELIDED])
    assert first is SENTENCE
    assert second is OTHER


def test_only_hits_that_change_are_selected():
    rewritten = load_rewrite("agree")([SENTENCE], [PEOPLE, ELIDED])
    assert select_changed_hits([SENTENCE], rewritten, [PEOPLE, ELIDED]) == [PEOPLE]


def test_unknown_name_and_missing_tags_are_errors():
    with pytest.raises(UserError, match="nn, nns, agree"):
        load_rewrite("plural")
    with pytest.raises(UserError, match="POS tags"):
        load_rewrite("nn")([Sentence(SENTENCE.words)], [PEOPLE])
