"""Add POS tags to the challenge set, which has none, from a copy that the user has tagged."""

from collections.abc import Iterable
from dataclasses import replace

from conll2011.document import Document
from conll2011.errors import InputError
from j2n.corpora.treebank import read_tagged_documents
from j2n.tagger import Hit


def attach_tags(
    labelled_documents: Iterable[tuple[Document, list[Hit]]], path: str
) -> list[tuple[Document, list[Hit]]]:
    """Replace each sentence with the tagged sentence of the corpus at `path` that has the same words."""
    tagged = {
        sentence.words: sentence
        for document in read_tagged_documents([path])
        for sentence in document.sentences
    }
    results = []
    for document, hits in labelled_documents:
        for sentence in document.sentences:
            if sentence.words not in tagged:
                raise InputError(f"has no POS-tagged copy of the sentence {' '.join(sentence.words)!r}", path)
        sentences = tuple(tagged[sentence.words] for sentence in document.sentences)
        results.append((replace(document, sentences=sentences), hits))
    return results
