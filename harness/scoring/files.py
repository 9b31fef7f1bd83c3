"""Read and score a key and responses that are files or directories, as one corpus or as several data sets."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePath
from typing import TYPE_CHECKING

from conll2011.corpus import Corpus, read_corpus
from conll2011.errors import InputError, UserError
from conll2011.metrics import Match
from conll2011.support.files import STDIN, StrPath, format_path
from harness.scoring.datasets import group_datasets, has_corefud_datasets, is_directory
from harness.scoring.options import ScoringOptions
from harness.scoring.pairing import assign_to_responses
from harness.scoring.pipeline import ScoredResponses, score_corpora
from harness.scoring.read_ahead import start_reader
from harness.scoring.targets import read_targets

if TYPE_CHECKING:
    from harness.scoring.macro_average import MacroScoreboard


@dataclass(frozen=True)
class ReadOptions:
    """Arguments of `read_corpus`. `split` and the `key_` fields apply to the key only."""

    split: Collection[str] | None = None
    edition: str = "auto"
    language: str | None = None
    clusters_field: str | Sequence[str | None] | None = None
    offsets: str | Sequence[str | None] | None = None
    """Like `clusters_field`, one value for all responses or one for each."""
    key_clusters_field: str | None = None
    key_offsets: str | None = None
    key_layers: bool = False
    """Also read the key's tags and trees, which the error analysis of a report uses."""
    subprocess: bool = False
    """Read a large response in a second process, while this one reads the key. The caller's main module
    must be safe to import."""


@dataclass(frozen=True)
class ScoredDatasets:
    """Responses that are scored on each of several data sets."""

    datasets: Mapping[str, ScoredResponses]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]

    @cached_property
    def scoreboard(self) -> "MacroScoreboard":
        # Deferred for the start-up time of single-corpus scoring.
        from harness.scoring.macro_average import build_macro_scoreboard

        return build_macro_scoreboard({name: scored.scoreboard for name, scored in self.datasets.items()})


def should_split_datasets(
    key: StrPath, responses: Sequence[StrPath], datasets: bool | None, targets: StrPath | None
) -> bool:
    """Return `datasets`, or if that is None, whether the inputs are directories of CorefUD data sets."""
    if datasets is None:
        datasets = all(map(is_directory, responses)) and has_corefud_datasets(key)
    if datasets and targets is not None:
        raise UserError("targets name the documents of one corpus, but the key is a directory of data sets")
    return datasets


def score_corpus_files(
    key: StrPath,
    responses: Sequence[StrPath],
    options: ScoringOptions,
    read_options: ReadOptions,
    targets: StrPath | None = None,
) -> ScoredResponses:
    """Score `responses` on `key` as one corpus. `targets` is a table of target mentions."""
    if [key, *responses, targets].count(STDIN) > 1:
        raise UserError("standard input (-) can stand for only one of the files")
    paths = {name: [path] for name, path in zip(name_responses(responses), responses, strict=True)}
    scored = _score_paths([key], paths, options, read_options)
    if targets is None:
        return scored
    spans, unknown_count = read_targets(targets, scored.key)
    warning = f"{unknown_count:,} target(s) are in documents that the key lacks, and are not scored"
    return replace(scored, targets=spans, warnings=scored.warnings + ((warning,) if unknown_count else ()))


def score_datasets(
    key: StrPath, responses: Sequence[StrPath], options: ScoringOptions, read_options: ReadOptions
) -> ScoredDatasets:
    """Score each data set of the directory `key` on the data set of the same name in each response."""
    key_datasets = group_datasets(key)
    response_datasets = dict(zip(name_responses(responses), map(group_datasets, responses), strict=True))
    warnings = []
    for name, datasets in response_datasets.items():
        if key_datasets.keys().isdisjoint(datasets):
            raise UserError(
                f"{name} has the data sets {', '.join(datasets)}; expected some of the key's: "
                f"{', '.join(key_datasets)}. To score all documents as one corpus, give --no-datasets"
            )
        if extra_names := [dataset for dataset in datasets if dataset not in key_datasets]:
            warnings.append(
                f"{name} has data sets that the key lacks, which are not scored: {', '.join(extra_names)}"
            )
    results = {}
    for dataset, key_paths in key_datasets.items():
        paths = {name: datasets.get(dataset, []) for name, datasets in response_datasets.items()}
        results[dataset] = _score_paths(key_paths, paths, options, read_options)
    notes = [f"{dataset}: {note}" for dataset, scored in results.items() for note in scored.notes]
    warnings += [f"{dataset}: {text}" for dataset, scored in results.items() for text in scored.warnings]
    return ScoredDatasets(results, tuple(notes), tuple(warnings))


def name_responses(paths: Sequence[StrPath]) -> list[str]:
    """Return the shortest unique suffix of each path. A repeated path gets a number."""
    # A file name need not be valid Unicode, but a table's cell must be.
    all_parts = [
        PurePath(os.fsencode(format_path(path)).decode(errors="replace")).parts or (".",) for path in paths
    ]
    names: list[str] = []
    for parts in all_parts:
        length = 1
        while any(other != parts and other[-length:] == parts[-length:] for other in all_parts):
            length += 1
        name = suffix = str(PurePath(*parts[-length:]))
        copy_number = 1
        while name in names:
            copy_number += 1
            name = f"{suffix} ({copy_number})"
        names.append(name)
    return names


def _score_paths(
    key_paths: Sequence[StrPath],
    response_paths: Mapping[str, Sequence[StrPath]],
    options: ScoringOptions,
    read_options: ReadOptions,
) -> ScoredResponses:
    fields = assign_to_responses("clusters_field", read_options.clusters_field, response_paths)
    offsets = assign_to_responses("offsets", read_options.offsets, response_paths)
    readers: dict[str, Callable[[], Corpus]] = {
        name: partial(_read_response, paths, read_options, fields[name], offsets[name])
        for name, paths in response_paths.items()
        if paths
    }
    with ExitStack() as cleanup:
        # Only the first response is read ahead, so that memory does not grow with the number of responses.
        first_name = next(iter(readers), None)
        if first_name and read_options.subprocess:
            readers[first_name] = start_reader(readers[first_name], response_paths[first_name], cleanup)
        key = _read_key(key_paths, options, read_options)
    responses = ((name, readers.pop(name)() if name in readers else None) for name in response_paths)
    return score_corpora(key, responses, options, key_offsets=read_options.key_offsets, offsets=offsets)


def _read_key(paths: Sequence[StrPath], options: ScoringOptions, read_options: ReadOptions) -> Corpus:
    def read_layers(chains_only: bool) -> Corpus:
        return read_corpus(
            paths,
            split=read_options.split,
            edition=read_options.edition,
            language=read_options.language,
            chains_only=chains_only,
            gold_clusters=True,
            clusters_field=read_options.key_clusters_field,
            offsets=read_options.key_offsets,
        )

    needs_heads = options.match not in (None, Match.EXACT)
    if STDIN in paths:
        # Standard input cannot be read twice.
        return read_layers(chains_only=not needs_heads)
    key = read_layers(chains_only=True)
    if needs_heads and not all(document.declares_heads for document in key.documents):
        return read_layers(chains_only=False)
    if not read_options.key_layers:
        return key
    try:
        return replace(key, documents=read_layers(chains_only=False).documents)
    except InputError as error:
        # The scores do not depend on these layers.
        return replace(key, notes=(*key.notes, f"read only its words and chains, because of {error}"))


def _read_response(
    paths: Sequence[StrPath], read_options: ReadOptions, clusters_field: str | None, offsets: str | None
) -> Corpus:
    return read_corpus(
        paths,
        edition=read_options.edition,
        language=read_options.language,
        chains_only=True,
        clusters_field=clusters_field,
        offsets=offsets,
    )
