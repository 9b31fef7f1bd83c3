import pytest

from conll2011.columns import BracketError
from conll2011.document import Sentence
from conll2011.trees import (
    check_parse,
    escape_brackets,
    flatten_labels,
    format_tree,
    get_depth,
    read_parse_bits,
    read_tree,
    unescape_brackets,
)

BITS = ("(TOP(S(NP*", "*)", "(VP*)))")


@pytest.mark.parametrize(
    "tree",
    [
        "(ROOT (S (NP-SBJ-1 (DT The) (JJ poor)) (VP (VBP wait))))",
        "( (S (NP=2 (DT The)\n (JJ\n poor)) (VP (VBP wait) (NP (-NONE- *T*-1)))) )",
        "(S (NP (DT The) (JJ poor)) (VP (VBP wait)))",
    ],
)
def test_trees_become_parse_bits(tree):
    assert read_tree(tree) == (BITS, ("The", "poor", "wait"))


@pytest.mark.parametrize(
    "tree", ["", ")", "(S (NN a)", "(S (NN a)))", "(S (NN a) b)", "(S (NN a)) (S (NN b))"]
)
def test_broken_trees_are_refused(tree):
    with pytest.raises(ValueError, match="tree"):
        read_parse_bits(tree)


def test_any_word_can_occur_in_a_tree():
    tree = format_tree(Sentence((":)", "*", "New York"), ("(", "SYM", "NNP"), BITS))
    assert tree == "(TOP (S (NP (-LRB- :-RRB-) (SYM *)) (VP (NNP New\xa0York))))"
    assert read_parse_bits(tree) == BITS


def test_brackets_are_escaped_inside_words():
    assert escape_brackets("friend(s)[{") == "friend-LRB-s-RRB--LSB--LCB-"
    assert unescape_brackets("friend-LRB-s-RRB--LSB--LCB-") == "friend(s)[{"


def test_flatten_keeps_only_top_and_s():
    assert flatten_labels(("(TOP(SBAR(S(NP*)", "(SQ*))))")) == ("(TOP(X(S(X*)", "(X*))))")


def test_depth_counts_phrases_above_the_deepest_word():
    assert (get_depth(BITS), get_depth(("(TOP*)",)), get_depth(())) == (3, 1, 0)


@pytest.mark.parametrize(
    ("bits", "token"),
    [("(TOP*) (TOP*)", 0), ("* (TOP*)", 0), ("(TOP(S* *)", 1), ("(TOP* *))", 1), ("(TOP* )", 1)],
)
def test_bits_must_make_one_tree(bits, token):
    with pytest.raises(BracketError) as caught:
        check_parse(bits.split())
    assert caught.value.token == token
