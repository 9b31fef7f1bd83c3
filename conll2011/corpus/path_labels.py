"""The split, language and release that the names of directories and files show.

OntoNotes is laid out as `RELEASE/data/SPLIT/data/LANGUAGE/annotations/GENRE/SOURCE/...`.
"""

import re
from pathlib import Path
from typing import NamedTuple

SPLITS = ("train", "dev", "test")
LANGUAGES = ("arabic", "chinese", "english")

_ANNOTATED_TEST_DIRECTORY = "conll-2012-test"
_SPLIT_BY_NAME = {name: name for name in SPLITS} | {
    "development": "dev",
    "validation": "dev",
    "valid": "dev",
    "minidev": "dev",
    "minitest": "test",
    "training": "train",
    _ANNOTATED_TEST_DIRECTORY: "test",
}
_RELEASE_PATTERN = re.compile(r"v\d+")
_ONTONOTES_PATH_PATTERN = re.compile(
    rf"(?:/(?P<release>v\d+)/data)?/(?P<split>{'|'.join(_SPLIT_BY_NAME)})"
    rf"/data/(?P<language>{'|'.join(LANGUAGES)})/"
)
_ONTONOTES_FILE_PATTERN = re.compile(r"_\d{4}\.(v\d+_)?(auto|gold)_")
_TREEBANK_FILE_PATTERN = re.compile(r".*-(?:coref)?ud-")


class PathLabels(NamedTuple):
    split: str | None = None
    language: str | None = None
    release: str | None = None
    is_superseded: bool = False
    """In a `test` directory beside `conll-2012-test`, which holds its documents that have coreference."""


def label_root_directory(directory: Path) -> PathLabels:
    """Label a directory that the user gave. Its ancestors count only inside the OntoNotes layout."""
    directory = directory.resolve()
    if match := _ONTONOTES_PATH_PATTERN.search(f"{directory.as_posix().lower()}/"):
        return PathLabels(_SPLIT_BY_NAME[match["split"]], match["language"], match["release"])
    return label_child_directory(directory, PathLabels())._replace(is_superseded=False)


def label_child_directory(directory: Path, parent_labels: PathLabels) -> PathLabels:
    name = directory.name.lower()
    if name in _SPLIT_BY_NAME:
        is_superseded = name == "test" and directory.with_name(_ANNOTATED_TEST_DIRECTORY).is_dir()
        return parent_labels._replace(split=_SPLIT_BY_NAME[name], is_superseded=is_superseded)
    if name in LANGUAGES:
        return parent_labels._replace(language=name)
    if _RELEASE_PATTERN.fullmatch(name) and (directory / "data").is_dir():
        return parent_labels._replace(release=name)
    return parent_labels


def label_file(name: str, directory_labels: PathLabels) -> PathLabels:
    """Add what a file name such as `dev.english.jsonlines` shows to the labels of its directory."""
    name = name.lower()
    return directory_labels._replace(
        split=_get_file_split(name, directory_labels.split),
        language=directory_labels.language or _get_file_language(name),
    )


def _get_file_language(name: str) -> str | None:
    """Accept `x.english.jsonl`, or any word beside a split. In `GUM_news_chinese`, it is only a topic."""
    words = re.split(r"[\W_]", name)
    candidates = name.split(".")[1:] if _SPLIT_BY_NAME.keys().isdisjoint(words) else words
    return next((word for word in candidates if word in LANGUAGES), None)


def _get_file_split(name: str, directory_split: str | None) -> str | None:
    """Prefer a whole name (`dev.conll`, `en-ud-dev.conllu`), then the directory, then a word in the name."""
    name = _TREEBANK_FILE_PATTERN.sub("", name, count=1) if "ud-" in name else name
    if split := _SPLIT_BY_NAME.get(name.partition(".")[0]) or directory_split:
        return split
    if _ONTONOTES_FILE_PATTERN.search(name):
        return None  # These files are named after their source, and one source is `dev_09_c2e`.
    splits = {_SPLIT_BY_NAME[word] for word in re.split(r"[\W_]", name) if word in _SPLIT_BY_NAME}
    return splits.pop() if len(splits) == 1 else None
