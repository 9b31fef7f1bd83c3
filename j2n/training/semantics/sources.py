"""The training corpora of the semantic models, and the provenance fields of their `model.json`."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conll2011.document import Document
from j2n.corpora.brown import find_brown_files, read_brown_file
from j2n.corpora.treebank import read_tagged_documents
from j2n.corpora.wordnet import WordNet

_PENN_FOR_BROWN = {"NP": "NNP", "NPS": "NNPS", "QL": "RB", "JJT": "JJS"}


def read_corpora(paths: Sequence[str]) -> list[Document]:
    """Read tagged corpora, converting Brown's adjective, adverb and noun tags to Penn tags."""
    documents: list[Document] = []
    for path in paths:
        brown_files = find_brown_files([path])
        documents += (
            map(_convert_to_penn_tags, map(read_brown_file, brown_files))
            if brown_files
            else read_tagged_documents([path])
        )
    return documents


def describe_sources(
    corpora: Sequence[str], encoder: str, wordnet: WordNet | None = None
) -> dict[str, object]:
    metadata: dict[str, object] = {
        "corpora": [Path(path).resolve().name for path in corpora],
        "encoder": encoder,
    }
    if any(find_brown_files([path]) for path in corpora):
        metadata["brown_licence"] = "Derived in part from the Brown corpus, which is for non-commercial use."
    if wordnet:
        metadata["wordnet_licence"] = textwrap.wrap(wordnet.licence, 100)
    return metadata


def _convert_to_penn_tags(document: Document) -> Document:
    def to_penn(tag: str) -> str:
        base_tag = tag.partition("-")[0]
        return _PENN_FOR_BROWN.get(base_tag, base_tag)

    sentences = (
        replace(sentence, tags=tuple(map(to_penn, sentence.tags or ()))) for sentence in document.sentences
    )
    return replace(document, sentences=tuple(sentences))
