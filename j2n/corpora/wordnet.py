"""Read WordNet's database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from conll2011.errors import InputError
from conll2011.support.files import read_text

ATTRIBUTE_POINTER, SIMILAR_POINTER, SEE_ALSO_POINTER = "=", "&", "^"

_FILE_SUFFIX_BY_CLASS = {"a": "adj", "v": "verb", "r": "adv", "n": "noun"}
_CLASS_BY_SENSE_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


class Synset(NamedTuple):
    words: list[str]
    topic: str
    """The number of the lexicographer file, such as 18 for nouns that denote people."""
    pointers: list[tuple[str, str]]
    """Each relation's symbol, and the key of its target in `WordNet.synsets`."""
    gloss: str


class WordNet:
    def __init__(self, directory: Path) -> None:
        if not (directory / "data.adj").is_file():
            raise InputError("not a directory of WordNet's database files, such as data.adj", directory)
        self.synsets: dict[str, Synset] = {}
        """By word class and offset, as in `a00001740`."""
        self.senses: dict[str, dict[str, list[str]]] = defaultdict(dict)
        """For each word and word class, the keys of its synsets, most frequent first."""
        for word_class, name in _FILE_SUFFIX_BY_CLASS.items():
            for line in _read_records(directory / f"data.{name}"):
                self.synsets[word_class + line[:8]] = _parse_synset(line)
            for word, _, count, *rest in map(str.split, _read_records(directory / f"index.{name}")):
                self.senses[word][word_class] = [word_class + offset for offset in rest[-int(count) :]]

        self.counts: Counter[tuple[str, str]] = Counter()
        """How often each word has each word class in WordNet's sense-tagged texts."""
        for sense, _, count in map(str.split, _read_records(directory / "cntlist.rev")):
            word, _, code = sense.partition("%")
            self.counts[word, _CLASS_BY_SENSE_TYPE[code[0]]] += int(count)

        self.irregular_verbs = {
            form: base for form, base, *_ in map(str.split, _read_records(directory / "verb.exc"))
        }
        header = (line for line in read_text(directory / "data.adv").splitlines() if line.startswith(" "))
        self.licence = " ".join(word for line in header for word in line.split()[1:])

    def follow_pointers(self, synset: Synset, symbol: str) -> list[Synset]:
        # Some releases mark a pointer to a satellite with s, where the satellite's own key has a.
        return [self.synsets[key.replace("s", "a")] for pointer, key in synset.pointers if pointer == symbol]


def _read_records(path: Path) -> Iterator[str]:
    return (line for line in read_text(path).splitlines() if not line.startswith(" "))


def _parse_synset(line: str) -> Synset:
    head, _, gloss = line.partition("|")
    _, topic, _, count, *rest = head.split()
    end = 2 * int(count, 16)
    pointer_fields = rest[end + 1 : end + 1 + 4 * int(rest[end])]
    return Synset(
        words=[re.sub(r"\(\w+\)$", "", word).lower() for word in rest[:end:2]],
        topic=topic,
        pointers=[
            (pointer_fields[index], pointer_fields[index + 2] + pointer_fields[index + 1])
            for index in range(0, len(pointer_fields), 4)
        ],
        gloss=gloss.strip(),
    )
