"""Find where an arm's resolver input differs from its baseline's, in any layer."""

from collections.abc import Iterator
from typing import NamedTuple

from conll2011.document import Sentence
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.runs.comparison import Arm

_LAYER_FIELDS = {
    "words": "words",
    "tags": "tags",
    "animacy": "animate",
    "entities": "entities",
    "trees": "parse",
    "speakers": "speakers",
}
"""For each layer that can differ between arms, its field of `Sentence`."""

_SENTENCE_LAYERS = ("entities", "trees", "speakers")


class Edit(NamedTuple):
    """One token's word, tag or animacy, or one sentence's entities, tree or speakers."""

    document: int
    sentence: int
    token: int | None
    """Index within the sentence; None for a layer that is compared by sentence."""
    layer: str
    old: str
    new: str


class EditCount(NamedTuple):
    """The extent of one arm's edits in one layer."""

    arm: str
    layer: str
    tokens: int | None
    """None for a layer that is compared by sentence."""
    sentences: int
    documents: int


def count_edits(comparison: AnalyzedComparison) -> list[EditCount]:
    """Return one row for each arm and each layer that it changed."""
    rows = []
    for arm, arm_edits in find_edits(comparison).items():
        for layer in _LAYER_FIELDS:
            if edits := [edit for edit in arm_edits if edit.layer == layer]:
                token_count = None if layer in _SENTENCE_LAYERS else len(edits)
                sentences = {(edit.document, edit.sentence) for edit in edits}
                documents = {edit.document for edit in edits}
                rows.append(EditCount(arm, layer, token_count, len(sentences), len(documents)))
    return rows


@cache_analysis
def find_edits(comparison: AnalyzedComparison) -> dict[str, list[Edit]]:
    """Return the edits of each arm but the first, in text order."""
    return {arm.name: list(_find_arm_edits(comparison.get_baseline(arm), arm)) for arm in comparison.arms[1:]}


def _find_arm_edits(baseline: Arm, arm: Arm) -> Iterator[Edit]:
    for document_index, (old, new) in enumerate(zip(baseline.documents, arm.documents, strict=True)):
        if old.sentences == new.sentences:
            continue
        for sentence_index, sentences in enumerate(zip(old.sentences, new.sentences, strict=True)):
            yield from _find_sentence_edits(document_index, sentence_index, *sentences)


def _find_sentence_edits(document: int, sentence: int, old: Sentence, new: Sentence) -> Iterator[Edit]:
    for layer, field in _LAYER_FIELDS.items():
        if getattr(old, field) == getattr(new, field):
            continue
        # Both sides take the new words, so that a changed word is not also a changed tree or entity.
        old_values, new_values = (_format_layer(side, layer, new.words) for side in (old, new))
        for index, (old_value, new_value) in enumerate(zip(old_values, new_values, strict=True)):
            if old_value != new_value:
                token = None if layer in _SENTENCE_LAYERS else index
                yield Edit(document, sentence, token, layer, old_value, new_value)


def _format_layer(sentence: Sentence, layer: str, words: tuple[str, ...]) -> list[str]:
    """Return one string for each token, or a single string for one of `_SENTENCE_LAYERS`."""
    match layer:
        case "words":
            return list(sentence.words)
        case "tags":
            return list(sentence.tags or [""] * len(words))
        case "animacy":
            return ["animate" if index in sentence.animate else "" for index in range(len(words))]
        case "entities":
            entities = (
                f"{label} {first}-{last} {' '.join(words[first : last + 1])}"
                for first, last, label in sentence.entities or ()
            )
            return ["; ".join(entities)]
        case "trees":
            bits = zip(sentence.parse or (), words, strict=False)
            return ["".join(bit.replace("(", " (").replace("*", f" {word}") for bit, word in bits).strip()]
        case _:
            speakers = sentence.speakers or ("-",) * len(words)
            # A sentence almost always has one speaker.
            return [" ".join(speakers if len(set(speakers)) > 1 else speakers[:1])]
