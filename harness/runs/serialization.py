"""Write and read the saved run, a whole comparison as gzipped JSON. docs/output.md gives the format."""

import gzip
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from conll2011.document import Document
from conll2011.errors import InputError, UserError
from conll2011.mentions import encode_mention
from conll2011.support.files import StrPath
from harness.runs.arm_records import decode_arm, decode_position, encode_arm
from harness.runs.comparison import ComparisonData
from harness.runs.document_records import (
    Record,
    decode_document,
    decode_span,
    encode_document,
)
from harness.runs.migration import MIGRATIONS
from harness.runs.substitution import Substitution
from harness.runs.trace_records import attach_traces, encode_traces
from harness.runs.validation import require_index, require_strings, require_type
from harness.scoring.options import ScoringOptions
from harness.scoring.targets import Targets

RUN_FILE_NAME = "run.json.gz"
FORMAT = "j2n-harness run"
VERSION = 2


def serialize_run(data: ComparisonData) -> bytes:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "signature": dict(data.signature),
        "notes": data.notes,
        "skipped": dict(data.skipped),
        "experiment_toml": data.experiment_toml,
        "key": [encode_document(document) for document in data.key],
        **encode_results(data),
        "traces": encode_traces(data.arms),
    }
    text = json.dumps(record, separators=(",", ":"), check_circular=False)
    # The default level takes twenty times as long, for a file that is a third smaller.
    return gzip.compress(text.encode(), compresslevel=3, mtime=0)


def encode_results(data: ComparisonData) -> Record:
    """Return the fields that, with the key, determine every score and table."""
    baseline, *other_arms = data.arms
    return {
        "options": asdict(data.options),
        "arms": [
            encode_arm(baseline, data.key),
            *(encode_arm(arm, baseline.documents) for arm in other_arms),
        ],
        "facets": {
            name: [[*position, label] for position, label in sorted(labels.items())]
            for name, labels in data.facets.items()
        },
        "substitutions": [substitution._asdict() for substitution in data.substitutions],
        "targets": None if data.targets is None else _encode_targets(data.targets),
    }


def _encode_targets(targets: Targets) -> list[list[Any]]:
    return [[[encode_mention(span), labels] for span, labels in sorted(spans.items())] for spans in targets]


def load_run(run: StrPath) -> ComparisonData:
    """Read a saved run of any known version, given its directory or its file."""
    path = Path(run) / RUN_FILE_NAME if Path(run).is_dir() else Path(run)
    record = _read_record(path)
    try:
        while record["version"] != VERSION:
            record = MIGRATIONS[record["version"]](record)
        return _decode_comparison(record, path)
    except KeyError as error:
        raise InputError(f"the saved run is damaged: missing or unknown field {error}", path) from error
    except (LookupError, TypeError, ValueError, AttributeError, UserError) as error:
        raise InputError(f"the saved run is damaged: {error}", path) from error


def _read_record(path: Path) -> Record:
    try:
        record = json.loads(gzip.decompress(path.read_bytes()))
    except FileNotFoundError:
        raise InputError("there is no saved run here; expected a directory that --out wrote", path) from None
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise InputError(f"not a saved run ({RUN_FILE_NAME}), or a damaged one: {error}", path) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f"not a saved run ({RUN_FILE_NAME}): expected the format {FORMAT!r}", path)
    if record.get("version") not in (*MIGRATIONS, VERSION):
        problem = (
            f"this run has format version {record.get('version')}, and this release reads 1 to {VERSION}"
        )
        raise InputError(f"{problem}; upgrade j2n-harness", path)
    return record


def _decode_comparison(record: Record, path: Path) -> ComparisonData:
    key = tuple(map(decode_document, record["key"]))
    if not key or not record["arms"]:
        raise ValueError("key and arms must not be empty")
    baseline = decode_arm(record["arms"][0], key)
    arms = [baseline, *(decode_arm(arm, baseline.documents) for arm in record["arms"][1:])]
    return ComparisonData(
        key=key,
        arms=attach_traces(arms, record["traces"]),
        signature=require_type(record["signature"], dict, "signature"),
        notes=require_strings(record["notes"], "notes"),
        skipped={name: require_type(reason, str, "skipped") for name, reason in record["skipped"].items()},
        facets={
            name: {
                decode_position(position, key): require_type(label, str, name) for *position, label in rows
            }
            for name, rows in record["facets"].items()
        },
        options=_decode_options(record["options"]),
        substitutions=tuple(_decode_substitution(item, key) for item in record["substitutions"]),
        targets=None if record["targets"] is None else _decode_targets(record["targets"], key),
        experiment_toml=require_type(record["experiment_toml"], str, "experiment_toml"),
        input_paths=(path.absolute(),),
    )


def _decode_options(record: Record) -> ScoringOptions:
    require_index(record["seed"], 2**64, "seed")
    require_strings(record["metrics"], "metrics")
    return ScoringOptions(**record)


def _decode_substitution(record: Record, key: Sequence[Document]) -> Substitution:
    document = key[require_index(record["document"], len(key), "document index")]
    require_index(record["sentence"], len(document.sentences), "sentence index")
    for name, field_type in Substitution.__annotations__.items():
        if field_type in (str, bool):
            require_type(record[name], field_type, name)
    return Substitution(**record)._replace(span=decode_span(record["span"], document.length))


def _decode_targets(rows: Sequence[Any], key: Sequence[Document]) -> Targets:
    return tuple(
        {decode_span(span, token_count): require_strings(labels, "target labels") for span, labels in targets}
        for targets, token_count in zip(rows, (document.length for document in key), strict=True)
    )
