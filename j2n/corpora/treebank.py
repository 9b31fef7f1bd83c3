"""Read tagged corpora, and the treebanks to which the gold rule applies."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from typing import Any

from conll2011.corpus import SPLITS, find_files, is_masked, read_corpus
from conll2011.document import Document, Layer
from conll2011.errors import UserError
from conll2011.formats.source import ReadLog
from conll2011.language import find_non_penn_tags
from conll2011.support.files import StrPath, format_path
from conll2011.support.status import logger
from j2n.gold import ADJECTIVE_TAGS


def check_unmasked(document: Document) -> None:
    """Raise UserError if the corpus withholds the words of `document`."""
    if is_masked(document):
        raise UserError(f"{document.origin}: the words of {document.id} are masked, so it cannot be tagged")


def read_tagged_documents(
    paths: Iterable[StrPath],
    split: Collection[str] | None = None,
    edition: str = "auto",
    *,
    any_tagset: bool = False,
    **corpus_options: Any,
) -> tuple[Document, ...]:
    """Read documents that have words and Penn tags (or JN), and log the reader's notes.

    `corpus_options` are further keywords of `read_corpus`.
    """
    corpus = read_corpus(paths, split=split, edition=edition, any_tag_set=True, **corpus_options)
    for note in corpus.notes:
        logger.info(note)
    for document in corpus.documents:
        check_unmasked(document)
        if not document.has(Layer.POS):
            raise UserError(
                f"{document.origin}: {document.id} lacks POS tags; expected Penn tags (in CoNLL-U, in XPOS)"
            )
        if not any_tagset and (tags := [tag for tag in find_non_penn_tags(document) if tag != "JN"]):
            raise UserError(
                f"{document.origin}: {document.id} has the tags {', '.join(tags[:5])}; expected Penn tags"
            )
    return corpus.documents


def read_treebanks(
    paths: Iterable[StrPath],
    *,
    split: Collection[str] | None = None,
    edition: str = "auto",
    default_splits: Set[str] = frozenset(),
    **corpus_options: Any,
) -> list[Document]:
    """Read documents that have Penn tags and dependencies.

    Without `split`, a directory that has `default_splits` gives only those.
    """
    paths_by_splits: dict[tuple[str, ...], list[StrPath]] = defaultdict(list)
    for path in paths:
        paths_by_splits[tuple(split or _select_default_splits(path, default_splits, edition))].append(path)
    documents = [
        document
        for splits, split_paths in paths_by_splits.items()
        for document in read_tagged_documents(split_paths, splits, edition, **corpus_options)
    ]
    for document in documents:
        if not document.has(Layer.DEPENDENCIES):
            raise UserError(
                f"{document.origin}: {document.id} lacks the dependencies that define nominal adjectives; "
                "expected a UD treebank"
            )
    sentences = (sentence for document in documents for sentence in document.sentences)
    if all(ADJECTIVE_TAGS.isdisjoint(sentence.tags or ()) for sentence in sentences):
        raise UserError("no word of the treebank is tagged JJ or JJS; its XPOS column must contain Penn tags")
    return documents


def _select_default_splits(path: StrPath, default_splits: Set[str], edition: str) -> list[str]:
    """Return those of `default_splits` that the directory has, or [] if all of it is to be read."""
    present_splits = {
        file.split
        for file in find_files([path], None, edition, ReadLog(), language="english")
        if not file.is_explicit
    }
    splits = [split for split in SPLITS if split in present_splits and split in default_splits]
    if not splits or len(splits) == len(present_splits):
        return []
    logger.info(f"reading only {' and '.join(splits)} of {format_path(path)}")
    return splits
