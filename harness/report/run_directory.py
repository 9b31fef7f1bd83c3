"""Write the files of a run through the write guard. docs/output.md describes each file."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from io import StringIO
from typing import NamedTuple

from conll2011.support.files import StrPath
from conll2011.support.output import OutputFile, check_output_directory, write_output_directory
from conll2011.support.status import logger
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.outcomes import compute_outcomes
from harness.report.conll_files import describe_conll_limits, encode_conll, encode_responses
from harness.report.html.page import render_page
from harness.report.html.plot import render_plot
from harness.report.tables.changes import build_change_table
from harness.report.tables.decisions import build_decision_table, build_sieve_table
from harness.report.tables.errors import (
    build_error_breakdown_table,
    build_error_class_table,
    format_error_csv,
)
from harness.report.tables.inputs import build_edit_table, build_retag_table, build_substitution_table
from harness.report.tables.scores import (
    build_breakdown_table,
    build_document_table,
    build_link_table,
    build_score_table,
    build_seed_table,
    build_verdict_table,
)
from harness.report.tables.table import Table
from harness.runs.serialization import RUN_FILE_NAME, serialize_run

_WINDOWS_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_MAX_STEM_LENGTH = 100


class _RunFile(NamedTuple):
    build: Callable[[AnalyzedComparison], Table | str | bytes]
    is_private: bool = True
    """False only for a file without corpus text or local paths; corpora are often licensed."""
    is_optional: bool = False
    """True for a file that only some experiments have, and that is not written when it is empty."""


_FILES = {
    "report.html": _RunFile(render_page),
    "plot.svg": _RunFile(lambda comparison: render_plot(compute_outcomes(comparison)), is_private=False),
    "scores.csv": _RunFile(build_score_table, is_private=False),
    "links.csv": _RunFile(build_link_table, is_private=False),
    "verdicts.csv": _RunFile(build_verdict_table, is_private=False),
    "seeds.csv": _RunFile(build_seed_table, is_private=False, is_optional=True),
    "documents.csv": _RunFile(build_document_table, is_private=False),
    "breakdowns.csv": _RunFile(build_breakdown_table, is_private=False),
    "retags.csv": _RunFile(build_retag_table),
    "changes.csv": _RunFile(build_change_table),
    "errors.csv": _RunFile(format_error_csv),
    "error_classes.csv": _RunFile(build_error_class_table, is_private=False),
    "error_breakdowns.csv": _RunFile(build_error_breakdown_table, is_private=False),
    "sieves.csv": _RunFile(build_sieve_table, is_private=False, is_optional=True),
    "decisions.csv": _RunFile(build_decision_table, is_optional=True),
    "edits.csv": _RunFile(build_edit_table, is_optional=True),
    "substitutions.csv": _RunFile(build_substitution_table, is_optional=True),
    "experiment.toml": _RunFile(lambda comparison: comparison.experiment_toml, is_optional=True),
    "key.conll": _RunFile(lambda comparison: b"".join(map(encode_conll, comparison.key))),
    "signature.json": _RunFile(lambda comparison: json.dumps(comparison.signature, indent=2) + "\n", False),
    RUN_FILE_NAME: _RunFile(serialize_run),
}


def check_run_directory(
    directory: StrPath,
    arm_names: Iterable[str] = ("baseline",),
    inputs: Collection[StrPath] = (),
    *,
    is_experiment: bool = True,
) -> None:
    """Raise the UserError that `write_run` would raise, before the work starts.

    Pass `is_experiment=False` for responses that are only scored, which have none of the optional files.
    """
    names = [name for name, file in _FILES.items() if is_experiment or not file.is_optional]
    check_output_directory(directory, [*names, *get_response_paths(arm_names).values()], inputs=inputs)


def write_run(comparison: AnalyzedComparison, directory: StrPath) -> None:
    """Replace the previous run in `directory`, leaving other files and the comparison's inputs unchanged."""
    files = _build_files(comparison, _FILES)
    paths = get_response_paths(arm.name for arm in comparison.arms)
    files |= {paths[name]: OutputFile(pieces) for name, pieces in encode_responses(comparison).items()}
    write_output_directory(directory, files, inputs=comparison.input_paths)
    for note in describe_conll_limits(comparison):
        logger.warning("Note: %s", note)


def write_run_without_corpus_text(comparison: AnalyzedComparison, directory: StrPath) -> None:
    """Replace the previous run in `directory` with the files that are not private, and a wordless report."""
    run_files = {name: file for name, file in _FILES.items() if not file.is_private}
    run_files["report.html"] = _RunFile(partial(render_page, corpus_text=False), is_private=False)
    write_output_directory(directory, _build_files(comparison, run_files), inputs=comparison.input_paths)


def get_response_paths(arm_names: Iterable[str]) -> dict[str, str]:
    """Return each arm's relative path: valid on every system, and distinct even where case is ignored."""
    paths: dict[str, str] = {}
    for name in arm_names:
        stem = re.sub(r"[^A-Za-z0-9+=._-]+", "_", name.removesuffix(".conll"))
        stem = stem[-_MAX_STEM_LENGTH:].strip("._-") or "arm"
        if _WINDOWS_DEVICE_NAME.match(stem):
            stem = f"_{stem}"
        used_paths = {path.lower() for path in paths.values()}
        suffixes = ("", *(f"-{number}" for number in range(2, len(paths) + 2)))
        candidates = (f"responses/{stem}{suffix}.conll" for suffix in suffixes)
        paths[name] = next(path for path in candidates if path.lower() not in used_paths)
    return paths


def _build_files(comparison: AnalyzedComparison, run_files: Mapping[str, _RunFile]) -> dict[str, OutputFile]:
    files = {}
    for name, file in run_files.items():
        content = file.build(comparison)
        is_empty = not (content.rows if isinstance(content, Table) else content)
        if not (file.is_optional and is_empty):
            files[name] = OutputFile([_encode_content(content)], file.is_private)
    return files


def _encode_content(content: Table | str | bytes) -> bytes:
    if isinstance(content, Table):
        file = StringIO()
        content.write_csv(file)
        content = file.getvalue()
    # JSON input and file names can contain lone surrogates, which UTF-8 cannot encode.
    return content if isinstance(content, bytes) else content.encode(errors="backslashreplace")
