import numpy as np
import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Sentence
from j2n.sequence.hmm import Hmm


def make_tagged_sentence(text):
    return Sentence(*zip(*(pair.split("/") for pair in text.split()), strict=True))


def predict_tags(model, text):
    return " ".join(model.tag([Sentence(tuple(text.split()))])[0])


@pytest.fixture(scope="module")
def conll2000(data):
    test, train = read_corpus([data / "conll2000"]).documents
    return Hmm(train.sentences), test.sentences


def test_transitions_match_manual_calculation():
    model = Hmm([make_tagged_sentence("a/D b/N"), make_tagged_sentence("b/N")])
    # The pseudo-count of each row is distributed 1:2:2 over D, N and the boundary.
    assert model.tags == ["D", "N"]
    expected = [[0.2 / 2, 1.4 / 2, 0.4 / 2], [0.2 / 3, 0.4 / 3, 2.4 / 3], [1.2 / 3, 1.4 / 3, 0.4 / 3]]
    assert np.exp(model.transitions) == pytest.approx(np.array(expected))


def test_the_next_word_decides_between_jj_and_jn():
    model = Hmm(
        [
            make_tagged_sentence("the/DT poor/JJ man/NN left/VBD"),
            make_tagged_sentence("the/DT poor/JN left/VBD"),
        ]
        * 3
    )
    assert predict_tags(model, "the poor left") == "DT JN VBD"
    assert predict_tags(model, "the poor man left") == "DT JJ NN VBD"


@pytest.mark.parametrize(
    ("word", "tag"), [("boldly", "RB"), ("flying", "VBG"), ("Zurich", "NNP"), ("1999", "CD"), ("SADLY", "RB")]
)
def test_an_unknown_word_is_tagged_by_its_form(word, tag):
    seen = {
        "RB": "sadly gladly badly",
        "VBG": "going doing being",
        "NNP": "Rome Paris Oslo",
        "CD": "12 7 300",
    }
    model = Hmm(
        [make_tagged_sentence(f"{known}/{name}") for name, words in seen.items() for known in words.split()]
    )
    assert predict_tags(model, word) == tag


def test_a_corpus_without_rare_words_still_tags_new_ones():
    assert predict_tags(Hmm([make_tagged_sentence("a/D b/N")] * 20), "x y") == "D N"


def test_nltk_finds_the_same_paths_given_the_same_probabilities(conll2000):
    from nltk.probability import DictionaryProbDist
    from nltk.tag import HiddenMarkovModelTagger

    model, sentences = conll2000
    sentences = sentences[:60]
    # nltk has no end state, so each sentence gets a last word that the boundary alone emits.
    states = [*model.tags, "END"]
    words = sorted({word for sentence in sentences for word in sentence.words})
    emissions = np.zeros((len(words) + 1, len(states)))
    emissions[:-1, :-1], emissions[-1, -1] = np.exp(model.compute_emissions(words)), 1

    def build_distributions(outcomes, table):
        rows = (DictionaryProbDist(dict(zip(outcomes, row, strict=True))) for row in table)
        return dict(zip(states, rows, strict=True))

    transitions = build_distributions(states, np.exp(model.transitions))
    symbols = [*words, "</s>"]
    reference = HiddenMarkovModelTagger(
        symbols, states, transitions, build_distributions(symbols, emissions.T), transitions["END"]
    )
    with np.errstate(over="ignore"):
        expected = [tuple(reference.best_path([*sentence.words, "</s>"])[:-1]) for sentence in sentences]
    assert model.tag(sentences) == expected


def test_hmm_reaches_published_accuracy_on_conll2000(conll2000):
    model, sentences = conll2000
    gold = [tag for sentence in sentences for tag in sentence.tags]
    predicted = [tag for tags in model.tag(sentences) for tag in tags]
    assert np.mean(np.array(gold) == np.array(predicted)) >= 0.948
