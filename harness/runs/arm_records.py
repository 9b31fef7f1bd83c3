"""Convert arms to and from the JSON records of a saved run."""

from collections.abc import Sequence
from typing import Any

from conll2011.document import Document
from harness.runs.comparison import Arm, Position, Retag
from harness.runs.document_records import (
    Record,
    decode_difference,
    encode_difference,
)
from harness.runs.validation import require_index, require_optional, require_type
from j2n.tagger import Hit, Number, Reading


def encode_arm(arm: Arm, reference: Sequence[Document]) -> Record:
    return {
        "name": arm.name,
        "baseline": arm.baseline,
        "description": arm.description,
        "settings": dict(arm.settings),
        "gold_mentions": arm.gold_mentions,
        "seed_group": arm.seed_group,
        "retags": [
            [*retag.position, retag.hit.reading, retag.hit.number, float(retag.hit.confidence)]
            for retag in arm.retags
        ],
        "documents": [encode_difference(*pair) for pair in zip(reference, arm.documents, strict=True)],
    }


def decode_arm(record: Record, reference: Sequence[Document]) -> Arm:
    if len(record["documents"]) != len(reference):
        raise ValueError(f"an arm must have {len(reference)} documents, got {len(record['documents'])}")
    documents = tuple(map(decode_difference, reference, record["documents"]))
    return Arm(
        name=require_type(record["name"], str, "arm name"),
        documents=documents,
        retags=tuple(_decode_retag(row, documents) for row in record["retags"]),
        baseline=require_optional(record["baseline"], str, "baseline"),
        description=require_type(record["description"], str, "description"),
        settings=require_type(record["settings"], dict, "settings"),
        gold_mentions=require_type(record["gold_mentions"], bool, "gold_mentions"),
        seed_group=require_optional(record["seed_group"], str, "seed_group"),
    )


def decode_position(row: Sequence[Any], documents: Sequence[Document]) -> Position:
    document, sentence, token = row
    sentences = documents[require_index(document, len(documents), "document index")].sentences
    words = sentences[require_index(sentence, len(sentences), "sentence index")].words
    return document, sentence, require_index(token, len(words), "token index")


def _decode_retag(row: Sequence[Any], documents: Sequence[Document]) -> Retag:
    *position, reading, number, confidence = row
    document, sentence, token = decode_position(position, documents)
    hit = Hit(sentence, token, reading and Reading(reading), number and Number(number), float(confidence))
    return Retag(document, hit)
