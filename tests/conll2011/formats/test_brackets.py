import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.columns import BracketError
from conll2011.formats.brackets import (
    has_crossing_mentions,
    normalize_crossing_mentions,
    read_chains,
    write_chains,
)
from conll2011.mentions import create_mention, get_pieces


@pytest.mark.parametrize(
    ("column", "chains"),
    [
        ("(1 - 1) _ (1)", [[(0, 2), (4, 4)]]),
        ("(1 1)|(1 1)", [[(0, 2), (1, 1)]]),
        ("(1)|(1|1)", [[(0, 0), (0, 0)]]),
        ("(1 (1 1) 1)", [[(0, 3), (1, 2)]]),
        ("(3(4) (2 2)3)", [[(0, 0)], [(0, 2)], [(1, 2)]]),
        ("(9) (1) (9)", [[(0, 0), (2, 2)], [(1, 1)]]),
        ("(1 1 1)", [[(0, 2)]]),
        ("(1 1|(2) 1(3 3|1 1|3) 1)", [[(0, 5)], [(1, 1)], [(2, 4)]]),
        ("(1a) (1a)", [[(0, 1)]]),
        ("(1a) (b2) (1a)", [[(0, 0), (2, 2)], [(1, 1)]]),
        ("(1) (01)", [[(0, 0)], [(1, 1)]]),
        ("(a) (person-2 person-2) (a)", [[(0, 0), (3, 3)], [(1, 2)]]),
    ],
)
def test_reading_follows_the_bracket_rules(column, chains):
    assert read_chains(column.split()) == tuple(map(tuple, chains))


@pytest.mark.parametrize(
    ("column", "token", "problem"),
    [
        ("- (1 (2)", 1, "never closed"),
        ("(1 2 1)", 1, "no mention of that chain is open"),
        ("(1) - 1)", 2, "never opened"),
        *((f"- {cell}", 1, "not a coreference cell") for cell in ["7", "()", "|", "*", "(ORG*", "(1)x"]),
    ],
)
def test_errors_name_their_token(column, token, problem):
    with pytest.raises(BracketError, match=problem) as caught:
        read_chains(column.split())
    assert caught.value.token == token


def test_crossing_mentions_nest_only_within_a_chain():
    assert normalize_crossing_mentions((((0, 2), (1, 3)),)) == (((0, 3), (1, 2)),)
    assert normalize_crossing_mentions((((0, 2),), ((1, 3),))) == (((0, 2),), ((1, 3),))


def test_a_mention_outside_the_document_is_not_written():
    with pytest.raises(ValueError, match="outside"):
        write_chains((((-1, 0),),), 3)


@given(st.lists(st.lists(st.lists(st.integers(0, 6), min_size=2, max_size=2).map(sorted), max_size=4)))
def test_writing_keeps_every_boundary_and_then_changes_nothing(chains):
    def list_boundaries(clustering):
        return sorted([sorted(side) for side in zip(*chain, strict=True)] for chain in clustering if chain)

    written = normalize_crossing_mentions(chains)
    assert list_boundaries(written) == list_boundaries(chains)
    assert sorted(normalize_crossing_mentions(written)) == sorted(written)
    is_changed = sorted(written) != sorted(tuple(sorted(map(tuple, chain))) for chain in chains if chain)
    assert has_crossing_mentions([list(map(tuple, chain)) for chain in chains]) == is_changed


def test_craft_pieces_form_one_mention_of_their_chain():
    chains = read_chains(["(4a)|(4b)", "-", "(4a", "4a)", "(4b)", "(4)", "(5)"])
    assert [list(map(get_pieces, chain)) for chain in chains] == [
        [((0, 0), (2, 3)), ((0, 0), (4, 4)), ((5, 5),)],
        [((6, 6),)],
    ]


def test_more_discontinuous_mentions_than_letters_round_trip():
    chains = (tuple(create_mention([(start, start), (start + 2, start + 3)]) for start in range(60)),)
    assert read_chains(write_chains(chains, 63)) == chains
