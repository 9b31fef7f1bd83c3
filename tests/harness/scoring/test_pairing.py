from dataclasses import replace

import pytest

from conll2011.document import Document, Sentence
from conll2011.errors import SourceLocation, UserError
from harness.scoring.pairing import pair_documents

LINK, OTHER = (((0, 0), (1, 1)),), (((0, 0), (2, 2)),)


def build_document(name, text="Ann saw herself", chains=LINK, part=0):
    return Document(
        name, (Sentence(tuple(text.split())),), chains, part, origin=SourceLocation(f"{name}.conll", 1)
    )


def pair_chains(key, response, name, **options):
    documents, warnings = pair_documents(key, response, name, **options)
    return [document.chains for document in documents], warnings


def test_documents_pair_by_name_in_any_order():
    response = [build_document("b", chains=OTHER), build_document("a")]
    assert pair_chains([build_document("a"), build_document("b")], response, "r") == ([LINK, OTHER], [])


@pytest.mark.parametrize("spelling", ["story_{}", "story_00{}", "story-00{}"])
def test_a_part_number_may_be_included_in_the_name_on_either_side(spelling):
    parts = [build_document("story", part=0), build_document("story", chains=OTHER, part=1)]
    flat = [build_document(spelling.format(1), chains=OTHER), build_document(spelling.format(0))]
    assert pair_chains(parts, flat, "r") == ([LINK, OTHER], [])
    assert pair_chains(flat, parts, "r") == ([OTHER, LINK], [])


def test_a_name_is_not_matched_by_its_prefix():
    key = [build_document("doc1", "a b c"), build_document("doc10", "d e f")]
    chains, (warning,) = pair_chains(key, [build_document("doc10", "d e f")], "r")
    assert chains == [(), LINK]
    assert "doc1 (doc1.conll:1)" in warning


def test_documents_with_other_names_pair_by_their_text():
    key = [build_document("key", "a ( c"), build_document("key#2", "d e f")]
    response = [build_document("out", "d e f", OTHER), build_document("out#2", "a -LRB- c")]
    chains, (warning,) = pair_chains(key, response, "r")
    assert chains == [LINK, OTHER]
    assert "out#2 with key" in warning


def test_one_respelt_word_does_not_keep_documents_apart_unless_they_are_short():
    key = [build_document("long", "| " + "word " * 99), build_document("short", "Ann saw her")]
    response = [build_document("out", "/ " + "word " * 99), build_document("out#2", "Ann saw him")]
    assert pair_chains(key, response, "r")[0] == [LINK, ()]


@pytest.mark.parametrize("text", ["Ann saw herself", "[WORD] [WORD] [WORD]"])
def test_a_text_that_two_documents_share_pairs_neither(text):
    with pytest.raises(UserError, match="none of the key's documents"):
        pair_chains([build_document("a", text), build_document("b", text)], [build_document("c", text)], "r")


@pytest.mark.parametrize("text", ["Ann saw himself", "_ _ _"])
def test_the_only_documents_pair_whatever_their_names(text):
    assert pair_chains([build_document("key")], [build_document("out", text)], "r")[0] == [LINK]


def test_the_only_documents_do_not_pair_if_they_are_different_texts():
    with pytest.raises(UserError, match="none of the key's documents"):
        pair_chains([build_document("key")], [build_document("out", "It rained hard")], "r")


def test_another_tokenisation_is_refused_at_its_first_token():
    with pytest.raises(UserError, match="token 2 is \"can't\" in the key and 'ca' in the response"):
        pair_chains([build_document("a", "I can't go")], [build_document("a", "I ca n't go")], "r")


def test_other_words_are_scored_with_a_warning():
    chains, (warning,) = pair_chains([build_document("a")], [build_document("a", "Ann herself saw")], "r")
    assert chains == [LINK]
    assert "a (a.conll:1): token 2 is 'saw' in the key and 'herself' in the response" in warning


def test_a_long_list_of_locations_is_truncated():
    key = [build_document(f"d{number}", f"a b {number}") for number in range(50)]
    (warning,) = pair_chains(key, key[:1], "r")[1]
    assert warning.splitlines()[1:] == [*(f"  d{n} (d{n}.conll:1)" for n in (1, 2, 3)), "  and 46 more"]


@pytest.mark.parametrize(("key_word", "word"), [("/.", "."), ("/?", "?"), ("-LRB-", "(")])
def test_spellings_that_depend_on_the_format_give_no_warning(key_word, word):
    key, response = build_document("a", f"Ann left {key_word}"), build_document("a", f"Ann left {word}")
    assert pair_chains([key], [response], "r") == pair_chains([response], [key], "r") == ([LINK], [])


def test_retokenized_mentions_move_to_the_keys_tokens_and_cut_tokens_are_reported():
    key = [build_document("a", "Bo-Ann can't find her keys"), build_document("b", "It rained")]
    response = build_document("out", "Bo - Ann ca n't find her keys", (((0, 2), (2, 2), (6, 6)),))
    (chains, _), (pairing, _, cut) = pair_chains(key, [response], "r", retokenize=True)
    assert [span in {(0, 0), (3, 3)} for span in chains[0]] == [True, False, True]
    assert "out with a" in pairing
    assert cut.startswith("1 mention(s) of r cut a token of the key")


def test_equal_text_outranks_an_equal_name():
    key = [build_document("dev", "a b c"), build_document("dev#2", "d e f")]
    response = [build_document("dev", "d e f", OTHER), build_document("dev#2", "a b c")]
    assert pair_chains(key, response, "r")[0] == [LINK, OTHER]
    assert pair_chains(key, response[:1], "r")[0] == [(), OTHER]


def test_a_text_that_both_sides_repeat_equally_often_pairs_in_order():
    key = [build_document("a"), build_document("b")]
    response = [build_document("out", chains=OTHER), build_document("out#2")]
    assert pair_chains(key, response, "r")[0] == [OTHER, LINK]


def test_a_response_whose_mentions_mostly_cut_tokens_is_refused():
    chains = (tuple((index, index) for index in range(0, 20, 2)),)
    with pytest.raises(UserError, match="10 of the 10 mentions of r cut a token"):
        pair_chains(
            [build_document("a", "ab " * 10)],
            [build_document("a", "a b " * 10, chains)],
            "r",
            retokenize=True,
        )


def test_a_response_for_one_split_of_the_key_is_refused(tmp_path):
    key = []
    for name, split in [("a", "train"), ("b", "dev"), ("c", "dev")]:
        (tmp_path / f"{split}.conll").touch()
        origin = SourceLocation(str(tmp_path / f"{split}.conll"), 1)
        key.append(replace(build_document(name), origin=origin))
    with pytest.raises(UserError, match=r"no document of the key's train split.*give --split dev"):
        pair_chains(key, key[1:], "r")
    assert pair_chains(key, key[:2], "r")[0] == [LINK, LINK, ()]
