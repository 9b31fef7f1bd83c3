import pytest

from conll2011.document import Dependency, Sentence
from conll2011.errors import UserError
from j2n.studies.labels import label_corpus

PLAIN = Sentence(("the", "poor"), ("DT", "JJ"))


def format_tags(sentences):
    return [" ".join(sentence.tags) for sentence in sentences]


def test_gold_labels_parsed_sentences_and_tagger_labels_the_rest():
    # By these dependencies "poor" is no nominal adjective, although the screen would take it.
    parsed = Sentence(PLAIN.words, PLAIN.tags, dependencies=(Dependency(-1, "root"), Dependency(0, "amod")))
    labelled = label_corpus([parsed, PLAIN, parsed], "screen")
    assert format_tags(labelled.with_jn) == ["DT JJ", "DT JN", "DT JJ"]
    assert labelled.source == "gold+screen"


def test_only_jj_and_jjs_become_jn():
    sentence = Sentence(("poor", "best", "better", "French"), ("JJ", "JJS", "JJR", "NNPS"))
    labelled = label_corpus([sentence], lambda sentences: [(0, token) for token in range(4)])
    assert format_tags(labelled.with_jn) == ["JN JN JJR NNPS"]


def test_a_corpus_with_its_own_jn_tags_gets_a_baseline_without_them():
    corpus = [Sentence(("poor", "Best"), ("JN", "JN")), Sentence(("best", "man"), ("JJS", "NN"))]
    labelled = label_corpus(corpus)
    assert (format_tags(labelled.without_jn), labelled.source) == (["JJ JJS", "JJS NN"], "corpus")


def test_another_tagset_raises_user_error():
    with pytest.raises(UserError, match="needs Penn Treebank tags"):
        label_corpus([Sentence(("the", "poor"), ("DET", "ADJ"))])
