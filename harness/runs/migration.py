"""Upgrade the record of a saved run from an earlier format version to the next."""

from collections.abc import Callable

from harness.runs.document_records import Record
from harness.runs.redaction import PathRedactor
from harness.runs.validation import require_strings

_VERSION_2_MARGIN = 0.1
"""Fixed here, so that a later change of the default margin does not change the verdicts of old runs."""


def _migrate_version_1(record: Record) -> Record:
    # Version 1 stored absolute paths in its messages, and they would reach every report rendered from it.
    redactor = PathRedactor()
    arm_names = redactor.redact_names(require_strings([arm["name"] for arm in record["arms"]], "arm names"))
    new_arm_fields: Record = {
        "baseline": None,
        "description": "",
        "settings": {},
        "gold_mentions": False,
        "seed_group": None,
    }
    return {
        "version": 2,
        **{name: redactor.redact_json(record[name]) for name in ("signature", "notes", "skipped")},
        "options": {
            "metrics": record["metrics"],
            "match": "exact",
            "zero_match": "dependent",
            "drop_singletons": record["drop_singletons"],
            "seed": record["seed"],
            "margin": _VERSION_2_MARGIN,
        },
        "facets": record["facets"],
        "key": [document | {"declares_heads": False} for document in record["key"]],
        "arms": [arm | new_arm_fields | {"name": arm_names[arm["name"]]} for arm in record["arms"]],
        "traces": [[] for _ in record["arms"]],
        "substitutions": [],
        "targets": None,
        "experiment_toml": "",
    }


MIGRATIONS: dict[int, Callable[[Record], Record]] = {1: _migrate_version_1}
"""For each earlier version, the function that returns the record in the next version."""
