"""Corpora on disk: finding their files, and reading them into documents whatever the format."""

from conll2011.corpus.discovery import find_files
from conll2011.corpus.path_labels import SPLITS
from conll2011.corpus.reader import Corpus, is_corpus_candidate, is_masked, iter_documents, read_corpus

__all__ = [
    "SPLITS",
    "Corpus",
    "find_files",
    "is_corpus_candidate",
    "is_masked",
    "iter_documents",
    "read_corpus",
]
