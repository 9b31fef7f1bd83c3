"""Prepare and write documents for `python -m conll2011 convert`, and describe what a format loses."""

import io
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from conll2011 import formats
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats import scorch
from conll2011.layers import LAYER_NAMES, find_layers
from conll2011.mentions import get_annotated_head
from conll2011.support.files import StrPath
from conll2011.support.output import OutputFile, open_output, write_new_directory
from conll2011.trees import escape_brackets


def attach_words(documents: Sequence[Document], word_sources: Sequence[Document]) -> list[Document]:
    """Give each wordless document of scorch's the sentences of its namesake in `word_sources`."""
    sentences_by_id = {document.id: document.sentences for document in word_sources}
    results = [scorch.attach_sentences(d, sentences_by_id.get(d.id, ())) for d in documents]
    for document in filter(scorch.is_wordless, results):
        advice = "the --words corpus has no such document" if word_sources else "name its corpus with --words"
        raise UserError(f"{document.origin}: {document.id} has mentions but no words; {advice}")
    return results


def escape_word_brackets(document: Document) -> Document:
    sentences = tuple(replace(s, words=tuple(map(escape_brackets, s.words))) for s in document.sentences)
    return replace(document, sentences=sentences)


def serialize_documents(documents: Sequence[Document], format_name: str) -> str:
    _check_document_count(documents, format_name)
    buffer = io.StringIO()
    formats.load_format(format_name).write(documents, buffer)
    return buffer.getvalue()


def write_documents(
    documents: Sequence[Document], format_name: str, path: Path, *, inputs: Collection[StrPath]
) -> None:
    """Write one file or, for scorch unless `path` ends in `.json`, a new directory. Keep `inputs` intact."""
    if format_name == "scorch" and path.suffix.lower() != ".json":
        files = {
            _get_scorch_file_name(document): OutputFile([serialize_documents([document], "scorch").encode()])
            for document in documents
        }
        write_new_directory(path, files, inputs=inputs)
        return
    _check_document_count(documents, format_name)
    with open_output(path, inputs=inputs) as file:
        formats.load_format(format_name).write(documents, file)


def _check_document_count(documents: Sequence[Document], format_name: str) -> None:
    if format_name == "scorch" and len(documents) > 1:
        raise UserError(
            f"scorch reads one document from each file, got {len(documents):,}; give --out a new directory"
        )


def _get_scorch_file_name(document: Document) -> str:
    name = f"{quote(document.name, safe='')}-{document.part:03d}.json"
    # A file whose name starts with a dot is hidden, and would be skipped of the corpus.
    return f"%2E{name[1:]}" if name.startswith(".") else name


def describe_losses(documents: Sequence[Document], format_name: str) -> list[str]:
    """Return a note for the layers that the format cannot hold, and for each change to those that it can."""
    target = formats.load_format(format_name)
    layers = set().union(*map(find_layers, documents))
    lost_names = [name for layer, name in LAYER_NAMES.items() if layer in layers - target.HOLDS]
    if format_name != "conllu":
        mentions = (mention for document in documents for chain in document.chains for mention in chain)
        if any(get_annotated_head(mention) is not None for mention in mentions):
            lost_names.append("the heads of mentions")
        if any(sentence.conllu_lines for document in documents for sentence in document.sentences):
            lost_names.append("CoNLL-U's other columns and comments")
    notes = [f"{format_name} cannot hold {', '.join(lost_names)}"] if lost_names else []
    return notes + target.describe_limits(documents)
