"""Build the signature of a run: what its numbers depend on, in full and as one line to quote."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from conll2011.metrics import uses_corefud_rules
from harness.runs.comparison import ComparisonData
from harness.runs.document_records import encode_chains, encode_document
from harness.runs.serialization import encode_results

_LINE_HASH_LENGTH = 8
_RESULT_HASH_LENGTH = 12

_REFERENCE_SCORER = ("8.01", "equal to the CoNLL reference scorer 8.01")
_COREFUD_SCORER = ("corefud", "equal to the CorefUD scorer")


def build_signature(
    data: ComparisonData, line_fields: Mapping[str, str], details: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the signature of `data`, whose options are resolved, with the caller's own fields.

    A plugin's source does not determine its output, so `result` hashes the arms' actual inputs and responses.
    """
    key_hash = hash_json([encode_document(document) for document in data.key])
    results = encode_results(data)
    result_hash = hash_json([key_hash, results, sorted(data.skipped)])
    options = data.options
    singletons = "dropped" if options.drop_singletons else "kept"
    is_corefud = any(uses_corefud_rules(document, str(options.match)) for document in data.key)
    scorer_version, scorer_description = _COREFUD_SCORER if is_corefud else _REFERENCE_SCORER
    line = {
        "j2n-harness": version("j2n-harness"),
        "key": key_hash[:_LINE_HASH_LENGTH],
        "docs": len(data.key),
        **line_fields,
        "match": options.match,
        **({"zeros": options.zero_match} if is_corefud else {}),
        "singletons": singletons,
        "scorer": scorer_version,
        "seed": options.seed,
        "result": result_hash[:_RESULT_HASH_LENGTH],
    }
    return {
        "line": "|".join(f"{name}:{value}" for name, value in line.items()),
        **details,
        "versions": {"j2n-harness": version("j2n-harness"), **details.get("versions", {})},
        "key": {"sha256": key_hash, "documents": len(data.key)},
        "responses": {
            arm.name: hash_json([encode_chains(document.chains) for document in arm.documents])
            for arm in data.arms
        },
        "scoring": asdict(options) | {"metrics": list(options.metrics)},
        "singletons": singletons,
        "scorer": scorer_description,
        "seed": options.seed,
        "result": result_hash,
    }


def hash_json(value: object) -> str:
    """Return the SHA-256 of JSON data, independent of the order of object keys."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), check_circular=False)
    return hashlib.sha256(text.encode()).hexdigest()
