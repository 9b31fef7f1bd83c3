"""Score responses from Python: `score_files` for files, `score_clusters` for clusters in memory."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from conll2011.errors import UserError
from conll2011.support.files import StrPath
from conll2011.support.seed import DEFAULT_SEED
from harness.scoring.clusters import ClusterReader, Documents, Spans, Text
from harness.scoring.files import (
    ReadOptions,
    ScoredDatasets,
    score_corpus_files,
    score_datasets,
    should_split_datasets,
)
from harness.scoring.offset_check import check_offsets
from harness.scoring.options import ALL_METRICS, DEFAULT_MARGIN, ScoringOptions
from harness.scoring.pairing import assign_to_responses
from harness.scoring.pipeline import ScoredResponses, score_corpora

if TYPE_CHECKING:
    from harness.comparison import Comparison


def score_files(
    key: StrPath,
    responses: Sequence[StrPath],
    *,
    metrics: str | Iterable[str] = ALL_METRICS,
    match: str | None = None,
    zero_match: str | None = None,
    drop_singletons: bool | None = None,
    seed: int = DEFAULT_SEED,
    margin: float = DEFAULT_MARGIN,
    targets: StrPath | None = None,
    datasets: bool | None = None,
    split: Collection[str] | None = None,
    edition: str = "auto",
    language: str | None = None,
    clusters_field: str | Sequence[str | None] | None = None,
    offsets: str | Sequence[str | None] | None = None,
    key_clusters_field: str | None = None,
    key_offsets: str | None = None,
) -> ScoredResponses | ScoredDatasets:
    """Score files or directories in any corpus format, as `harness.score` does, without printing."""
    options = ScoringOptions(_to_tuple(metrics), match, zero_match, drop_singletons, seed, margin)
    read_options = ReadOptions(
        split, edition, language, clusters_field, offsets, key_clusters_field, key_offsets
    )
    if should_split_datasets(key, responses, datasets, targets):
        return score_datasets(key, responses, options, read_options)
    return score_corpus_files(key, responses, options, read_options, targets)


def score_clusters(
    key: Documents,
    *responses: Documents,
    names: Sequence[str] | None = None,
    sentences: Text | Sequence[Text] | Mapping[Any, Text] | None = None,
    metrics: str | Iterable[str] = ALL_METRICS,
    match: str | None = None,
    zero_match: str | None = None,
    drop_singletons: bool | None = None,
    seed: int = DEFAULT_SEED,
    margin: float = DEFAULT_MARGIN,
    targets: Spans | Sequence[Spans] | Mapping[Any, Any] | None = None,
    offsets: str | Sequence[str | None] | None = None,
    key_offsets: str | None = None,
) -> "Comparison":
    """Score responses against a key, and test each against the first.

    The key is one document's clusters, a list of documents, or a dictionary of them by name. Each response
    has the same shape, and so have `sentences`, which reports quote, and `targets`. Each warning of the
    command is a Python warning, and a note of the result.

    >>> result = score_clusters([[(0, 1), (4, 4), (7, 7)]], [[(0, 1), (4, 4)]], metrics="muc")
    >>> result.scores[["precision", "recall"]].values.tolist()
    [[100.0, 50.0]]
    """
    options = ScoringOptions(_to_tuple(metrics), match, zero_match, drop_singletons, seed, margin)
    names = _name_responses(names, len(responses))
    reader = ClusterReader(key, responses)
    key_chains = reader.read_chains(key, "the key", key_offsets)
    sides = [key_chains]
    response_offsets = assign_to_responses("offsets", offsets, names)
    for name, response in zip(names, responses, strict=True):
        chains = reader.read_chains(response, name, response_offsets[name])
        ordered_chains = [chains.get(document, ()) for document in key_chains]
        check_offsets(list(key_chains.values()), ordered_chains, name, key_offsets, response_offsets[name])
        sides.append(chains)
    key_corpus, *corpora = reader.build_corpora(sides, sentences)
    scored = score_corpora(key_corpus, zip(names, corpora, strict=True), options)
    if targets is not None:
        scored = replace(scored, targets=reader.read_targets(targets, key_offsets))
    for warning in scored.warnings:
        warnings.warn(warning, stacklevel=2)
    return build_scored_comparison(scored)


def build_scored_comparison(scored: ScoredResponses, input_paths: Iterable[StrPath] = ()) -> "Comparison":
    """Return `scored` as a comparison with one arm for each response. Saving never replaces `input_paths`."""
    # Plain scoring needs none of the reports' imports.
    from harness.comparison import Comparison
    from harness.runs.builder import build_comparison
    from harness.runs.comparison import Arm

    data = build_comparison(
        scored.key,
        [Arm(name, tuple(documents)) for name, documents in scored.responses.items()],
        scored.options,
        notes=(*scored.notes, *scored.warnings),
        targets=None if scored.targets is None else tuple(scored.targets),
        input_paths=input_paths,
    )
    return Comparison.from_data(data)


def _to_tuple(metrics: str | Iterable[str]) -> tuple[str, ...]:
    return (metrics,) if isinstance(metrics, str) else tuple(metrics)


def _name_responses(names: Sequence[str] | None, count: int) -> list[str]:
    if not count:
        raise UserError("got no response; expected the key and at least one response")
    if names is None:
        return [f"response {number}" for number in range(1, count + 1)] if count > 1 else ["response"]
    if isinstance(names, str) or not len(set(map(str, names))) == len(names) == count:
        raise UserError(
            f"names must be a list of {count} different names, one for each response, got {names!r}"
        )
    return list(map(str, names))
