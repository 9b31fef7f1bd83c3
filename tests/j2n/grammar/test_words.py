from hypothesis import given
from hypothesis import strategies as st

from j2n.grammar.words import NormalizedWords


def is_comma(words, index):
    return words[index] == ","


@given(st.lists(st.sampled_from(["a", "b", ","]), max_size=8), st.data())
def test_memoized_searches_equal_plain_ones_in_any_order(tokens, data):
    words = NormalizedWords(tokens)
    commas = [index for index, token in enumerate(tokens) if token == ","]
    for start in data.draw(st.permutations(range(len(tokens)))):
        assert words.find_next(is_comma, start) == min((i for i in commas if i >= start), default=len(tokens))
        assert words.find_previous(is_comma, start) == max((i for i in commas if i <= start), default=-1)
