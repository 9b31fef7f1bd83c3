"""Keys of any size from a real corpus, and responses made from them by seeded errors.

Mentions stay within a sentence and are never repeated, since the scorers would not agree otherwise.
"""

import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from conll2011.document import Clustering, Document, Sentence, Span, get_sentence_offsets
from conll2011.formats.brackets import normalize_crossing_mentions
from conll2011.metrics.overlap import find_repeated_spans

_DROPPED, _SHIFTED, _MOVED, _ADDED = 0.12, 0.06, 0.06, 0.08
"""Shares of mentions."""

_SPLIT, _MERGED = 0.3, 0.1
"""Shares of chains."""

_SPANNING_CHAIN_COUNT = 3
"""In a book, a few chains span the whole text."""


def repeat_documents(corpus: Sequence[Document], tokens: int) -> Iterator[Document]:
    """Repeat the documents of `corpus` under new names until they have `tokens` tokens."""
    cleaned = (replace(document, chains=_normalize_chains(document.chains, document)) for document in corpus)
    for number, document in enumerate(cycle(cleaned)):
        if tokens <= 0:
            return
        tokens -= document.length
        yield replace(document, name=f"document{number}", part=0)


def concatenate_documents(corpus: Sequence[Document], tokens: int) -> Document:
    """Concatenate documents, and merge their largest chains by rank."""
    sentences: list[Sentence] = []
    chains: list[list[Span]] = [[] for _ in range(_SPANNING_CHAIN_COUNT)]
    start = 0
    for document in repeat_documents(corpus, tokens):
        for rank, chain in enumerate(sorted(document.chains, key=len, reverse=True)):
            moved = [(first + start, last + start) for first, last in chain]
            if rank < _SPANNING_CHAIN_COUNT:
                chains[rank] += moved
            else:
                chains.append(moved)
        sentences += document.sentences
        start += document.length
    return Document("book", tuple(sentences), tuple(tuple(chain) for chain in chains if chain))


def perturb_chains(document: Document, generator: random.Random) -> Document:
    """Return a response with mentions dropped, shifted, moved and added, and chains split and merged."""
    chains: list[list[Span]] = []
    for chain in sorted(document.chains):
        kept = [
            (first, last + (generator.random() < _SHIFTED))
            for first, last in chain
            if generator.random() >= _DROPPED
        ]
        if len(kept) > 2 and generator.random() < _SPLIT:
            cut = generator.randrange(1, len(kept))
            chains += kept[:cut], kept[cut:]
        elif chains and generator.random() < _MERGED:
            chains[-1] += kept
        else:
            chains.append(kept)

    length = document.length
    mentions = sorted((span, number) for number, chain in enumerate(chains) for span in chain)
    chains = [[] for _ in chains]
    for index, (span, number) in enumerate(mentions):
        chains[mentions[index - 1][1] if generator.random() < _MOVED else number].append(span)
        if generator.random() < _ADDED:
            token = generator.randrange(length)
            chains[number].append((token, token))
    return replace(document, chains=_normalize_chains(chains, document))


def _normalize_chains(chains: Iterable[Iterable[Span]], document: Document) -> Clustering:
    starts = get_sentence_offsets(document.sentences)
    while True:
        chain_of = {span: number for number, chain in enumerate(chains) for span in chain}
        kept: dict[int, list[Span]] = {}
        for (first, last), number in chain_of.items():
            if bisect_right(starts, first) == bisect_right(starts, last) < len(starts):
                kept.setdefault(number, []).append((first, last))
        # Brackets turn crossing mentions into nested ones, which may repeat others.
        chains = normalize_crossing_mentions(tuple(map(tuple, kept.values())))
        if not find_repeated_spans(chains):
            return chains
