"""Read the labelled candidates, and find each in its source text."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from conll2011.document import Sentence
from conll2011.errors import InputError, UserError
from conll2011.support.files import StrPath, open_text
from conll2011.support.status import logger
from j2n.corpora.training_text import Example
from j2n.natural.sources import (
    NATURAL_DIRECTORY,
    Source,
    get_source,
    index_files,
    read_source_sentences,
    read_sources,
)
from j2n.tagger import Reading

EVALUATION_SPLITS = ("dev", "test")
NO_READING = "none"


class Candidate(NamedTuple):
    """A row of a split's file."""

    file: str
    offset: int
    word: str
    stratum: str
    label: str
    independent_labels: tuple[str, ...]
    """The labels before adjudication. Empty in the training split, which is labelled once."""

    @property
    def reading(self) -> Reading | None:
        """None if the word is not a nominal adjective."""
        return None if self.label == NO_READING else Reading(self.label)


class LocatedCandidate(NamedTuple):
    candidate: Candidate
    collection: str
    sentence: Sentence
    sentence_index: int
    token: int
    previous_sentence: Sentence | None


def read_candidates(split: str) -> list[Candidate]:
    rows = csv.reader(open_text(NATURAL_DIRECTORY / f"{split}.csv"))
    next(rows)
    return [
        Candidate(file, int(offset), word, stratum, label, tuple(independent_labels))
        for file, offset, word, stratum, label, *independent_labels in rows
    ]


def locate_candidates(split: str, directories: Sequence[StrPath]) -> list[LocatedCandidate]:
    """Return the candidates of each collection that is in `directories`. A partial one is an error."""
    paths, sources = index_files(directories), read_sources()
    candidates_by_file: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in read_candidates(split):
        candidates_by_file[candidate.file].append(candidate)
    sources_by_file = {file: get_source(sources, file) for file in candidates_by_file}
    collections: dict[str, list[str]] = defaultdict(list)
    for file, source in sources_by_file.items():
        collections[source.collection].append(file)
    absent = [name for name, files in collections.items() if paths.keys().isdisjoint(files)]
    if len(absent) == len(collections):
        raise UserError(
            f"found no source text of the natural {split} set in {', '.join(map(str, directories))}; "
            f"{NATURAL_DIRECTORY / 'sources.csv'} lists them"
        )
    for name in absent:
        logger.warning(f"found no text of the collection {name}, so its candidates are left out")
    present = [file for name, files in collections.items() if name not in absent for file in files]
    if missing := [file for file in present if file not in paths]:
        source = sources_by_file[missing[0]]
        raise UserError(
            f"{len(missing)} source text(s) are missing, such as {missing[0]} ({source.title}); "
            f"expected {source.format_location()}"
        )
    return [
        located
        for file in present
        for located in _locate_in_file(paths[file], sources_by_file[file], candidates_by_file[file])
    ]


def read_training_examples(directories: Sequence[StrPath]) -> list[Example]:
    """Return an example for each candidate of the training split, or none without `directories`."""
    return [
        Example(sentence, {token: candidate.reading} if candidate.reading else {}, labelled_token=token)
        for candidate, _, sentence, _, token, _ in (
            locate_candidates("train", directories) if directories else ()
        )
    ]


def _locate_in_file(
    path: Path, source: Source, candidates: Iterable[Candidate]
) -> Iterator[LocatedCandidate]:
    pending = {candidate.offset: candidate for candidate in candidates}
    previous = None
    for located in read_source_sentences(path):
        for offset in sorted(pending.keys() & located.starts):
            token = located.starts.index(offset)
            if located.sentence.words[token] == pending[offset].word:
                yield LocatedCandidate(
                    pending.pop(offset), source.collection, located.sentence, located.index, token, previous
                )
        previous = located.sentence
    if pending:
        first = pending[min(pending)]
        raise InputError(
            f"the text differs from the labelled edition, which has {first.word!r} at character "
            f"{first.offset}; expected {source.format_location()}",
            path,
        )
