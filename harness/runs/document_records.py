"""Convert documents to and from the JSON records of a saved run.

Fields are named one by one, so that a change to the document model does not change the file format.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from conll2011.document import Clustering, Dependency, Document, Entity, Sentence, Span
from conll2011.mentions import decode_mention, encode_mention, get_annotated_head, get_pieces
from harness.runs.validation import require_index, require_strings, require_type

Record = dict[str, Any]

_EMPTY_SENTENCE = Sentence(())


def encode_document(document: Document) -> Record:
    return {
        "name": document.name,
        "part": document.part,
        "genre": document.genre,
        "declares_heads": document.declares_heads,
        "chains": encode_chains(document.chains),
        "sentences": [_encode_layers(_EMPTY_SENTENCE, sentence) for sentence in document.sentences],
    }


def decode_document(record: Record) -> Document:
    sentences = tuple(_decode_layers(_EMPTY_SENTENCE, layers) for layers in record["sentences"])
    return Document(
        name=require_type(record["name"], str, "document name"),
        sentences=sentences,
        chains=decode_chains(record["chains"], sum(map(len, sentences))),
        part=require_type(record["part"], int, "document part"),
        genre=require_type(record["genre"], str, "document genre"),
        declares_heads=require_type(record["declares_heads"], bool, "declares_heads"),
    )


def encode_difference(reference: Document, document: Document) -> Record:
    """Return a record of the chains and layers in which `document` differs from `reference`."""
    record: Record = {}
    if not are_identical(document.chains, reference.chains):
        record["chains"] = encode_chains(document.chains)
    if document.sentences != reference.sentences:
        record["sentences"] = [
            [index, _encode_layers(old, new)]
            for index, (old, new) in enumerate(zip(reference.sentences, document.sentences, strict=True))
            if old != new
        ]
    return record


def decode_difference(reference: Document, record: Record) -> Document:
    sentences = list(reference.sentences)
    for index, layers in record.get("sentences", ()):
        require_index(index, len(sentences), "sentence index")
        sentences[index] = _decode_layers(sentences[index], layers)
    document = replace(reference, sentences=tuple(sentences))
    if "chains" in record:
        return replace(document, chains=decode_chains(record["chains"], document.length))
    return document


def are_identical(first: Clustering, second: Clustering) -> bool:
    """Return whether two clusterings are equal in their heads too, which `==` on mentions ignores."""
    if first is second:
        return True
    return first == second and (
        not _has_annotation(first + second) or encode_chains(first) == encode_chains(second)
    )


def _has_annotation(chains: Clustering) -> bool:
    return any(type(span) is not tuple for chain in chains for span in chain)


def encode_chains(chains: Clustering) -> list[list[Any]]:
    return [list(map(encode_mention, chain)) for chain in chains]


def decode_chains(rows: Any, token_count: int) -> Clustering:
    return tuple(tuple(decode_span(mention, token_count) for mention in chain) for chain in rows)


def decode_span(record: Any, token_count: int) -> Span:
    span = decode_mention(record)
    for first, last in (span, *get_pieces(span)):
        require_index(last, token_count, "last token of a mention")
        require_index(first, last + 1, "first token of a mention")
    if isinstance(head := get_annotated_head(span), int):
        require_index(head, token_count, "head token of a mention")
    return span


def _decode_entities(rows: Any, layer: str) -> tuple[Entity, ...]:
    return tuple(
        Entity(
            require_type(first, int, layer), require_type(last, int, layer), require_type(label, str, layer)
        )
        for first, last, label in rows
    )


def _decode_dependencies(rows: Any, layer: str) -> tuple[Dependency, ...]:
    return tuple(
        Dependency(require_type(head, int, layer), require_type(relation, str, layer))
        for head, relation in rows
    )


def _decode_propositions(rows: Any, layer: str) -> tuple[tuple[str, ...], ...]:
    return tuple(require_strings(row, layer) for row in rows)


def _decode_animate(indices: Any, layer: str) -> frozenset[int]:
    return frozenset(require_type(index, int, layer) for index in indices)


_LAYER_DECODERS: dict[str, Callable[[Any, str], Any]] = {
    "words": require_strings,
    "tags": require_strings,
    "parse": require_strings,
    "entities": _decode_entities,
    "speakers": require_strings,
    "lemmas": require_strings,
    "dependencies": _decode_dependencies,
    "chunks": require_strings,
    "propositions": _decode_propositions,
    "animate": _decode_animate,
}

_PER_TOKEN_LAYERS = ("tags", "parse", "speakers", "lemmas", "dependencies", "chunks", "propositions")


def _encode_layers(old: Sentence, new: Sentence) -> Record:
    layers = {
        name: getattr(new, name) for name in _LAYER_DECODERS if getattr(new, name) != getattr(old, name)
    }
    if "animate" in layers:
        layers["animate"] = sorted(new.animate)
    return layers


def _decode_layers(old: Sentence, layers: Mapping[str, Any]) -> Sentence:
    changes: Record = {
        name: None if value is None else _LAYER_DECODERS[name](value, name) for name, value in layers.items()
    }
    sentence = replace(old, **changes)
    for name in _PER_TOKEN_LAYERS:
        values = getattr(sentence, name)
        if values is not None and len(values) != len(sentence):
            raise ValueError(f"{name} must have {len(sentence)} items, one for each word, got {len(values)}")
    return sentence
