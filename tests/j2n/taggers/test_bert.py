import shutil

import pytest

from conll2011.document import Sentence
from conll2011.errors import InputError
from j2n import challenge, models
from j2n.evaluation import scores as evaluation
from j2n.models import ADAPTER_FILE_NAME
from j2n.taggers.bert import BertTagger


@pytest.fixture(scope="module")
def tagger():
    return BertTagger()


def describe_hits(tagger, text):
    words = tuple(text.split())
    return [(words[hit.token], hit.reading, hit.number) for hit in tagger([Sentence(words)])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The gifted are often bored .", [("gifted", "people", "plural")]),
        ("The indolent sleep until noon .", [("indolent", "people", "plural")]),
        ("Explorers love the unknown .", [("unknown", "abstract", None)]),
        ("Of the six masts , the tallest is steel .", [("tallest", "elided", "singular")]),
        ("A PLAN TO HOUSE THE HOMELESS", [("HOMELESS", "people", "plural")]),
        ("She spoke for the nation ’s poor .", [("poor", "people", "plural")]),
        ("The gifted child was bored .", []),
        ("The rich history of the town is forgotten .", []),
        ("", []),
    ],
)
def test_hits(tagger, text, expected):
    assert describe_hits(tagger, text) == expected


def test_sentence_longer_than_the_window(tagger):
    # The excerpts overlap, so they are merged into one that the encoder must split.
    hits = describe_hits(tagger, "We must help the poor , he said , and " * 70)
    assert hits == [("poor", "people", "plural")] * 70


def test_the_development_half_of_the_challenge_set(tagger):
    outcomes = evaluation.collect_outcomes(tagger, challenge.load("dev"))
    scores = evaluation.compute_detection_scores(outcomes) + evaluation.compute_reading_scores(outcomes)
    values = {score.measure: score.value for score in scores}
    assert min(values["precision"], values["people: recall"], values["people: reading right"]) >= 0.9


def test_a_changed_adapter_is_refused(tmp_path):
    shutil.copy(models.SHIPPED_MODELS_DIRECTORY / "bert" / models.MODEL_FILE_NAME, tmp_path)
    (tmp_path / ADAPTER_FILE_NAME).write_bytes(b"truncated")
    with pytest.raises(InputError, match="not the adapter"):
        BertTagger(tmp_path)


def test_the_adapter_is_small():
    assert (models.SHIPPED_MODELS_DIRECTORY / "bert" / ADAPTER_FILE_NAME).stat().st_size <= 5_000_000
