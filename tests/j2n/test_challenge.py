from collections import Counter
from pathlib import Path

import pytest

import harness
from conll2011.corpus import read_corpus
from conll2011.document import get_sentence_offsets
from conll2011.errors import UserError
from j2n import challenge
from j2n.tagger import Reading

# Assertions compare counts, so that a failure does not print the test half.


def collect_adjectives(half):
    return {
        document.sentences[hit.sentence].words[hit.token].lower()
        for document, hits in challenge.load(half)
        for hit in hits
    }


def list_sentences(documents):
    return [sentence.words for document in documents for sentence in document.sentences]


def test_no_adjective_is_in_both_halves():
    dev, test = collect_adjectives("dev"), collect_adjectives("test")
    shared_count, min_count = len(dev & test), min(len(dev), len(test))
    assert shared_count == 0
    assert min_count >= 60


@pytest.mark.parametrize("half", challenge.HALVES)
def test_each_half_has_every_reading_and_a_third_negative_passages(half):
    labels = [hits for _, hits in challenge.load(half)]
    readings = Counter(hit.reading for hits in labels for hit in hits)
    assert len(labels) >= 100
    assert set(readings) == set(Reading)
    assert readings.most_common(1)[0][0] is Reading.PEOPLE
    assert labels.count([]) / len(labels) == pytest.approx(1 / 3, abs=0.02)


@pytest.mark.parametrize("half", challenge.HALVES)
def test_chains_have_no_singletons_and_mentions_stay_in_one_sentence(half):
    for document, _ in challenge.load(half):
        mentions = [mention for chain in document.chains for mention in chain]
        starts = get_sentence_offsets(document.sentences)
        assert min(map(len, document.chains)) >= 2
        assert len(set(mentions)) == len(mentions)
        assert not any(first < start <= last for first, last in mentions for start in starts)


def test_the_directory_is_a_corpus_with_splits():
    for half in challenge.HALVES:
        document_ids = [document.id for document in read_corpus([challenge.PATH], split=[half]).documents]
        assert document_ids == [document.id for document, _ in challenge.load(half)]


def test_no_sentence_is_in_the_other_half_or_the_sample():
    dev, test = (set(list_sentences(d for d, _ in challenge.load(half))) for half in challenge.HALVES)
    sample = set(
        list_sentences(read_corpus([Path(harness.__file__).parent / "corpora" / "sample.conll"]).documents)
    )
    shared_count = len(dev & test) + len(sample & (dev | test))
    assert shared_count == 0


def test_unknown_half_is_an_error():
    with pytest.raises(UserError, match="half must be dev or test, got 'train'"):
        challenge.load("train")
