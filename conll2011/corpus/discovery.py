"""Find the files of a corpus, selected by split, language, release and edition."""

import os
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from conll2011.corpus import gum
from conll2011.corpus.listing import CorpusFile, get_file_identity, list_files
from conll2011.corpus.path_labels import LANGUAGES
from conll2011.errors import InputError, UserError
from conll2011.formats.source import ReadLog
from conll2011.support.files import StrPath, format_path

_EDITION_PATTERN = re.compile(r"(?P<stem>.*?)(?:v\d+_)?(?P<edition>auto|gold)_(?P<kind>conll|skel)")


class _EditionRank(NamedTuple):
    """Sort key for the editions of one document. The lowest is read."""

    is_skeleton: bool
    is_other_edition: bool


def find_files(
    paths: Iterable[StrPath],
    split: Collection[str] | None,
    edition: str,
    log: ReadLog,
    *,
    language: str | None = None,
) -> list[CorpusFile]:
    """Return the files to read, each once, in the order of `paths` and then of their names."""
    if edition not in ("auto", "gold"):
        raise UserError(f"edition must be auto or gold, got {edition!r}")
    if language is not None and language not in LANGUAGES:
        raise UserError(f"language must be one of {', '.join(LANGUAGES)}, got {language!r}")
    files_by_identity: dict[object, CorpusFile] = {}
    for path in paths:
        try:
            files = list_files(path, log)
            files = _select_split(files, split, path, log) if split else _exclude_gentle(files, log)
            for file in _exclude_superseded(files, log):
                if files_by_identity.setdefault(get_file_identity(file.path), file) is not file:
                    log.add_note("read {count} file(s) once that were given twice or through a link")
        except InputError as error:
            log.report_problem(error)
    files = _select_language(list(files_by_identity.values()), language, log)
    _check_one_release(files)
    return _select_edition(files, edition, log)


def _exclude_gentle(files: list[CorpusFile], log: ReadLog) -> list[CorpusFile]:
    selected = [file for file in files if file.is_explicit or file.split != gum.GENTLE_SPLIT]
    log.add_note(
        "skipped {count} GENTLE document(s), which are a separate test set; name their files to read them",
        len(files) - len(selected),
    )
    return selected


def _exclude_superseded(files: list[CorpusFile], log: ReadLog) -> list[CorpusFile]:
    selected = [file for file in files if not file.labels.is_superseded]
    log.add_note(
        "read conll-2012-test as the test split, and skipped {count} file(s) in test, "
        "which includes documents without coreference annotation",
        len(files) - len(selected),
    )
    return selected


def _select_split(
    files: list[CorpusFile], split: Collection[str], path: StrPath, log: ReadLog
) -> list[CorpusFile]:
    requested_splits = {split} if isinstance(split, str) else set(split)
    available_splits = {file.split for file in files if file.split}
    if not available_splits:
        raise InputError(
            "no directory, file name or list shows splits here, so --split cannot choose", format_path(path)
        )
    selected = [file for file in files if file.split in requested_splits]
    if not selected and not files[0].is_explicit:
        requested, available = " or ".join(sorted(requested_splits)), ", ".join(sorted(available_splits))
        raise InputError(f"there is no {requested} split here, only {available}", path)
    log.add_note("skipped {count} file(s) that belong to no split", sum(not file.split for file in files))
    return selected


def _select_language(files: list[CorpusFile], language: str | None, log: ReadLog) -> list[CorpusFile]:
    available_languages = sorted({file.labels.language for file in files if file.labels.language})
    available = " and ".join(available_languages)
    if language is None:
        if len(available_languages) > 1:
            raise UserError(f"the corpus has several languages, {available}; choose one with --language")
        return files
    selected = [file for file in files if file.labels.language in (None, language)]
    if files and not selected:
        raise UserError(f"the corpus has no files in the language {language}, only in {available}")
    log.add_note(
        f"read the language {language}, and skipped {{count}} file(s) in other languages",
        len(files) - len(selected),
    )
    return selected


def _check_one_release(files: list[CorpusFile]) -> None:
    """Refuse a split that two releases hold. Releases that hold different splits complement each other."""
    first_file_by_split: dict[str | None, CorpusFile] = {}
    for file in files:
        if not file.labels.release:
            continue
        first_file = first_file_by_split.setdefault(file.split, file)
        if first_file.labels.release != file.labels.release:
            subject = f"the {file.split} split" if file.split else "the corpus"
            raise UserError(
                f"{subject} is present in two releases, {first_file.labels.release} ({first_file.path}) and "
                f"{file.labels.release} ({file.path}); give the directory of one release"
            )


def _select_edition(files: list[CorpusFile], edition: str, log: ReadLog) -> list[CorpusFile]:
    """Keep one file of each group such as `x.v4_auto_conll`, `x.v4_gold_conll` and `x.v4_gold_skel`."""
    groups: dict[str, dict[int, _EditionRank]] = {}
    for index, file in enumerate(files):
        if match := _EDITION_PATTERN.fullmatch(os.fspath(file.path)):
            rank = _EditionRank(match["kind"] == "skel", match["edition"] != edition)
            groups.setdefault(os.path.realpath(match["stem"]), {})[index] = rank

    excluded_indices: set[int] = set()
    paired_count = fallback_count = skeleton_count = 0
    for ranks in groups.values():
        best = min(ranks.values())
        excluded_indices.update(index for index, rank in ranks.items() if rank != best)
        if best.is_other_edition:
            fallback_count += 1
        elif any(rank.is_other_edition for rank in ranks.values()):
            paired_count += 1
        if not best.is_skeleton:
            skeleton_count += sum(rank.is_skeleton for rank in ranks.values())

    other_edition = "gold" if edition == "auto" else "auto"
    log.add_note("skipped {count} *_skel file(s) that lie beside their *_conll files", skeleton_count)
    log.add_note(
        f"read {{count}} *_{edition}_conll file(s) and skipped their {other_edition} edition (--edition)",
        paired_count,
    )
    # `auto` is the default, so a corpus that has only gold files needs no note.
    if fallback_count < len(groups) or edition == "gold":
        log.add_note(
            f"read {{count}} *_{other_edition}_conll file(s) that have no {edition} counterpart",
            fallback_count,
        )
    return [file for index, file in enumerate(files) if index not in excluded_indices]
