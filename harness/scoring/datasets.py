"""Group the files of a directory into data sets, as the CRAC shared tasks distribute them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from conll2011.corpus import SPLITS, is_corpus_candidate, iter_documents
from conll2011.corpus.listing import list_files
from conll2011.errors import UserError
from conll2011.formats import detect_format
from conll2011.formats.source import ReadLog, SourceFile
from conll2011.support.files import STDIN, StrPath

_COREFUD_NAME_PATTERN = re.compile(r"[a-z]{2,3}_[a-z][a-z0-9]*(?=[-.])")
"""A language code and a corpus, as in `en_gum-corefud-dev.conllu`."""

_SPLIT_SUFFIX_PATTERN = re.compile(rf"(^|[-_.])(mini)?({'|'.join(SPLITS)}|development)$")

Datasets = dict[str, list[Path]]
"""The files of each data set, or its one directory."""


def is_directory(path: StrPath) -> bool:
    return path != STDIN and Path(path).is_dir()


def has_corefud_datasets(directory: StrPath) -> bool:
    """Return whether `directory` holds the CorefUD files of several data sets.

    Files of one document each are one corpus, unless they have the names of CorefUD data sets.
    """
    if not is_directory(directory):
        return False
    for path in _iter_corpus_files(directory):
        if detect_format(SourceFile(path).head) != "conllu":
            return False
        documents = list(islice(iter_documents([path], chains_only=True), 2))
        if not documents[0].declares_heads:
            return False
        if len(documents) > 1 or _COREFUD_NAME_PATTERN.match(path.name):
            return len(group_datasets(directory)) > 1
    return False


def group_datasets(directory: StrPath) -> Datasets:
    """Return the data sets by name: `xx_corpus`, else the subdirectory, else the file's stem."""
    if not is_directory(directory):
        raise UserError(f"{directory} is not a directory; expected a directory of data sets")
    datasets: defaultdict[str, dict[Path, None]] = defaultdict(dict)
    for path in _iter_corpus_files(directory):
        top_name, *other_names = path.relative_to(directory).parts
        if match := _COREFUD_NAME_PATTERN.match(path.name):
            datasets[match[0]][path] = None
        elif other_names:
            datasets[top_name][Path(directory, top_name)] = None
        else:
            datasets[_SPLIT_SUFFIX_PATTERN.sub("", top_name.partition(".")[0])][path] = None
    return {name or Path(directory).resolve().name: list(paths) for name, paths in sorted(datasets.items())}


def _iter_corpus_files(directory: StrPath) -> Iterator[Path]:
    return filter(is_corpus_candidate, (Path(file.path) for file in list_files(directory, ReadLog())))
