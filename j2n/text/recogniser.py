"""Find the nominal adjectives in text of any length, with a tagger that suits its annotation."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from conll2011.document import Layer
from j2n import registry
from j2n.tagger import Hit, Number, Reading, Tagger
from j2n.tagging import collect_hits
from j2n.text.prose import split_prose
from j2n.text.sentences import LocatedSentence, split_tokenized

BATCH_TOKEN_COUNT = 20_000
"""Enough for an encoder to fill its batches with sentences of similar length."""


class NominalAdjective(NamedTuple):
    """A hit in a text. `text[start:end]` is the word; `sentence` and `token` count from 0."""

    word: str
    sentence: int
    token: int
    start: int
    end: int
    reading: Reading | None
    number: Number | None
    confidence: float


def find_nominal_adjectives(
    text: str, *, tagger: registry.TaggerSpec | None = None, tokenized: bool = False
) -> list[NominalAdjective]:
    """Return the nominal adjectives of English prose or, with `tokenized`, of one sentence a line.

    `tagger` is anything that `j2n.registry.load` takes and that needs only words.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, got {type(text).__name__}")
    sentences = (split_tokenized if tokenized else split_prose)([text], "")
    return [
        NominalAdjective(
            located.sentence.words[hit.token],
            located.index,
            hit.token,
            *located.get_span(hit.token),
            hit.reading,
            hit.number,
            hit.confidence,
        )
        for located, hits in tag_sentences(sentences, tagger)
        for hit in hits
    ]


def tag_sentences(
    sentences: Iterable[LocatedSentence], tagger: registry.TaggerSpec | None = None
) -> Iterator[tuple[LocatedSentence, list[Hit]]]:
    """Yield each sentence with its hits. The default `tagger` depends on whether a sentence has POS tags."""
    requested_tagger = None if tagger is None else _load_tagger(tagger)
    for has_tags, group in groupby(sentences, lambda located: located.sentence.has(Layer.POS)):
        selected_tagger = requested_tagger or _load_tagger(
            registry.DEFAULT_TAGGER if has_tags else registry.DEFAULT_WORDS_ONLY_TAGGER
        )
        for batch in iter_batches(group):
            hits: list[list[Hit]] = [[] for _ in batch]
            for hit in collect_hits(selected_tagger, [located.sentence for located in batch]):
                hits[hit.sentence].append(hit._replace(sentence=batch[hit.sentence].index))
            yield from zip(batch, hits, strict=True)


def iter_batches(sentences: Iterable[LocatedSentence]) -> Iterator[list[LocatedSentence]]:
    """Yield batches of about `BATCH_TOKEN_COUNT` tokens. They span documents, which may be very short."""
    batch: list[LocatedSentence] = []
    token_count = 0
    for located in sentences:
        batch.append(located)
        token_count += len(located.sentence)
        if token_count >= BATCH_TOKEN_COUNT:
            yield batch
            batch, token_count = [], 0
    if batch:
        yield batch


def _load_tagger(spec: registry.TaggerSpec) -> Tagger:
    return (
        _load_built_in_tagger(spec)
        if isinstance(spec, str) and spec in registry.BUILT_IN_TAGGERS
        else registry.load(spec)
    )


@cache
def _load_built_in_tagger(name: str) -> Tagger:
    """Cache the tagger, so that calls in a loop load the encoder once."""
    return registry.load(name)
