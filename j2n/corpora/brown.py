"""The tagged Brown corpus as nltk distributes it, and maps to the universal tagset."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from conll2011.document import Document, Sentence
from conll2011.errors import InputError, SourceLocation, UserError
from conll2011.support.files import open_text
from conll2011.support.status import logger

_FILE_PATTERN = "[cC][a-rA-R][0-9][0-9]"
_TAG_MAP_PATH = "universal_tagset/en-brown.map"
_UNKNOWN_TAG = "X"


def find_brown_files(paths: Sequence[str]) -> list[Path]:
    """Return Brown's files, `ca01` to `cr09`, in order, or an empty list for another corpus."""
    files_by_path = [
        sorted(
            file
            for file in (path.rglob(_FILE_PATTERN) if path.is_dir() else [path])
            if file.match(_FILE_PATTERN)
        )
        for path in map(Path, paths)
    ]
    if any(files_by_path) and not all(files_by_path):
        raise UserError("Brown cannot be mixed with another corpus, since their tags differ")
    return list({file.resolve(): file for files in files_by_path for file in files}.values())


def read_brown_file(path: Path) -> Document:
    """Read one sentence of `word/tag` pairs per line. A word may contain slashes."""
    sentences = []
    for number, line in enumerate(open_text(path), 1):
        if pairs := [pair.rpartition("/") for pair in line.split()]:
            words, _, tags = zip(*pairs, strict=True)
            for word, slash, tag in pairs:
                if not word or not tag:
                    problem = f"expected word/tag pairs, as in The/at jury/nn, got {word + slash + tag!r:.40}"
                    raise InputError(problem, path, number)
            sentences.append(Sentence(words, tuple(tag.upper() for tag in tags)))
    if not sentences:
        raise InputError("the file is empty", path)
    return Document(path.name, tuple(sentences), origin=SourceLocation(str(path), 1))


def find_tag_map(file: Path) -> Path:
    """Find the tag map next to the corpus directory, or in nltk's `taggers` directory."""
    parent = file.resolve().parent.parent
    for path in (parent / _TAG_MAP_PATH, parent.parent / "taggers" / _TAG_MAP_PATH):
        if path.is_file():
            return path
    raise UserError(
        f"{_TAG_MAP_PATH} was not found next to Brown: download it with "
        "`python -m nltk.downloader universal_tagset`, or name it with --tag-map"
    )


def read_tag_map(path: Path) -> dict[str, str]:
    """Read lines of a source tag and a target tag. The source tags are returned in upper case."""
    mapping: dict[str, str] = {}
    for number, line in enumerate(open_text(path), 1):
        if line.strip() in ("", ",", ";"):  # A spreadsheet saves an empty row as its separator.
            continue
        if len(cells := _split_map_line(line.strip())) != 2:
            problem = f"expected two columns, a source tag and a target tag, got {line.strip()!r:.40}"
            raise InputError(problem, path, number)
        source, target = cells[0].upper(), cells[1]
        if mapping.setdefault(source, target) != target:
            raise InputError(f"{source} is mapped to both {mapping[source]} and {target}", path, number)
    return mapping


def _split_map_line(line: str) -> list[str]:
    """Split at whitespace, or else as a CSV row, in which the comma tag is quoted."""
    if len(cells := line.split()) == 2 and not re.fullmatch(r".+[,;]", cells[0]):
        return [re.sub(r'^"(.+)"$', r"\1", cell) for cell in cells]
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for delimiter in ";,")
    return next((row for row in rows if len(row) == 2 and all(row)), [])


def map_tags(sentences: Iterable[Sentence], mapping: Mapping[str, str]) -> list[Sentence]:
    """Apply `mapping`, ignoring the case of source tags. As in nltk, an unmapped tag becomes X."""
    sentences = list(sentences)
    tags = Counter(tag for sentence in sentences for tag in sentence.tags or ())
    if missing := Counter({tag: count for tag, count in tags.items() if tag.upper() not in mapping}):
        examples = " ".join(tag for tag, _ in missing.most_common(5))
        problem = f"the tag map lacks the tags of {missing.total():,} of {tags.total():,} words ({examples})"
        if missing.total() > tags.total() / 4:
            raise UserError(f"{problem}; expected a map for this corpus's tagset")
        logger.info("%s; they became %s", problem, _UNKNOWN_TAG)
    return [
        replace(s, tags=tuple(mapping.get(tag.upper(), _UNKNOWN_TAG) for tag in s.tags or ()))
        for s in sentences
    ]
