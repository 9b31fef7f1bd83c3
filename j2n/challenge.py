"""The challenge set: short model-labelled passages with chains and nominal adjectives.

No nominal adjective occurs in both halves. Tune on `dev`, report `test`, and train on neither.
"""

import json
from pathlib import Path

from conll2011.corpus import read_corpus
from conll2011.document import Document
from conll2011.errors import UserError
from j2n.tagger import Hit, Number, Reading

PATH = Path(__file__).parent / "data" / "challenge"
HALVES = ("dev", "test")


def load(half: str) -> list[tuple[Document, list[Hit]]]:
    """Return each passage of one half, which has only words and chains, with its nominal adjectives."""
    if half not in HALVES:
        raise UserError(f"half must be {' or '.join(HALVES)}, got {half!r}")
    path = PATH / f"{half}.jsonl"
    hits = [
        [
            Hit(label["sentence"], label["token"], Reading(label["reading"]), Number(label["number"]))
            for label in json.loads(line)["nominal_adjectives"]
        ]
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    return list(zip(read_corpus([path]).documents, hits, strict=True))
