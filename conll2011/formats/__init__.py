"""File formats, one module each, and their registry."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, TextIO, cast

from conll2011.document import Document
from conll2011.formats.chunks import has_chunk_rows
from conll2011.formats.source import SourceFile


class Format(Protocol):
    """The members of a format's module."""

    HOLDS: frozenset[str]
    """The layers that a file can hold: `chains` and fields of `Sentence`."""

    def read(self, source: SourceFile) -> Iterator[Document]: ...

    def write(self, documents: Iterable[Document], file: TextIO) -> None: ...

    def describe_limits(self, documents: Sequence[Document]) -> list[str]:
        """Return a note for each way in which `write` changes the layers in `HOLDS`."""


class FormatEntry(NamedTuple):
    description: str
    matches_head: Callable[[str], object]
    """Takes the start of a file, and returns a true value if the file is in this format."""
    suffixes: tuple[str, ...] = ()
    """The suffixes of `--out` that select this format."""


def _compile_search(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern, re.ASCII | re.MULTILINE).search


# Keyed by module name. The first entry that matches a file wins.
FORMATS = {
    "scorch": FormatEntry(
        "scorch's JSON", _compile_search(r'\A\s*\{[\s\S]*"type"\s*:\s*"(?:clusters|graph)"')
    ),
    "jsonlines": FormatEntry(
        "JSON lines (doc_key, sentences, clusters)",
        _compile_search(r'\A[\s\[]*\{[\s\S]*"(?i:doc_key|sentences|cased_words|\w*?clusters\w*)"\s*:'),
        ("jsonl", "jsonlines"),
    ),
    "conll": FormatEntry(
        "CoNLL-2011/2012 (from '#begin document')", _compile_search(r"^# *begin document\b"), ("conll",)
    ),
    "conllu": FormatEntry(
        "CoNLL-U",
        _compile_search(r"^(?:# *(?:newdoc|sent_id|global\.columns)\b|1(?:\t[^\t\n]*+){9}[ \t]*$)"),
        ("conllu",),
    ),
    "chunks": FormatEntry("word, POS and chunk columns", has_chunk_rows),
}

NAMES = tuple(sorted(FORMATS))


def detect_format(head: str) -> str | None:
    """Return the name of the format of a file that starts with `head`."""
    return next((name for name, entry in FORMATS.items() if entry.matches_head(head)), None)


def get_format_for_suffix(file_name: str) -> str | None:
    """Return the name of the format that an output file's suffix selects, in any letter case."""
    return next((name for name, entry in FORMATS.items() if file_name.lower().endswith(entry.suffixes)), None)


def load_format(name: str) -> Format:
    """Import a format's module on first use, since CoNLL-U needs a third-party library."""
    return cast(Format, import_module(f"{__name__}.{name}"))
