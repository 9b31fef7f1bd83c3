"""Noun-phrase chunks as BIO labels and as spans."""

from collections.abc import Iterable, Sequence

Phrase = tuple[int, int]
"""First and last token, both included, counted from 0 within the sentence."""


def decode_phrases(labels: Sequence[str]) -> list[Phrase]:
    """Return the noun phrases among the chunks. As in IOB1, an I-NP may start one."""
    phrases: list[Phrase] = []
    for token, label in enumerate(labels):
        if label == "I-NP" and phrases and phrases[-1][1] == token - 1:
            phrases[-1] = phrases[-1][0], token
        elif label in ("B-NP", "I-NP"):
            phrases.append((token, token))
    return phrases


def encode_labels(noun_phrases: Iterable[Phrase], length: int) -> tuple[str, ...]:
    labels = ["O"] * length
    for first, last in noun_phrases:
        labels[first : last + 1] = ["B-NP", *["I-NP"] * (last - first)]
    return tuple(labels)
