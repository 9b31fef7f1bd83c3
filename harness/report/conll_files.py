"""Encode the key and the responses of a run as CoNLL files."""

from collections import defaultdict
from dataclasses import replace
from io import StringIO

from conll2011.document import Document, Sentence
from conll2011.formats import conll
from harness.runs.comparison import ComparisonData


def encode_conll(document: Document) -> bytes:
    file = StringIO()
    conll.write([document], file)
    return file.getvalue().encode(errors="backslashreplace")


def encode_responses(data: ComparisonData) -> dict[str, list[bytes]]:
    """Return each arm's file as one piece for each document."""
    baseline_documents = data.baseline.documents
    baseline_pieces = list(map(encode_conll, baseline_documents))
    # Most arms leave most documents unchanged, and those are encoded once.
    return {
        arm.name: [
            baseline_pieces[index] if document == baseline_documents[index] else encode_conll(document)
            for index, document in enumerate(arm.documents)
        ]
        for arm in data.arms
    }


def describe_conll_limits(data: ComparisonData) -> list[str]:
    """Return one note for each way in which the CoNLL files differ from the documents that were scored."""
    # Without trees, because the note about brackets in trees concerns an option of `convert`.
    key = [replace(d, sentences=tuple(Sentence(s.words) for s in d.sentences)) for d in data.key]
    notes = [f"key.conll: {note}" for note in conll.describe_limits(key)]
    if any(document.declares_heads for document in key):
        notes.append("key.conll: the format has no heads, so it may score differently from the CorefUD key")
    arm_names_by_note = defaultdict(list)
    for arm in data.arms:
        chains_only = [replace(document, sentences=()) for document in arm.documents]
        for note in conll.describe_limits(chains_only):
            arm_names_by_note[note].append(arm.name)
    for note, arm_names in arm_names_by_note.items():
        notes.append(f"the response file of {', '.join(arm_names)}: {note}")
    return notes
