"""Split a long document into parts that are resolved independently."""

from dataclasses import replace

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from harness.corpora.validation import MAX_DOCUMENT_TOKENS, create_document_error

TOO_LONG_MESSAGE = (
    f"has more than {MAX_DOCUMENT_TOKENS:,} tokens, which is the limit. Add --part-tokens 2000 (in Python, "
    "part_tokens=2000) to split it at sentence boundaries; no chain then crosses two parts"
)


def check_part_tokens(part_tokens: int | None) -> None:
    if part_tokens is not None and not 1 <= part_tokens <= MAX_DOCUMENT_TOKENS:
        raise UserError(f"--part-tokens must be from 1 to {MAX_DOCUMENT_TOKENS:,}, got {part_tokens:,}")


def split_document(document: Document, part_tokens: int | None) -> list[Document]:
    """Return parts of whole sentences, each one sentence or at most `part_tokens` tokens; none if empty."""
    if part_tokens is None and document.length > MAX_DOCUMENT_TOKENS:
        raise create_document_error(document, TOO_LONG_MESSAGE)
    if not document.length:
        return []
    if part_tokens is None or document.length <= part_tokens:
        return [document]
    groups: list[list[Sentence]] = []
    token_count = 0
    for sentence in document.sentences:
        if not groups or token_count + len(sentence) > part_tokens:
            groups.append([])
            token_count = 0
        groups[-1].append(sentence)
        token_count += len(sentence)
    return [
        replace(document, name=f"{document.name} (part {number})", sentences=tuple(group))
        for number, group in enumerate(groups, 1)
    ]
