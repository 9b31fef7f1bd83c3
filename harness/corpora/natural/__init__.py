"""Passages of public-domain prose with a nominal adjective and a later pronoun, for link scores.

Only offsets and model-made labels are shipped; the text is read from the user's copies of the books. A key
holds just the chain of one nominal adjective, so its CoNLL F1 has no meaning.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from conll2011.document import Document, Span
from conll2011.errors import InputError
from conll2011.support.files import StrPath, open_text, read_text
from j2n.natural.sources import index_files, read_sources
from j2n.tagger import Hit, Number, Reading
from j2n.text.prose import split_prose

PASSAGES_PATH = Path(__file__).with_name("passages.jsonl")

_NUMBERS = {Reading.PEOPLE: Number.PLURAL, Reading.ABSTRACT: Number.SINGULAR}


class NaturalPassage(NamedTuple):
    document: Document
    target: Span
    """The labelled phrase, such as "the poor"."""
    hit: Hit
    """Its adjective, with the labelled reading."""


def load_natural_passages(books_directory: StrPath, splits: Collection[str]) -> list[NaturalPassage]:
    """Read the passages of `splits` from the books, which may be at any depth under `books_directory`."""
    books = [book for book in read_sources() if book.collection == "books" and book.split in splits]
    labels = [json.loads(line) for line in open_text(PASSAGES_PATH)]
    paths = index_files([books_directory])
    passages = []
    for book in books:
        location = book.format_location()
        if (path := paths.get(book.file)) is None:
            raise InputError(f"found no copy of {book.title}; expected {location}", books_directory)
        text = read_text(path)
        for label in (label for label in labels if label["file"] == book.file):
            passage_text = text[label["start"] : label["end"]]
            if not hashlib.sha256(passage_text.encode()).hexdigest().startswith(label["sha256"]):
                line = text.count("\n", 0, label["start"]) + 1
                raise InputError(
                    f"the text differs from the labelled edition; expected {location}", path, line
                )
            passages.append(build_passage(passage_text, label))
    return passages


def build_passage(text: str, label: Mapping[str, Any]) -> NaturalPassage:
    """Tokenise `text`, and convert the character offsets in `label` to token spans."""
    # Project Gutenberg appends "-0" to a book's number in the name of a UTF-8 file.
    book_number = Path(label["file"]).stem.removesuffix("-0")
    name = f"{book_number}-{label['start']}"
    sentences = list(split_prose([text], name))
    positions = [
        (index, token) for index, located in enumerate(sentences) for token in range(len(located.sentence))
    ]
    offsets = [sentences[index].get_span(token) for index, token in positions]
    first_tokens = {start: token for token, (start, _) in enumerate(offsets)}
    last_tokens = {end: token for token, (_, end) in enumerate(offsets)}
    target, *others = [
        (first_tokens[start], last_tokens[end]) for start, end in (label["phrase"], *label["coreferent"])
    ]
    chains = (tuple(sorted([target, *others])),) if others else ()
    reading = Reading(label["reading"])
    document = Document(name, tuple(located.sentence for located in sentences), chains)
    return NaturalPassage(document, target, Hit(*positions[target[1]], reading, _NUMBERS.get(reading)))
