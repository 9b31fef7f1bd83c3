"""The JSON of the scorch scorer: one document a file, as `clusters` or as a `graph` of links.

A mention is any id. scorch's converter spells it `sentence.first-last`, and keeps no words. We add
`sentences` when writing, which scorch ignores. A file without it gives a wordless document: it has no
sentences, and its spans only tell mentions apart, in the same way in every file, until
`attach_sentences` is given the text.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import TextIO

from conll2011.document import Clustering, Document, Sentence, Span, get_sentence_offsets
from conll2011.errors import InputError, SourceLocation
from conll2011.formats.records import Record, convert_records, decode_records, get_string_rows, validate_text
from conll2011.formats.source import SourceFile
from conll2011.mentions import describe_flattening, flatten_chains

HOLDS = frozenset({"words", "chains"})

_POSITION_PATTERN = re.compile(r"([0-9]{1,8})\.([0-9]{1,8})-([0-9]{1,8})")
_NAME_PATTERN = re.compile(r"(.+)-([0-9]{3,9})", re.DOTALL)
_SENTENCE_STRIDE = 10**8
"""The assumed length of each sentence of a wordless document, above any number in a mention id."""
_FIRST_OPAQUE_INDEX = _SENTENCE_STRIDE**2
"""Spans from this index on encode mention ids that are not positions."""


def read(source: SourceFile) -> Iterator[Document]:
    return convert_records(decode_records(source), source, partial(_parse_record, source=source))


def _parse_record(record: Record, line: int, source: SourceFile) -> Document:
    if record.get("type") == "graph":
        chains = _find_connected_components(
            _parse_mention_ids(record.get("mentions"), "mentions"), record.get("links")
        )
    elif record.get("type") == "clusters" and isinstance(record.get("clusters"), dict):
        chains = tuple(
            _parse_mention_ids(cluster, "clusters") for cluster in record["clusters"].values() if cluster
        )
    else:
        raise ValueError("'type' must be \"graph\", or \"clusters\" with an object in 'clusters'")
    chains = tuple(tuple(sorted(chain)) for chain in chains)
    sentences = tuple(Sentence(tuple(row)) for row in get_string_rows(record, "sentences") or ())
    name = validate_text(str(record.get("name") or ""), "name")
    name, part = match.groups() if (match := _NAME_PATTERN.fullmatch(name)) else (name, 0)
    return source.create_document(
        name, int(part), line, sentences, _resolve_positions(chains, sentences) if sentences else chains
    )


def _parse_mention_ids(mentions: object, field: str) -> tuple[Span, ...]:
    if not isinstance(mentions, list) or any(isinstance(mention, list | dict) for mention in mentions):
        raise ValueError(f"{field!r} must hold lists of mention ids, each a string or a number")
    return tuple(map(_parse_mention_id, mentions))


def _parse_mention_id(mention: object) -> Span:
    if isinstance(mention, str) and (match := _POSITION_PATTERN.fullmatch(mention)):
        sentence, first, last = map(int, match.groups())
        return sentence * _SENTENCE_STRIDE + first, sentence * _SENTENCE_STRIDE + last
    digest = int.from_bytes(blake2b(json.dumps(mention).encode(), digest_size=7).digest())
    return _FIRST_OPAQUE_INDEX + digest, _FIRST_OPAQUE_INDEX + digest


def _find_connected_components(mentions: Sequence[Span], links: object) -> Clustering:
    if not isinstance(links, list) or not all(isinstance(link, list) and len(link) == 2 for link in links):
        raise ValueError("'links' must be a list of pairs of mention ids")
    chain_by_span = {span: [span] for span in mentions}
    for link in links:
        small, large = sorted(
            (chain_by_span.setdefault(span, [span]) for span in _parse_mention_ids(link, "links")), key=len
        )
        if small is not large:
            large += small
            chain_by_span.update(dict.fromkeys(small, large))
    return tuple(map(tuple, {id(chain): chain for chain in chain_by_span.values()}.values()))


def _resolve_positions(chains: Clustering, sentences: Sequence[Sentence]) -> Clustering:
    starts = get_sentence_offsets(sentences)

    def resolve_span(span: Span) -> Span:
        if span[0] >= _FIRST_OPAQUE_INDEX:
            raise ValueError("its mention ids are not positions such as 0.3-4, so they match no words")
        (sentence, first), last = divmod(span[0], _SENTENCE_STRIDE), span[1] % _SENTENCE_STRIDE
        fits = sentence < len(sentences) and first < len(sentences[sentence])
        if not fits or not first <= last < starts[-1] - starts[sentence]:
            raise ValueError(f"mention {sentence}.{first}-{last} lies outside the document's sentences")
        return starts[sentence] + first, starts[sentence] + last

    return tuple(tuple(map(resolve_span, chain)) for chain in chains)


def is_wordless(document: Document) -> bool:
    return bool(document.chains) and not document.sentences


def attach_sentences(document: Document, sentences: Sequence[Sentence]) -> Document:
    """Return a wordless document with `sentences` and real token indices, and any other unchanged."""
    if document.sentences or not sentences:
        return document
    try:
        return replace(document, sentences=sentences, chains=_resolve_positions(document.chains, sentences))
    except ValueError as error:
        raise InputError(str(error), *document.origin or SourceLocation(document.id)) from None


def write(documents: Iterable[Document], file: TextIO) -> None:
    """Write one object on each line. scorch itself reads only files with a single object."""
    for document in documents:
        starts = get_sentence_offsets(document.sentences)
        clusters = {
            number: [_format_mention_id(span, starts) for span in chain]
            for number, chain in enumerate(flatten_chains(document.chains))
        }
        record = {
            "name": f"{document.name}-{document.part:03d}",
            "type": "clusters",
            "clusters": clusters,
            "sentences": [sentence.words for sentence in document.sentences],
        }
        file.write(json.dumps(record) + "\n")


def _format_mention_id(span: Span, starts: list[int]) -> str:
    sentence = bisect_right(starts, span[0]) - 1
    return f"{sentence}.{span[0] - starts[sentence]}-{span[1] - starts[sentence]}"


def describe_limits(documents: Sequence[Document]) -> list[str]:
    return describe_flattening(document.chains for document in documents)
