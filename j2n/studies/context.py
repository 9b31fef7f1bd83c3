"""Compare the tags around nominal adjectives, nouns and adjectives (the J2N paper, section 3)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from conll2011.significance import paired as significance
from conll2011.significance.inference import MIN_CHANGED_FOR_INTERVAL
from conll2011.significance.resampling import Array
from j2n import registry
from j2n.sequence.jn_tag import JN, find_jn_tokens
from j2n.studies import labels, plots
from j2n.studies.labels import LabelledCorpus
from j2n.studies.tables import Row, StudyReport, Table

FILE_NAMES = ("context.csv", "context-tags.csv", "context-before.svg", "context-after.svg")
CLASSES = (JN, "NN/NNS", "JJ", "JJS")
SIDES = ("before", "after")
EDGE = "(none)"
"""The tag before a sentence's first word and after its last."""

_CLASS_BY_TAG = {tag: index for index, name in enumerate(CLASSES) for tag in name.split("/")}
_PAPER_COSINES = {"before": (0.629, 0.832, 0.821), "after": (0.886, 0.134, 0.324)}
_PAPER_SHARES = {"JJ": None, "JJS": None, "JJ/JJS": 0.983, "JJR": 0.017}
_SCREEN = "screen"

_MAX_BLOCKS = 500
"""Blocks of consecutive sentences are resampled, since a text repeats its nominal adjectives."""

_MAX_PRINTED_TAGS = 6


class Neighbours(NamedTuple):
    tags: Sequence[str]
    counts: Array
    """Shape [blocks, sides, classes, tags]"""

    @property
    def shares(self) -> Array:
        """Return relative frequencies of shape [sides, classes, tags]."""
        summed = self.counts.sum(axis=0)
        shares: Array = summed / np.maximum(summed.sum(axis=-1, keepdims=True), 1)
        return shares


def run_context_study(
    sentences: Sequence[Sentence], tagger: registry.TaggerSpec | None, seed: int
) -> StudyReport:
    labelled = labels.label_corpus(sentences, tagger)
    if not any(map(find_jn_tokens, labelled.with_jn)):
        raise UserError(f"found no nominal adjective in {len(sentences):,} sentences. {labelled.notes[0]}")
    neighbours = count_neighbours(labelled.with_jn)
    cosine_rows = list(iter_cosine_rows(neighbours, labelled, seed))
    rows = cosine_rows.copy()
    if labelled.source != _SCREEN:
        screened = labels.label_with_tagger(labelled.without_jn, _SCREEN)
        rows += iter_cosine_rows(count_neighbours(screened.with_jn), screened, seed)
    rows += iter_share_rows(labelled.without_jn, seed)

    notes = [
        *labelled.notes,
        *_iter_circularity_notes(labelled),
        "The paper's figures are for WSJ, labelled by its screen and then checked by its authors.",
        f"Intervals are 95% bootstraps over {len(neighbours.counts)} runs of sentences (seed {seed}); "
        f"a class of fewer than {MIN_CHANGED_FOR_INTERVAL} words gets none.",
    ]
    before_rows, after_rows = (build_distribution_rows(neighbours, side) for side in SIDES)
    distribution_table = Table(
        "context-tags",
        "The tags next to each class, as shares",
        before_rows + after_rows,
        printed_rows=before_rows[:_MAX_PRINTED_TAGS] + after_rows[:_MAX_PRINTED_TAGS],
    )
    figures = {}
    for side, shares in zip(SIDES, neighbours.shares, strict=True):
        cosines = {row["tags"]: row["value"] for row in cosine_rows if row["measure"] == f"cosine {side}"}
        title = f"The tag {side} the word (JN labels: {labelled.source})"
        classes = dict(zip(CLASSES, shares, strict=True))
        figures[f"context-{side}.svg"] = plots.plot_distributions(title, neighbours.tags, classes, cosines)
    return StudyReport(
        [distribution_table, Table("context", "JN beside nouns and adjectives", rows, notes)], figures
    )


def count_neighbours(sentences: Sequence[Sentence]) -> Neighbours:
    """Count the tag before and the tag after each word of the four classes."""
    tags = sorted({tag for sentence in sentences for tag in sentence.tags or ()} | {EDGE})
    column = {tag: index for index, tag in enumerate(tags)}
    counts = np.zeros((min(_MAX_BLOCKS, len(sentences)), len(SIDES), len(CLASSES), len(tags)))
    for block, sentence in zip(_assign_blocks(sentences), sentences, strict=True):
        padded = (EDGE, *(sentence.tags or ()), EDGE)
        for before, tag, after in zip(padded, padded[1:], padded[2:], strict=False):
            if (class_index := _CLASS_BY_TAG.get(tag)) is not None:
                counts[block, 0, class_index, column[before]] += 1
                counts[block, 1, class_index, column[after]] += 1
    return Neighbours(tags, counts)


def compute_cosine(summed: Array) -> Array:
    """Return the cosine between the two halves of the last axis, or 0 if either is all zeros."""
    left, right = np.split(summed, 2, axis=-1)
    norm_product = np.linalg.norm(left, axis=-1) * np.linalg.norm(right, axis=-1)
    return np.asarray((left * right).sum(axis=-1) / np.maximum(norm_product, 1))


def iter_cosine_rows(neighbours: Neighbours, labelled: LabelledCorpus, seed: int) -> Iterator[Row]:
    for index, side in enumerate(SIDES):
        nominal, *others = neighbours.counts[:, index].swapaxes(0, 1)
        for name, other, paper in zip(CLASSES[1:], others, _PAPER_COSINES[side], strict=True):
            row: Row = {"measure": f"cosine {side}", "tags": name, "labels": labelled.source}
            counts = np.hstack([nominal, other])
            estimate = _estimate_with_interval(counts, compute_cosine, min(nominal.sum(), other.sum()), seed)
            circular = "partly" if _uses_pos_tags(labelled) else ""
            yield {**row, "jn_words": int(nominal.sum()), **estimate, "paper": paper, "circular": circular}


def iter_share_rows(sentences: Sequence[Sentence], seed: int) -> Iterator[Row]:
    """Yield the shares of the original tags among the screen's hits, with comparatives admitted."""
    as_plain = [
        replace(s, tags=tuple("JJ" if tag == "JJR" else tag for tag in s.tags or ())) for s in sentences
    ]
    screened_tags: list[list[str]] = [[] for _ in range(min(_MAX_BLOCKS, len(sentences)))]
    screened = labels.label_with_tagger(as_plain, _SCREEN).with_jn
    for block, sentence, marked in zip(_assign_blocks(sentences), sentences, screened, strict=True):
        screened_tags[block] += [(sentence.tags or ())[token] for token in find_jn_tokens(marked)]
    total = sum(map(len, screened_tags))
    for name, paper in _PAPER_SHARES.items():
        counts = np.array(
            [(sum(map(tags.count, name.split("/"))), len(tags)) for tags in screened_tags], np.float64
        )
        row: Row = {"measure": "share of screened", "tags": name, "labels": _SCREEN}
        estimate = _estimate_with_interval(counts, significance.accuracy, total, seed)
        yield {**row, "jn_words": total, **estimate, "paper": paper}


def build_distribution_rows(neighbours: Neighbours, side: str) -> list[Row]:
    """Return one row per tag on `side`, by descending maximum share over the classes."""
    shares = neighbours.shares[SIDES.index(side)]
    return [
        {
            "side": side,
            "tag": neighbours.tags[tag],
            **dict(zip(CLASSES, shares[:, tag].tolist(), strict=True)),
        }
        for tag in np.argsort(-shares.max(axis=0), kind="stable")
        if shares[:, tag].any()
    ]


def _assign_blocks(sentences: Sequence[Sentence]) -> list[int]:
    count = len(sentences)
    return [index * min(_MAX_BLOCKS, count) // count for index in range(count)]


def _estimate_with_interval(
    counts: Array, statistic: significance.Statistic, word_count: float, seed: int
) -> Row:
    """Return the value and its interval. `word_count` is the size of the smaller class."""
    value = float(statistic(counts.sum(axis=0))) if word_count else None
    low = high = None
    if word_count >= MIN_CHANGED_FOR_INTERVAL:
        low, high = significance.interval(counts, statistic, seed=seed)
    return {"value": value, "ci_low": low, "ci_high": high}


def _uses_pos_tags(labelled: LabelledCorpus) -> bool:
    return labelled.needs is not None and Layer.POS in labelled.needs


def _iter_circularity_notes(labelled: LabelledCorpus) -> Iterator[str]:
    names = dict.fromkeys([labelled.source, _SCREEN] if _uses_pos_tags(labelled) else [_SCREEN])
    yield (
        f"The rows labelled by {' and '.join(names)} are partly circular: "
        "these labels were chosen by looking at the neighbouring tags, which is what is then counted."
    )
    if labelled.source == "gold":
        yield "Gold labels ignore the neighbouring tags, but need a determiner, mostly the word before."
    elif not _uses_pos_tags(labelled):
        yield "So are the others, as far as the neighbouring words or tags decided them."
