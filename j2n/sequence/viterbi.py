"""Batched Viterbi decoding for the HMM tagger and the chunker."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Indices = NDArray[np.intp]
T = TypeVar("T")

_BLOCK_SIZE = 1 << 16
"""Scores compared at once: few enough to stay in the processor's cache."""


def decode_viterbi(emissions: Scores, transitions: Scores, lengths: Sequence[int]) -> Indices:
    """Return each token's state, given log scores [tokens, states] of the concatenated sentences.

    `transitions` is [states + 1, states + 1], from row to column. Its last state is the sentence boundary.
    All sentences advance together, so Python loops over positions, not over tokens.
    """
    sizes = np.asarray(lengths, dtype=np.intp)
    positions = np.arange(len(emissions)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    # Sort by position, then by descending length, so that continuing sentences are a prefix of each step.
    order = np.lexsort((-np.repeat(sizes, sizes), positions))
    lattice = emissions[order]
    steps = [lattice[start:end] for start, end in pairwise([0, *np.bincount(positions).cumsum().tolist()])]
    if not steps:
        return order

    inner = transitions[:-1, :-1]
    broadcast_transitions, rows_per_block = inner[:, None].copy(), max(1, _BLOCK_SIZE // inner.size)
    steps[0] += transitions[-1, :-1]
    for previous_step, step in pairwise(steps):
        for start in range(0, len(step), rows_per_block):
            block = step[start : start + rows_per_block]
            block += (previous_step[start : start + len(block)].T[:, :, None] + broadcast_transitions).max(
                axis=0
            )

    # Finding the predecessor of the chosen state alone is cheaper than keeping a pointer for every state.
    states_by_step = [order[:0]]
    for step in reversed(steps):
        continuing_count = len(states_by_step[-1])
        step[:continuing_count] += inner.T[states_by_step[-1]]
        if continuing_count < len(step):
            step[continuing_count:] += transitions[:-1, -1]
        states_by_step.append(step.argmax(axis=1))
    states = np.empty_like(order)
    states[order] = np.concatenate(states_by_step[::-1])
    return states


def split_by_sentence(tokens: Sequence[T], lengths: Sequence[int]) -> list[tuple[T, ...]]:
    """Split concatenated `tokens` into sentences of the given `lengths`."""
    remaining = iter(tokens)
    return [tuple(islice(remaining, length)) for length in lengths]
