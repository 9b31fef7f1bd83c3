import csv
from collections import Counter

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Dependency, Sentence
from j2n import gold, registry


def find_words(name, sentence):
    return [sentence.words[hit.token] for hit in registry.load(name)([sentence])]


@pytest.mark.parametrize(
    ("text", "jj2nn", "screen"),
    [
        ("The/DT poor/JJ are/VBP here/RB", ["poor"], ["poor"]),
        ("Help/VB the/DT poor/JJ", ["poor"], ["poor"]),
        ("the/DT very/RB rich/JJ pay/VBP", [], ["rich"]),
        ("my/PRP$ own/JJ broke/VBD", [], ["own"]),
        ("the/DT city/NN 's/POS poorest/JJS left/VBD", [], ["poorest"]),
        ("the/DT few/JJ who/WP came/VBD", ["few"], []),
        ("the/DT more/JJR ,/, the/DT better/JJR", ["more", "better"], []),
        ("Sorry/JJ ./.", ["Sorry"], []),
        ("the/DT poor/JJ often/RB pay/VBP", [], ["poor"]),
        ("the/DT poor/JJ and/CC their/PRP$ children/NNS", [], ["poor"]),
        ("the/DT poor/JJ living/VBG here/RB", ["poor"], ["poor"]),
        ("the/DT poor/JJ man/NN", [], []),
        ("a/DT long/JJ ,/, cold/JJ night/NN", [], []),
        ("a/DT long/JJ -/HYPH term/NN plan/NN", [], []),
        ("the/DT old/JJ painted/VBN door/NN", [], []),
        ("the/DT first/JJ 10/CD days/NNS", [], []),
        ("the/DT first/JJ half/DT", [], ["first"]),
        ("she/PRP is/VBZ poor/JJ", [], []),
    ],
)
def test_hits_of_each_rule(parse_tagged, text, jj2nn, screen):
    assert find_words("jj2nn", parse_tagged(text)) == jj2nn
    assert find_words("screen", parse_tagged(text)) == screen
    assert find_words("identity", parse_tagged(text)) == []


@pytest.mark.parametrize(
    ("text", "dependencies", "expected"),
    [
        ("the/DT sick/JJ and/CC old/JJ", "1:det -1:root 3:cc 1:conj", ["sick", "old"]),
        ("the/DT best/JJS and/CC it/PRP is/VBZ new/JJ", "1:det -1:root 5:cc 5:nsubj 5:cop 1:conj", ["best"]),
        ("my/PRP$ own/JJ", "1:nmod:poss -1:root", ["own"]),
        ("a/DT bit/JJ odd/JJ", "1:det 2:advmod -1:root", []),
        ("the/DT 13th/JJ", "1:det -1:root", []),
        ("a/DT few/JJ", "1:det -1:root", []),
        ("the/DT better/JJR", "1:det -1:root", []),
    ],
)
def test_gold_rule(parse_tagged, text, dependencies, expected):
    arcs = (arc.split(":", 1) for arc in dependencies.split())
    sentence = parse_tagged(text)
    sentence = Sentence(
        sentence.words, sentence.tags, dependencies=tuple(Dependency(int(h), r) for h, r in arcs)
    )
    assert find_words("gold", sentence) == expected


def test_gold_rule_refuses_a_sentence_without_dependencies(parse_tagged):
    with pytest.raises(ValueError, match="dependencies"):
        gold.nominal_adjectives(parse_tagged("the/DT poor/JJ"))


@pytest.fixture(scope="module")
def treebanks(data):
    return {
        split: read_corpus([data / "gum", data / "ewt"], split=[split]).documents
        for split in ("train", "dev", "test")
    }


def test_gold_rule_gives_the_expected_words(data, treebanks):
    with (data / "jn-gold.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    expected = Counter((row["split"], int(row["word_id"]) - 1, row["form"]) for row in rows)
    assert expected == Counter(
        (split, token, sentence.words[token])
        for split, documents in treebanks.items()
        for document in documents
        for sentence in document.sentences
        for token in gold.nominal_adjectives(sentence)
    )


@pytest.mark.parametrize(("name", "correct_count", "hit_count"), [("jj2nn", 66, 179), ("screen", 88, 129)])
def test_documented_accuracy(treebanks, name, correct_count, hit_count):
    sentences = [s for document in treebanks["dev"] + treebanks["test"] for s in document.sentences]
    key, response = (set(registry.load(tagger)(sentences)) for tagger in ("gold", name))
    assert (len(key & response), len(response), len(key)) == (correct_count, hit_count, 104)
