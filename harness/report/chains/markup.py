"""Interleave the words of each sentence with the starts and ends of its mentions."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from conll2011.document import Clustering, get_sentence_offsets
from harness.experiment.resolving.results import ResolvedDocument
from j2n.text.sentences import LocatedSentence


class Segment(NamedTuple):
    kind: Literal["open", "close", "word", "space"]
    text: str = ""
    number: int = 0
    """For `open` and `close`, the number of the chain; for `word`, its document-wide index."""


class _Piece(NamedTuple):
    """The document-wide span of a mention within one sentence, and the number of its chain."""

    first: int
    last: int
    number: int


def mark_sentences(
    resolved: ResolvedDocument, chains: Clustering, numbers: Iterable[int]
) -> list[list[Segment]]:
    """Return the segments of each sentence. They nest: a mention that crosses another one is split."""
    offsets = get_sentence_offsets(resolved.document.sentences)
    pieces_by_first: dict[int, list[_Piece]] = defaultdict(list)
    for chain, number in zip(chains, numbers, strict=False):
        for first, last in chain:
            for index in range(bisect_right(offsets, first) - 1, bisect_right(offsets, last)):
                piece = _Piece(max(first, offsets[index]), min(last, offsets[index + 1] - 1), number)
                pieces_by_first[piece.first].append(piece)
    return [
        list(_mark_sentence(located, offset, pieces_by_first))
        for located, offset in zip(resolved.source.located_sentences, offsets, strict=False)
    ]


def _mark_sentence(
    located: LocatedSentence, offset: int, pieces_by_first: dict[int, list[_Piece]]
) -> Iterator[Segment]:
    stack: list[_Piece] = []
    interrupted: list[_Piece] = []
    for token, (word, space) in enumerate(located.get_spaced_words(), offset):
        for piece in sorted([*interrupted, *pieces_by_first.get(token, ())], key=lambda piece: -piece.last):
            stack.append(piece)
            yield Segment("open", number=piece.number)
        yield Segment("word", word, token)
        interrupted = []
        while any(piece.last == token for piece in stack):
            piece = stack.pop()
            yield Segment("close", number=piece.number)
            if piece.last > token:
                interrupted.append(piece)
        if space:
            yield Segment("space", space)


def match_chain_numbers(chains: Clustering, baseline_chains: Clustering) -> Sequence[int]:
    """Return for each chain the number, from 1, of the baseline chain that shares most mentions with it.

    No number is used twice. A chain without a match gets a number that the baseline does not have.
    """
    baseline_numbers = {span: number for number, chain in enumerate(baseline_chains, 1) for span in chain}
    overlaps = Counter(
        (index, baseline_numbers[span])
        for index, chain in enumerate(chains)
        for span in chain
        if span in baseline_numbers
    )
    numbers: dict[int, int] = {}
    used_numbers = set()
    for (index, number), _ in overlaps.most_common():
        if index not in numbers and number not in used_numbers:
            numbers[index] = number
            used_numbers.add(number)
    unmatched = [index for index in range(len(chains)) if index not in numbers]
    numbers |= {index: number for number, index in enumerate(unmatched, len(baseline_chains) + 1)}
    return [numbers[index] for index in range(len(chains))]
