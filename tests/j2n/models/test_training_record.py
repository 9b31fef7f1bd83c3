from dataclasses import replace

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from j2n import challenge, registry
from j2n.models.training_record import TrainingRecord

FIRST = "The council ( a small one ) can not house the poor this winter ."
SECOND = "Their shelters were sold to a developer several years ago ."
UNRELATED = "A long and entirely different sentence about sailing boats ."


def create_document(name, *texts):
    return Document(name, tuple(Sentence(tuple(text.split())) for text in texts))


@pytest.mark.parametrize(
    ("name", "texts", "expected"),
    [
        ("council_report", [UNRELATED], True),
        ("renamed", [FIRST, SECOND], True),
        ("excerpt", [SECOND], True),
        ("retokenized", ["THE council -LRB- a small one -RRB- cannot house the poor this winter."], True),
        ("short", ["Thank you ."], True),
        ("doc1", [UNRELATED], False),
        ("quotation", [FIRST, UNRELATED], False),
        ("greeting", ["Thank you .", "Bye ."], False),
    ],
)
def test_documents_match_by_distinctive_name_or_by_text(name, texts, expected):
    documents = [create_document("council_report", FIRST, SECOND), create_document("doc1", "Thank you .")]
    fields = TrainingRecord.from_documents(documents).to_model_fields()
    assert TrainingRecord.from_model_fields(fields).contains(create_document(name, *texts)) == expected


@pytest.mark.parametrize("name", ["linear", "bert"])
def test_shipped_taggers_record_the_train_split(data, name):
    paths = sorted((data / "gum").rglob("GUM_voyage_*.conllu"))
    training_documents = list(read_corpus(paths, split=["train"]).documents)
    held_out_documents = list(read_corpus(paths, split=["dev", "test"]).documents)
    renamed_documents = [replace(document, name="x") for document in training_documents]
    assert training_documents
    assert held_out_documents
    documents = training_documents + renamed_documents + held_out_documents
    assert (
        registry.find_training_documents(registry.load(name), documents)
        == training_documents + renamed_documents
    )


@pytest.mark.parametrize("spec", ["linear", "screen", lambda sentences: []])
def test_no_tagger_was_trained_on_the_challenge_set(spec):
    documents = [document for document, _ in challenge.load("dev")]
    assert registry.get_training_warnings("name", registry.load(spec), documents) == []
