from dataclasses import replace

import pytest

from conll2011.corpus import read_corpus
from conll2011.corpus.propbank import read_propbank
from conll2011.document import Dependency, Sentence
from conll2011.errors import UserError
from conll2011.trees import read_tree
from j2n.sequence.chunker import Chunker
from j2n.studies import chunk, noun_phrases
from j2n.studies.measures import compute_scores


def score_predictions(gold, predicted):
    return {
        actual.measure: actual.value
        for actual in compute_scores(chunk.iter_measures(gold, {"arm": predicted}), seed=1)
    }


def test_scores_match_manual_calculation():
    words, tags = ("the", "very", "rich", "pay", "taxes"), ("DT", "RB", "JN", "VBP", "NNS")
    gold = Sentence(words, tags, chunks=("B-NP", "I-NP", "I-NP", "O", "B-NP"))
    actual = score_predictions([gold, gold], [gold.chunks, ("B-NP", "O", "O", "O", "B-NP")])
    assert actual == pytest.approx(
        {"accuracy": 80, "precision": 75, "recall": 75, "F1": 75}
        | {"accuracy, JN phrases": 400 / 6, "precision, JN phrases": 100}
        | {"recall, JN phrases": 50, "F1, JN phrases": 200 / 3}
    )


def test_scores_on_conll2000_match_nltk(data):
    from nltk.chunk import ChunkScore, conlltags2tree

    test, train = read_corpus([data / "conll2000"]).documents
    test = test.sentences[:200]
    predicted = Chunker(train.sentences[:500]).predict_chunks(test)
    reference = ChunkScore(chunk_label="NP")
    for sentence, labels in zip(test, predicted, strict=True):
        both = (zip(sentence.words, sentence.tags, each, strict=True) for each in (sentence.chunks, labels))
        reference.score(*(conlltags2tree(rows, chunk_types=["NP"]) for rows in both))
    actual = score_predictions(test, predicted)
    expected = [100 * reference.precision(), 100 * reference.recall(), 100 * reference.f_measure()]
    assert [actual["precision"], actual["recall"], actual["F1"]] == pytest.approx(expected)
    # The shared task's baseline, each tag's commonest label, has 83.2 on noun phrases with all the data.
    assert actual["F1"] > 83.2


def test_the_jn_tag_reaches_the_chunker(run_study, write_treebank):
    # The same words and Penn tags: only the JN tag tells [the rich] [food] from [the rich food].
    two = "give/VB/0/root the/DT/3/det rich/JJ/1/iobj food/NN/1/obj"
    one = "give/VB/0/root the/DT/4/det rich/JJ/4/amod food/NN/1/obj"
    rows = run_study(
        "chunk", write_treebank("train.conllu", *[one, one, two] * 6), write_treebank("test.conllu", one, two)
    )("chunk")
    recall = {row["arm"]: float(row["score"]) for row in rows if row["measure"] == "recall"}
    assert recall == pytest.approx({"without JN": 100 / 3, "with JN": 100}, abs=1e-4)


def test_a_corpus_without_structure_raises_user_error(run_study, write_treebank):
    with pytest.raises(UserError, match=r"t\.conllu:1: t has no chunks, trees or dependencies"):
        run_study("chunk", write_treebank("t.conllu", "dogs/NNS/_/_"))


def format_phrases(words, phrases):
    return [" ".join(words[first : last + 1]) for first, last in sorted(phrases)]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("(S (NP (DT the) (ADJP (RB very) (JJ rich))) (VP (VBP pay)))", ["the very rich"]),
        ("(NP (NP (NP (NNP Al) (POS 's)) (NN dog)) (PP (IN in) (NP (NN bed))))", ["Al", "'s dog", "bed"]),
        ("(NP (DT the) (NN fact) (SBAR (IN that) (S (NP (PRP I)) (VP (VBP know)))))", ["the fact", "I"]),
        ("(NP (CC both) (NP (NNS cats)) (CC and) (NP (NNS dogs)))", ["cats", "dogs"]),
        ("(NP (NML (NN ice) (NN cream)) (NNS vans) (. .))", ["ice cream vans"]),
    ],
)
def test_noun_phrases_from_trees(tree, expected):
    from nltk import Tree

    parse, words = read_tree(tree)
    tags = [tag for _, tag in Tree.fromstring(tree).pos()]
    assert format_phrases(words, noun_phrases.from_tree(parse, tags)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the/DT/3/det very/RB/3/advmod rich/JJ/4/nsubj pay/VBP/0/root", ["the very rich"]),
        (
            "Al/NNP/3/nmod:poss 's/POS/1/case dog/NN/0/root in/IN/5/case bed/NN/3/nmod",
            ["Al", "'s dog", "bed"],
        ),
        ("Al/NNP/3/nsubj Li/NNP/1/flat paid/VBD/0/root $/$/3/obj 5/CD/4/nummod", ["Al Li", "$ 5"]),
        ("it/PRP/3/nsubj is/VBZ/3/cop good/JJ/0/root", ["it"]),
        ("in/IN/2/dep circles/RB/1/dep dogs/NNS/0/root", ["dogs"]),
    ],
)
def test_noun_phrases_from_dependencies(text, expected):
    words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    dependencies = [Dependency(int(head) - 1, name) for head, name in zip(heads, relations, strict=True)]
    assert format_phrases(words, noun_phrases.from_dependencies(dependencies, tags)) == expected


def test_dependencies_give_much_the_same_phrases_as_gold_trees(data):
    corpus = read_propbank(data / "propbank-ewt", read_corpus([data / "ewt"], split=["test"]).documents)
    sentences = [sentence for document in corpus.documents for sentence in document.sentences]
    by_tree = [replace(sentence, chunks=chunk.derive_gold_chunks(sentence)[1]) for sentence in sentences]
    by_dependencies = [chunk.derive_gold_chunks(replace(sentence, parse=None))[1] for sentence in sentences]
    assert 90 < score_predictions(by_tree, by_dependencies)["F1"] < 100
