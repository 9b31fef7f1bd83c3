"""Assemble a `ComparisonData`: the one path from `compare`, `score` and `score_clusters` to a result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from conll2011.document import Document
from conll2011.support.files import StrPath
from harness.runs.comparison import Arm, ComparisonData, Facets
from harness.runs.redaction import PathRedactor
from harness.runs.signature import build_signature
from harness.runs.substitution import Substitution
from harness.scoring.options import ScoringOptions, resolve_options
from harness.scoring.targets import Targets


def build_comparison(
    key: Sequence[Document],
    arms: Sequence[Arm],
    options: ScoringOptions,
    *,
    notes: Iterable[str] = (),
    skipped: Mapping[str, str] | None = None,
    facets: Facets | None = None,
    substitutions: Iterable[Substitution] = (),
    targets: Targets | None = None,
    experiment_toml: str = "",
    input_paths: Iterable[StrPath] = (),
    signature_line: Mapping[str, object] | None = None,
    signature_details: Mapping[str, Any] | None = None,
) -> ComparisonData:
    """Return the comparison with its signature, and without absolute paths in its names and messages.

    `notes` includes warnings. `input_paths` lists every file or directory that was read, so that saving
    cannot replace one. `signature_line` and `signature_details` are the caller's own signature fields.
    """
    # Absolute, because the working directory may change before the comparison is saved.
    absolute_paths = tuple(Path(path).absolute() for path in input_paths)
    redactor = PathRedactor(absolute_paths)
    data = ComparisonData(
        key=tuple(key),
        arms=_redact_arms(arms, redactor),
        notes=tuple(dict.fromkeys(redactor.redact_text(_join_example_lines(note)) for note in notes)),
        skipped=redactor.redact_json(dict(sorted((skipped or {}).items()))),
        facets=facets or {},
        options=resolve_options(options, key),
        substitutions=tuple(substitutions),
        targets=None if targets is None else tuple(targets),
        experiment_toml=experiment_toml,
        input_paths=absolute_paths,
    )
    line_fields = {name: redactor.redact_text(str(value)) for name, value in (signature_line or {}).items()}
    details = redactor.redact_json(signature_details or {})
    return replace(data, signature=build_signature(data, line_fields, details))


def _redact_arms(arms: Sequence[Arm], redactor: PathRedactor) -> tuple[Arm, ...]:
    names = redactor.redact_names(arm.name for arm in arms)
    return tuple(
        replace(
            arm,
            name=names[arm.name],
            baseline=arm.baseline and names.get(arm.baseline, arm.baseline),
            description=redactor.redact_text(arm.description),
            settings=redactor.redact_json(arm.settings),
            seed_group=arm.seed_group and redactor.redact_text(arm.seed_group),
        )
        for arm in arms
    )


def _join_example_lines(warning: str) -> str:
    """Convert a warning that lists its examples on indented lines to a single line."""
    return warning.replace("\n  ", " ", 1).replace("\n  ", "; ")
