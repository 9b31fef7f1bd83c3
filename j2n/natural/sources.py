"""Find and read the user's copies of the texts in which candidates are labelled."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from conll2011.errors import InputError
from conll2011.support.files import StrPath, open_text
from j2n.corpora.brown import find_brown_files, read_brown_file
from j2n.corpora.training_text import DATA_DIRECTORY
from j2n.text.reader import read_sentences
from j2n.text.sentences import LocatedSentence, locate_sentences

NATURAL_DIRECTORY = DATA_DIRECTORY / "natural"


class Source(NamedTuple):
    """A row of `sources.csv`."""

    collection: str
    split: str
    """Empty if the source has several files, which are assigned to splits one by one."""
    title: str
    author: str
    year: str
    repository: str
    commit: str
    file: str
    """A file name, or a pattern of file names."""

    def format_location(self) -> str:
        return f"{self.file} of the repository {self.repository} at commit {self.commit[:7]}"


def read_sources() -> list[Source]:
    return [Source(**row) for row in csv.DictReader(open_text(NATURAL_DIRECTORY / "sources.csv"))]


def get_source(sources: Iterable[Source], file_name: str) -> Source:
    return next(source for source in sources if Path(file_name).match(source.file))


def index_files(directories: Iterable[StrPath]) -> dict[str, Path]:
    """Return the files under `directories` by name. Of two with one name, the less nested one is used."""
    paths: list[Path] = []
    for directory in map(Path, directories):
        if not directory.is_dir():
            raise InputError("expected a directory with source texts", directory)
        paths += (path for path in directory.rglob("*") if path.is_file())
    return {path.name: path for path in sorted(paths, key=lambda path: (len(path.parts), path), reverse=True)}


def read_source_sentences(path: Path) -> Iterator[LocatedSentence]:
    """Yield the sentences of a text, a Brown file or a corpus file. Offsets identify the words."""
    if find_brown_files([str(path)]):
        return locate_sentences(read_brown_file(path))
    return read_sentences([str(path)], "prose" if path.suffix == ".txt" else None)
