"""Read files and directories into documents, whatever the format."""

import gc
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from conll2011 import formats
from conll2011.corpus import gum
from conll2011.corpus.discovery import find_files
from conll2011.corpus.listing import CorpusFile
from conll2011.document import Document
from conll2011.errors import InputError, SourceLocation, UserError
from conll2011.formats.cluster_fields import check_same_kind_of_field
from conll2011.formats.source import ParseOptions, ReadLog, SourceFile
from conll2011.support.files import StrPath, format_path

_CORPUS_SUFFIX_PATTERN = re.compile(
    r"(?i)[._](conll\w*|skel|jsonl|jsonlines|key|response)(\.(gz|bz2|xz|zst|zip))?$"
)
_HEADERLESS_CONLL_PATTERN = re.compile(r"\A\s*+(?:\S++[ \t]++\d++[ \t]++\d++[ \t].*[-_)\d][ \t]*+\n++){3}")
_DETECTION_BYTES = 1 << 18
_MIN_WORDS_WITHOUT_ENTITY = 1000


@dataclass(frozen=True, slots=True)
class Corpus:
    documents: tuple[Document, ...]
    notes: tuple[str, ...] = ()
    """Messages for the user on how the files were read."""
    clusters_fields: tuple[str, ...] = ()
    """The fields of JSON lines from which the chains were read."""


def read_corpus(
    paths: Iterable[StrPath],
    *,
    split: Collection[str] | None = None,
    edition: str = "auto",
    language: str | None = None,
    chains_only: bool = False,
    gold_clusters: bool = False,
    clusters_field: str | None = None,
    offsets: str | None = None,
    any_tag_set: bool = False,
    ignore_clusters: bool = False,
    log: ReadLog | None = None,
) -> Corpus:
    """Read files and directories (`-` is standard input), detecting each file's format.

    `split` selects among train, dev and test; `edition` between `*_auto_conll` and `*_gold_conll`; and
    `language` among the languages of OntoNotes. With `chains_only`, sentences hold only words, and other
    layers are neither read nor checked. Tags other than Penn's are dropped unless `any_tag_set` is set.

    JSON lines give their predicted chains, or with `gold_clusters` their gold ones. `clusters_field` names
    the field instead, and `offsets` states the convention of its mentions. With `ignore_clusters`, JSON
    lines need no such field, and give no chains.

    Raises InputError at the first problem, which includes two documents with one id.
    """
    log = log or ReadLog()
    with _disable_garbage_collector():
        documents = tuple(
            iter_documents(
                paths,
                split=split,
                edition=edition,
                language=language,
                chains_only=chains_only,
                gold_clusters=gold_clusters,
                clusters_field=clusters_field,
                offsets=offsets,
                any_tag_set=any_tag_set,
                ignore_clusters=ignore_clusters,
                log=log,
            )
        )
    if not chains_only and _has_placeholder_entities(documents):
        log.add_note("the named entity column is * throughout, so it was read as absent")
        documents = tuple(
            replace(document, sentences=tuple(replace(s, entities=None) for s in document.sentences))
            for document in documents
        )
    return Corpus(documents, log.notes, tuple(log.clusters_fields))


def iter_documents(
    paths: Iterable[StrPath],
    *,
    split: Collection[str] | None = None,
    edition: str = "auto",
    language: str | None = None,
    chains_only: bool = False,
    gold_clusters: bool = False,
    clusters_field: str | None = None,
    offsets: str | None = None,
    any_tag_set: bool = False,
    ignore_clusters: bool = False,
    log: ReadLog | None = None,
) -> Iterator[Document]:
    """Yield the documents of `read_corpus` one at a time, and add its notes to `log`.

    There is no lookahead, so an entity column of `*` always means that the text has no entities.
    """
    log = log or ReadLog()
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    options = ParseOptions(chains_only, gold_clusters, clusters_field, offsets, any_tag_set, ignore_clusters)
    files = find_files(paths, split, edition, log, language=language)
    origins: dict[str, SourceLocation | None] = {}
    for source, document in _read_files(files, options, log):
        if document.name.startswith("GUM_reddit_") and is_masked(document):
            log.add_note("skipped {count} Reddit document(s) whose words are masked with underscores")
        elif document.id in origins:
            problem = f"the name {document.id!r} is used twice, here and at {origins[document.id]}"
            source.problem(problem, document.origin.line if document.origin else None)
        else:
            origins[document.id] = document.origin
            yield document
    if not origins and not log.problems:
        path_list = ", ".join(map(format_path, paths)) or "an empty list of paths"
        raise UserError("; ".join([f"found no documents in {path_list}", *log.notes]))


def _read_files(
    files: Iterable[CorpusFile], options: ParseOptions, log: ReadLog
) -> Iterator[tuple[SourceFile, Document]]:
    skipped_names: list[str] = []
    paths_by_clusters_field: dict[str, str] = {}
    for file in files:
        if not (file.is_explicit or is_corpus_candidate(Path(file.path))):
            skipped_names.append(Path(file.path).name)
            continue
        try:
            source = SourceFile(file.path, options, log=log)
            for document in formats.load_format(_require_format(source)).read(source):
                if file.trees_path and not options.chains_only and not is_masked(document):
                    document = gum.attach_trees(document, SourceFile(file.trees_path, log=log))
                yield source, document
            if source.clusters_field and source.clusters_field not in paths_by_clusters_field:
                paths_by_clusters_field[source.clusters_field] = source.path
                log.clusters_fields.append(source.clusters_field)
                check_same_kind_of_field(paths_by_clusters_field)
        except InputError as error:
            log.report_problem(error)
    log.add_note(
        "skipped {count} file(s) in no corpus format: {example}",
        len(skipped_names),
        example=", ".join(skipped_names[:3]) + (", ..." if len(skipped_names) > 3 else ""),
    )


def _require_format(source: SourceFile) -> str:
    """Return the name of the file's format, or raise InputError."""
    head = source.head
    if name := formats.detect_format(head):
        return name
    if not head.strip():
        raise InputError("the file is empty", source.path)
    first_text_line = head.count("\n", 0, len(head) - len(head.lstrip())) + 1
    expected = "; ".join(entry.description for entry in formats.FORMATS.values())
    raise InputError(f"not a corpus file: expected one of {expected}", source.path, first_text_line)


def is_corpus_candidate(path: Path) -> bool:
    """Return whether a file in a corpus directory must be readable, judging by its name or content.

    Only the ASCII bytes are tested, so that a wrong encoding is an error and the file is not skipped.
    """
    if _CORPUS_SUFFIX_PATTERN.search(path.name):
        return True
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            data = file.read(_DETECTION_BYTES)
    except OSError:
        return True  # Reading reports the error.
    head = data.decode("ascii", "ignore").replace("\0", "").replace("\r", "\n")
    return bool(formats.detect_format(head) or _HEADERLESS_CONLL_PATTERN.search(head))


@contextmanager
def _disable_garbage_collector() -> Iterator[None]:
    """Skip collections, which would traverse the growing corpus repeatedly; documents hold no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _has_placeholder_entities(documents: Collection[Document]) -> bool:
    """Detect a column that a converter filled with `*`. Only a short text can have no entity at all."""
    sentences = [s for document in documents for s in document.sentences if s.entities is not None]
    return not any(s.entities for s in sentences) and sum(map(len, sentences)) >= _MIN_WORDS_WITHOUT_ENTITY


def is_masked(document: Document) -> bool:
    """Return whether all words are `[WORD]` (OntoNotes' skeletons) or underscores (GUM's Reddit texts)."""
    words = (word for sentence in document.sentences for word in sentence.words)
    return document.length > 0 and all(word == "[WORD]" or not word.strip("_") for word in words)
