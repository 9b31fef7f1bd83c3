"""Run a tagger, and validate its input and its hits."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from conll2011.document import Document, Layer, Sentence
from conll2011.errors import UserError
from conll2011.language import find_non_penn_tags
from conll2011.layers import LAYER_NAMES
from j2n.grammar.words import NormalizedWords
from j2n.reading import classify_word
from j2n.registry import get_tagger_name
from j2n.tagger import Hit, Number, Reading, Tagger


def run_tagger(tagger: Tagger, sentences: Sequence[Sentence]) -> list[Hit]:
    """Return the tagger's hits in one document: in text order, at most one a word, each with a reading.

    Tags that are not Penn Treebank tags never reach the tagger.
    """
    if non_penn_tags := find_non_penn_tags(Document("", sentences)):
        if Layer.POS in tagger.needs:
            examples = ", ".join(non_penn_tags[:5])
            raise UserError(f"the tagger {get_tagger_name(tagger)} needs Penn Treebank tags, got {examples}")
        sentences = [replace(sentence, tags=None) for sentence in sentences]
    return collect_hits(tagger, sentences)


def collect_hits(tagger: Tagger, sentences: Sequence[Sentence]) -> list[Hit]:
    """Do what `run_tagger` does, for sentences whose tag set the caller has checked."""
    _check_layers(tagger, sentences)
    hits: dict[tuple[int, int], Hit] = {}
    for result in tagger(sentences):
        try:
            hit = _validate_hit(result, sentences)
        except (TypeError, ValueError, OverflowError) as error:
            raise UserError(
                f"the tagger {get_tagger_name(tagger)} returned {result!r:.200}: {error}"
            ) from error
        hits.setdefault((hit.sentence, hit.token), hit)
    return list(_add_readings(sorted(hits.values()), sentences))


def _check_layers(tagger: Tagger, sentences: Sequence[Sentence]) -> None:
    missing_layers = [
        LAYER_NAMES[layer]
        for layer in Layer
        if layer in tagger.needs and not all(sentence.has(layer) for sentence in sentences)
    ]
    if missing_layers:
        raise UserError(
            f"the tagger {get_tagger_name(tagger)} needs {' and '.join(missing_layers)}, which the input "
            "lacks (only Penn Treebank tags count as POS tags); the tagger bert needs only words, and "
            "`python -m corenlp annotate` tags and parses plain text"
        )


def _validate_hit(result: Any, sentences: Sequence[Sentence]) -> Hit:
    """Convert a Hit, or a tuple of its leading fields, to a Hit of plain Python values."""
    if not isinstance(result, tuple | list) or not 2 <= len(result) <= len(Hit._fields):
        raise TypeError("expected a Hit or a pair (sentence, token)")
    raw_hit = Hit(*result)
    if isinstance(raw_hit.sentence, bool) or isinstance(raw_hit.token, bool):
        raise TypeError("sentence and token must be integers, got a bool")
    hit = Hit(
        operator.index(raw_hit.sentence),
        operator.index(raw_hit.token),
        None if raw_hit.reading is None else Reading(raw_hit.reading),
        None if raw_hit.number is None else Number(raw_hit.number),
        float(raw_hit.confidence),
    )
    if not 0 <= hit.sentence < len(sentences):
        raise ValueError(f"sentence must be in [0, {len(sentences) - 1}], got {hit.sentence}")
    if not 0 <= hit.token < len(sentences[hit.sentence]):
        raise ValueError(f"token must be in [0, {len(sentences[hit.sentence]) - 1}], got {hit.token}")
    if not 0 <= hit.confidence <= 1:
        raise ValueError(f"confidence must be in [0, 1], got {hit.confidence}")
    return hit


def _add_readings(sorted_hits: Iterable[Hit], sentences: Sequence[Sentence]) -> Iterator[Hit]:
    for index, sentence_hits in groupby(sorted_hits, operator.attrgetter("sentence")):
        words = NormalizedWords(sentences[index].words)
        for hit in sentence_hits:
            if hit.reading is None:
                reading, number = classify_word(words, hit.token)
                yield hit._replace(reading=reading, number=hit.number or number)
            else:
                yield hit
