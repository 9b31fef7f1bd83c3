from pathlib import Path

import pytest

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n import registry
from j2n.tagging import run_tagger

NOMINAL = "the/DT/2/det poor/JJ/3/nsubj left/VBD/0/root"
MODIFIER = "the/DT/3/det poor/JJ/3/amod man/NN/4/nsubj left/VBD/0/root"


def test_trains_on_a_treebank_and_tags_plain_words(write_treebank):
    tagger = registry.load(f"hmm={write_treebank('t.conllu', NOMINAL, MODIFIER)}")
    hits = run_tagger(tagger, [Sentence(("the", "poor", "man", "left")), Sentence(("the", "poor", "left"))])
    assert [(hit.sentence, hit.token) for hit in hits] == [(1, 1)]


def test_trains_only_on_the_train_split(write_treebank):
    spec = f"hmm={Path(write_treebank('ud/train.conllu', MODIFIER)).parent}"
    original = registry.load(spec).fingerprint
    write_treebank("ud/test.conllu", NOMINAL)
    assert registry.load(spec).fingerprint == original
    with pytest.raises(UserError, match="has no nominal adjective"):
        run_tagger(registry.load(spec), [Sentence(("poor",))])
    write_treebank("ud/train.conllu", MODIFIER, NOMINAL)
    assert registry.load(spec).fingerprint != original


def test_missing_treebank_is_an_error():
    with pytest.raises(UserError, match="trains on a treebank that you name, as in hmm="):
        registry.load("hmm")


def test_corpus_without_dependencies_is_an_error(tmp_path):
    (tmp_path / "c.txt").write_text("the DT B-NP\npoor JJ I-NP\n")
    with pytest.raises(UserError, match=r"c\.txt:1: c lacks the dependencies"):
        registry.load(f"hmm={tmp_path / 'c.txt'}")
