"""A study's tagged sentences and their division into training and test data."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from conll2011.corpus import find_files
from conll2011.document import Document, Sentence
from conll2011.errors import InputError, UserError
from conll2011.formats.source import ReadLog
from conll2011.support.files import format_path
from j2n.corpora.treebank import read_tagged_documents

_HOLDOUT_FOLD_COUNT = 10
"""A corpus without splits is tested on one of this many folds."""

_MAX_DOCUMENT_SHARE = 1 / 20
"""If one document has a larger share of the sentences, folds of whole documents would be unbalanced."""


class Fold(NamedTuple):
    train: Sequence[int]
    test: Sequence[int]


class Sample(NamedTuple):
    sentences: Sequence[Sentence]
    folds: Sequence[Fold]
    """Indices into `sentences`. No sentence is tested twice."""
    rule: str
    """A description of the split."""

    @property
    def test_indexes(self) -> list[int]:
        return [index for fold in self.folds for index in fold.test]

    @property
    def description(self) -> str:
        words = sum(len(self.sentences[index]) for index in self.test_indexes)
        return f"Split: {self.rule}. Tested on {len(self.test_indexes):,} sentences, {words:,} words."

    def iter_splits(self) -> Iterable[tuple[list[Sentence], list[Sentence]]]:
        """Yield the training and test sentences of each fold."""
        for train, test in self.folds:
            yield [self.sentences[index] for index in train], [self.sentences[index] for index in test]


def list_sentences(documents: Iterable[Document]) -> list[Sentence]:
    return [sentence for document in documents for sentence in document.sentences if sentence.words]


def read_sample(
    paths: Sequence[str],
    corpus_options: Mapping[str, Any],
    *,
    test_paths: Sequence[str] | None,
    fold_count: int | None,
    seed: int,
    any_tagset: bool = False,
    prepare: Callable[[Sequence[Document]], Sequence[Document]] = tuple,
) -> Sample:
    """Read a corpus and divide it by `test_paths`, else `fold_count`, else its splits, else at random."""
    documents = prepare(read_tagged_documents(paths, any_tagset=any_tagset, **corpus_options))
    if test_paths:
        test_options: dict[str, Any] = {**corpus_options, "split": None}
        test = prepare(read_tagged_documents(test_paths, any_tagset=any_tagset, **test_options))
        # The test files may be inside the corpus directory, and must be excluded from training.
        test_files = {Path(path).resolve() for path in set(map(_get_source_path, test))}
        train = [
            document for document in documents if Path(_get_source_path(document)).resolve() not in test_files
        ]
        rule = "tested on --test, trained on the other files"
        return split_holdout(list_sentences(train), list_sentences(test), rule)
    if fold_count:
        return split_cross_validation(documents, fold_count, seed)
    files = find_files(
        paths,
        corpus_options["split"],
        corpus_options["edition"],
        ReadLog(),
        language=corpus_options["language"],
    )
    split_by_path = {format_path(file.path): file.split for file in files}
    return _split_by_corpus(documents, split_by_path) or split_random_tenth(documents, seed)


def split_holdout(train: Sequence[Sentence], test: Sequence[Sentence], rule: str) -> Sample:
    if not train or not test:
        raise UserError(f"no sentence is left to {'test' if train else 'train'} on ({rule})")
    return Sample([*train, *test], [Fold(range(len(train)), range(len(train), len(train) + len(test)))], rule)


def split_random_tenth(documents: Sequence[Document], seed: int) -> Sample:
    folds, unit = _assign_folds(documents, _HOLDOUT_FOLD_COUNT, seed)
    rule = f"a random tenth of the {unit} (seed {seed}), as the corpus has no train and test splits"
    return Sample(list_sentences(documents), folds[:1], rule)


def split_cross_validation(documents: Sequence[Document], fold_count: int, seed: int) -> Sample:
    if fold_count < 2:
        raise UserError(f"--folds must be at least 2, got {fold_count}")
    folds, unit = _assign_folds(documents, fold_count, seed)
    return Sample(
        list_sentences(documents), folds, f"{fold_count}-fold cross-validation over {unit} (seed {seed})"
    )


def _split_by_corpus(documents: Sequence[Document], split_by_path: dict[str, str | None]) -> Sample | None:
    splits: dict[str | None, list[Document]] = {}
    for document in documents:
        splits.setdefault(split_by_path[_get_source_path(document)], []).append(document)
    test = "test" if "test" in splits else "dev"
    if "train" not in splits or test not in splits:
        return None
    if None in splits:
        unassigned_path = _get_source_path(splits[None][0])
        raise InputError(
            "this file belongs to no split, unlike the others; use --test or --folds", unassigned_path
        )
    rule = f"the corpus's own train and {test} splits"
    return split_holdout(list_sentences(splits["train"]), list_sentences(splits[test]), rule)


def _assign_folds(documents: Sequence[Document], fold_count: int, seed: int) -> tuple[list[Fold], str]:
    """Assign documents, or else sentences, to balanced random folds. Return the folds and the unit."""
    sizes = [size for document in documents if (size := len(list_sentences([document])))]
    total = sum(sizes)
    if total < fold_count:
        raise UserError(
            f"{total} sentence(s) cannot be divided into {fold_count} folds; add more, or use --test"
        )
    is_by_document = max(sizes) <= total * _MAX_DOCUMENT_SHARE and len(sizes) >= fold_count
    if not is_by_document:
        sizes = [1] * total
    unit_folds = [unit % fold_count for unit in range(len(sizes))]
    random.Random(seed).shuffle(unit_folds)
    sentence_folds = [
        fold_index for fold_index, size in zip(unit_folds, sizes, strict=True) for _ in range(size)
    ]
    folds = [
        Fold(
            [index for index, fold_index in enumerate(sentence_folds) if fold_index != fold],
            [index for index, fold_index in enumerate(sentence_folds) if fold_index == fold],
        )
        for fold in range(fold_count)
    ]
    return folds, "documents" if is_by_document else "sentences"


def _get_source_path(document: Document) -> str:
    assert document.origin is not None, "the corpus readers set Document.origin"
    return document.origin.path
