"""Format the examples that follow a warning or an error, each on an indented line."""

from collections.abc import Sequence

from conll2011.document import Document, Span
from conll2011.formats.scorch import is_wordless

_MAX_EXAMPLES = 3


def format_examples(examples: Sequence[str], total_count: int | None = None) -> str:
    omitted_count = (total_count or len(examples)) - _MAX_EXAMPLES
    lines = [*examples[:_MAX_EXAMPLES], f"and {omitted_count:,} more"] if omitted_count > 0 else examples
    return "".join(f"\n  {line}" for line in lines)


def format_location(document: Document) -> str:
    return f"{document.id} ({document.origin})" if document.origin else document.id


def format_document_examples(documents: Sequence[Document]) -> str:
    return format_examples(list(map(format_location, documents[:_MAX_EXAMPLES])), len(documents))


def format_span_examples(spans: Sequence[tuple[Document, Span]]) -> str:
    examples = []
    for document, (first, last) in spans[:_MAX_EXAMPLES]:
        text = " ".join(document.words[first : last + 1])
        tokens = "" if is_wordless(document) else f", tokens {first + 1}-{last + 1}: {text[:60]!r}"
        examples.append(format_location(document) + tokens)
    return format_examples(examples, len(spans))
