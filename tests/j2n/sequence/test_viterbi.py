from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from j2n.sequence.viterbi import decode_viterbi, split_by_sentence


def decode_by_brute_force(emissions, transitions):
    boundary = emissions.shape[1]

    def score_path(path):
        transition_score = sum(
            transitions[transition] for transition in pairwise((boundary, *path, boundary))
        )
        return transition_score + sum(emissions[token, state] for token, state in enumerate(path))

    return max(product(range(boundary), repeat=len(emissions)), key=score_path)


@given(st.lists(st.integers(0, 4), max_size=6), st.integers(1, 3), st.integers(0, 1000))
def test_each_sentence_of_a_batch_gets_its_best_path(lengths, states, seed):
    generator = np.random.default_rng(seed)
    emissions = generator.normal(size=(sum(lengths), states))
    transitions = generator.normal(size=(states + 1, states + 1))
    actual = split_by_sentence(decode_viterbi(emissions, transitions, lengths).tolist(), lengths)
    ends = np.cumsum(lengths, dtype=int)
    assert actual == [
        decode_by_brute_force(emissions[end - length : end], transitions)
        for end, length in zip(ends, lengths, strict=True)
    ]
