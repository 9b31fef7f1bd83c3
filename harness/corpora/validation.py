"""Validate a corpus before the JVM starts."""

from collections import Counter
from collections.abc import Sequence

from conll2011 import trees
from conll2011.corpus import is_masked
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats.scorch import is_wordless
from conll2011.language import check_english

MAX_SENTENCE_TOKENS = 400
"""The PCFG, which finds heads whichever parser is chosen, needs cubic time and quadratic memory."""
MAX_TREE_DEPTH = 90
"""Protobuf refuses messages nested more than 100 deep."""
MAX_DOCUMENT_TOKENS = 30_000
"""The search for antecedents is at least quadratic."""


def create_document_error(document: Document, problem: str) -> UserError:
    location = f"{document.origin}: " if document.origin else ""
    return UserError(f"{location}the document {document.id} {problem}")


def validate_documents(documents: Sequence[Document]) -> None:
    """Raise UserError unless CoreNLP can resolve every document. Chains are not required."""
    id_counts = Counter(document.id for document in documents)
    for document in documents:
        if id_counts[document.id] > 1:
            raise create_document_error(document, "is in the corpus twice")
        if problem := _find_document_problem(document):
            raise create_document_error(document, problem)
    check_english(documents)


def validate_key(documents: Sequence[Document]) -> None:
    """Raise UserError unless the documents can be resolved and then scored."""
    validate_documents(documents)
    if not any(document.chains for document in documents):
        raise UserError("the corpus has no coreference chains, so there is nothing to score the arms against")


def _find_document_problem(document: Document) -> str | None:
    if is_wordless(document):
        return "has chains but no words, so it can be scored but not resolved"
    if is_masked(document):
        return (
            "is a skeleton: its words are masked, as in [WORD]. Fill them in from your copy of OntoNotes "
            "with the shared task's skeleton2conll.sh"
        )
    if document.length > MAX_DOCUMENT_TOKENS:
        return f"has {document.length:,} tokens; the limit is {MAX_DOCUMENT_TOKENS:,}. Split it into parts"
    for number, sentence in enumerate(document.sentences, 1):
        if not sentence.words or not all(sentence.words):
            return f"has an empty word, or no word at all, in sentence {number}"
        if "\0" in "".join(sentence.words):
            return f"has a word with a zero byte in sentence {number}"
        if len(sentence) > MAX_SENTENCE_TOKENS:
            return (
                f"has {len(sentence):,} tokens in sentence {number}; the limit is {MAX_SENTENCE_TOKENS}. "
                "Check that the file marks sentence boundaries"
            )
        if sentence.parse and (depth := trees.get_depth(sentence.parse)) > MAX_TREE_DEPTH:
            return f"has a tree {depth} deep in sentence {number}; the limit is {MAX_TREE_DEPTH}"
    return None
