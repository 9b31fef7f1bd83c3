"""List the files under a path, each with the split, language and release that its location shows."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from conll2011.corpus import gum
from conll2011.corpus.path_labels import (
    SPLITS,
    PathLabels,
    label_child_directory,
    label_file,
    label_root_directory,
)
from conll2011.errors import InputError
from conll2011.formats.source import ReadLog
from conll2011.support.files import STDIN, StrPath, read_text
from conll2011.support.inputs import exclude_own_outputs

_NON_CORPUS_FILE_PATTERN = re.compile(
    r"(?i)(readme|licen[cs]e|copying|changelog|contributing|citation|notice)(\.(txt|html|cff))?"
    r"|.*\.(md|rst|readme)|thumbs\.db|desktop\.ini"
)


class CorpusFile(NamedTuple):
    path: StrPath
    is_explicit: bool
    """The user gave this file itself, and not a directory above it."""
    labels: PathLabels = PathLabels()
    trees_path: Path | None = None
    """The file with its trees, where the corpus stores them separately."""

    @property
    def split(self) -> str | None:
        return self.labels.split


def list_files(path: StrPath, log: ReadLog) -> list[CorpusFile]:
    """Return the file at `path`, or all possible corpus files under it in order of their names."""
    root = Path(path)
    if os.fspath(path) == STDIN:
        return [CorpusFile(STDIN, is_explicit=True)]
    if not os.fspath(path) or not root.exists():
        raise InputError("no such file or directory", os.fspath(path) or "''")
    if not root.is_dir():
        return list(_label_files(root.parent, [root], label_root_directory(root.parent), is_explicit=True))
    files = list(_walk_directory(root, label_root_directory(root), set(), log))
    input_paths = set(exclude_own_outputs(root, [Path(file.path) for file in files]))
    if not input_paths:
        raise InputError("this directory holds no corpus files", path)
    log.add_note(
        "skipped {count} file(s) that an earlier command wrote into the input directory",
        len(files) - len(input_paths),
    )
    return [file for file in files if file.path in input_paths]


def find_splits(paths: Iterable[StrPath]) -> set[str | None]:
    """Return the splits of the files at `paths`. None stands for a path whose location shows no split."""
    return {list_files(path, ReadLog())[0].split if Path(path).is_file() else None for path in set(paths)}


def get_file_identity(path: StrPath) -> object:
    """Return a value that is equal for all paths and links to one file."""
    try:
        status = Path(path).stat()
    except OSError:
        return os.fspath(path)  # Standard input, or a broken link that reading will report.
    return (status.st_dev, status.st_ino) if status.st_ino else Path(path).resolve()


def _walk_directory(
    directory: Path, labels: PathLabels, visited: set[object], log: ReadLog
) -> Iterator[CorpusFile]:
    if (identity := get_file_identity(directory)) in visited:
        return
    visited.add(identity)
    directory = _find_document_directory(directory, log)
    try:
        entries = sorted(e for e in directory.iterdir() if not e.name.startswith((".", "__MACOSX")))
    except OSError as error:
        raise InputError(error.strerror or str(error), directory) from error
    if any("-ud-" in entry.name and entry.suffix == ".conllu" for entry in entries):
        # A treebank's repository also keeps the sources from which these files were concatenated.
        entries = [entry for entry in entries if entry.name != "not-to-release"]
    subdirectories: list[Path] = []
    paths: list[Path] = []
    for entry in entries:
        if entry.is_dir():
            subdirectories.append(entry)
        elif not _NON_CORPUS_FILE_PATTERN.fullmatch(entry.name):
            paths.append(entry)
    if paths:
        yield from _label_files(directory, paths, labels, is_explicit=False)
    for subdirectory in subdirectories:
        yield from _walk_directory(subdirectory, label_child_directory(subdirectory, labels), visited, log)


def _find_document_directory(directory: Path, log: ReadLog) -> Path:
    """Descend to the one copy of the documents to read, in corpora that ship several."""
    if (directory / gum.COREFERENCE_DIRECTORY).is_dir():
        chains_directory = gum.COREFERENCE_DIRECTORY.as_posix()
        log.add_note(f"read a clone of GUM: OntoGUM's chains from {chains_directory}, and trees from const")
        return directory / gum.COREFERENCE_DIRECTORY
    if directory.name == "ontogum" and (directory / "conllu").is_dir():
        return directory / "conllu"
    if (directory / "file-lists").is_dir() and (directory / "sources").is_dir():
        return directory / "sources"
    return directory


def _label_files(
    directory: Path, paths: list[Path], directory_labels: PathLabels, *, is_explicit: bool
) -> Iterator[CorpusFile]:
    clone = gum.find_clone(directory)
    listed_splits = gum.read_splits(clone) if clone else _read_ewt_splits(directory)
    trees_directory = clone / "const" if clone and (clone / "const").is_dir() else None
    for path in paths:
        labels = label_file(path.name, directory_labels)
        if listed_splits:
            labels = labels._replace(split=listed_splits.get(path.stem))
        if trees_directory and path.suffix == ".conllu":
            yield CorpusFile(path, is_explicit, labels, trees_directory / f"{path.stem}.ptb")
        else:
            yield CorpusFile(path, is_explicit, labels)


def _read_ewt_splits(directory: Path) -> dict[str, str]:
    """Return the split of each document in a directory of EWT's `sources`, from `file-lists`."""
    lists_directory = directory.resolve().parent.parent / "file-lists"
    return {
        Path(name).stem: split
        for split in SPLITS
        if (lists_directory / f"files.{split}").is_file()
        for name in read_text(lists_directory / f"files.{split}").split()
    }
