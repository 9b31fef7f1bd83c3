import json

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.formats.retokenization import align_to_key, compute_text_fingerprint, normalize_word

TEXT = "Ann's \"e-mail\" (long) didn't reach newlyweds."
KEY_WORDS = "Ann 's `` e-mail '' -LRB- long -RRB- did n't reach newlyweds /."
KEY = Document("key", (Sentence(tuple(KEY_WORDS.split())),))


def read_response(directory, *phrases):
    cluster = [[TEXT.index(phrase), TEXT.index(phrase) + len(phrase)] for phrase in phrases]
    (directory / "a.jsonl").write_text(json.dumps({"text": TEXT, "clusters": [cluster]}))
    return read_corpus([directory / "a.jsonl"], chains_only=True).documents[0]


@pytest.mark.parametrize(
    ("phrase", "span"),
    [("Ann's", (0, 1)), ("e-mail", (3, 3)), ('"e-mail"', (2, 4)), (" (long) ", (5, 7)), ("did", (8, 8))],
)
def test_character_offsets_become_the_keys_tokens(tmp_path, phrase, span):
    response = read_response(tmp_path, phrase)
    document, cut_mention_count = align_to_key(KEY, response)
    assert (document.chains, document.words, cut_mention_count) == (((span,),), KEY.words, 0)
    assert compute_text_fingerprint(response) == compute_text_fingerprint(KEY)


def test_a_mention_that_cuts_a_token_equals_no_other(tmp_path):
    document, cut_mention_count = align_to_key(KEY, read_response(tmp_path, "newly", "weds", "newlyweds"))
    (chain,) = document.chains
    assert cut_mention_count == 2
    assert (chain.count((11, 11)), len(set(chain))) == (1, 3)


def test_another_text_is_not_aligned(tmp_path):
    key = Document("key", (Sentence(("Bob", *KEY.words[1:])),))
    response = read_response(tmp_path, "Ann")
    assert align_to_key(key, response) is None
    assert compute_text_fingerprint(response) != compute_text_fingerprint(key)


def test_white_space_tokens_of_the_key_shift_nothing(tmp_path):
    key = Document("key", (Sentence(("\n", "Ann", " ", *KEY.words[1:])),))
    assert align_to_key(key, read_response(tmp_path, "Ann", "e-mail")).document.chains == (((1, 1), (5, 5)),)


def test_spellings_of_formats_are_undone():
    assert list(map(normalize_word, ["/.", "-LRB-", "\u240a", "and/or"])) == [".", "(", "\n", "and/or"]
