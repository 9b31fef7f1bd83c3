"""The training text that ships with the package: adjectives by kind, and marked-up sentences."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from conll2011.document import Sentence
from conll2011.support.files import read_text
from j2n.tagger import Reading

DATA_DIRECTORY = Path(__file__).parent.parent / "data"

_TRAINING_DIRECTORY = DATA_DIRECTORY / "training"
_READING_BY_FILE_NAME = {
    "people.txt": Reading.PEOPLE,
    "abstract.txt": Reading.ABSTRACT,
    "elided.txt": Reading.ELIDED,
    "near-misses.txt": None,
}
_TOKEN_PATTERN = re.compile(
    r"""\[(?P<nominal>[\w-]+)(?::(?P<reading>\w+))?\] | \{(?P<ordinary>[\w-]+)\}
    | \w+(?=n't) | n't | \bcan(?=not) | '\w+ | \w+(?:-\w+)* | \S""",
    re.VERBOSE,
)


class Example(NamedTuple):
    sentence: Sentence
    nominal: dict[int, Reading | None]
    """The nominal adjectives, with their readings where these are known. Treebanks have none."""
    ordinary: tuple[int, ...] = ()
    """Adjectives that look nominal and are not."""
    labelled_token: int | None = None
    """The only word whose label is known, or None if all are."""

    def is_labelled(self, token: int) -> bool:
        return self.labelled_token in (None, token)


@cache
def read_adjective_lists() -> dict[str, list[str]]:
    """Return the listed adjectives of each kind."""
    return read_word_lists(_TRAINING_DIRECTORY / "adjectives.txt")


def read_word_lists(path: Path) -> dict[str, list[str]]:
    """Return the words under each `== heading` of a file."""
    sections = read_text(path).split("\n== ")[1:]
    return {heading: words for heading, *words in map(str.split, sections)}


def read_written_examples() -> list[Example]:
    return [
        parse_example(line, reading)
        for name, reading in _READING_BY_FILE_NAME.items()
        for line in read_text(_TRAINING_DIRECTORY / name).splitlines()
        if line and not line.startswith("#")
    ]


def parse_example(line: str, reading: Reading | None) -> Example:
    """Tokenize a line of markup. `reading` is the default for its nominal adjectives."""
    words: list[str] = []
    nominal, ordinary = {}, []
    for match in _TOKEN_PATTERN.finditer(line):
        if match["nominal"]:
            nominal[len(words)] = Reading(match["reading"]) if match["reading"] else reading
        elif match["ordinary"]:
            ordinary.append(len(words))
        words.append(match["nominal"] or match["ordinary"] or match[0])
    return Example(Sentence(tuple(words)), nominal, tuple(ordinary))
