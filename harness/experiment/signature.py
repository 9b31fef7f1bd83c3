"""Collect what an experiment's numbers depend on, for the run signature and for experiment.toml."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from conll2011.document import Document
from conll2011.support.fingerprints import fingerprint_value
from corenlp.jars import VERSION
from harness.execution.code_fingerprint import fingerprint_tagger_code
from harness.experiment.arms import LoadedArm
from harness.experiment.design import PLACEBO
from harness.runs.comparison import Arm
from harness.runs.document_records import encode_document
from harness.runs.signature import hash_json
from harness.transforms.retag import RetagTransform

_SHORT_HASH_LENGTH = 6
_CORPUS_HASH_LENGTH = 8


def get_arm_settings(arm: LoadedArm) -> dict[str, Any]:
    """Return the JSON data that defines `arm`."""
    return {
        "layers": arm.layer_plan.get_signature(),
        "control_nouns": arm.spec.control_nouns,
        "transforms": [{"name": item.name, "fingerprint": item.fingerprint} for item in arm.transforms],
        "seed": arm.seed if arm.is_random else None,
        "mentions": arm.spec.mentions,
        "resolver": arm.resolver.get_signature(),
    }


def build_signature_details(
    documents: Sequence[Document], arms: Sequence[LoadedArm], corenlp: Mapping[str, Any], substitute: bool
) -> dict[str, Any]:
    """Return the experiment's fields of signature.json. `documents` are the scored ones, as read."""
    retags = [transform for arm in arms for transform in arm.retag_transforms]
    taggers = {retag.source.name: retag.source.fingerprint for retag in retags}
    mirrored_names = list(dict.fromkeys(retag.source.name for retag in retags if retag.is_random))
    for name in mirrored_names:
        taggers[f"{PLACEBO}-{name}" if len(mirrored_names) > 1 else PLACEBO] = f"mirrors {name}"
    return {
        "corpus": {
            "sha256": hash_json([encode_document(document) for document in documents]),
            "documents": len(documents),
            "tokens": sum(document.length for document in documents),
        },
        "versions": {"stanza": version("stanza")},
        "corenlp": dict(corenlp),
        "layers": arms[0].layer_plan.get_signature(),
        "resolver": arms[0].resolver.get_signature(),
        "taggers": taggers,
        "rewrites": list(dict.fromkeys(retag.rewrite_name for retag in retags)),
        "readings_and_rewrites": fingerprint_tagger_code(),
        "substitute": substitute,
        "arms": {arm.name: get_arm_settings(arm) for arm in arms},
    }


def build_signature_line(details: Mapping[str, Any]) -> dict[str, str]:
    """Return the experiment's fields of the line to quote. Resolver and layers are the first arm's."""
    resolver = details["resolver"]
    taggers = [f"{name}@{_shorten_hash(fingerprint)}" for name, fingerprint in details["taggers"].items()]
    rewrites = ",".join(details["rewrites"])
    fields = {
        "corpus": details["corpus"]["sha256"][:_CORPUS_HASH_LENGTH],
        "substitute": "yes" if details["substitute"] else "",
        "corenlp": VERSION,
        "resolver": resolver["name"] + (f"@{_shorten_hash(resolver)}" if len(resolver) > 1 else ""),
        **details["layers"],
        "mentions": "gold" if next(iter(details["arms"].values()))["mentions"] == "gold" else "",
        "taggers": ",".join(taggers),
        "rewrites": rewrites and f"{rewrites}@{details['readings_and_rewrites'][:_SHORT_HASH_LENGTH]}",
        "arms": f"{len(details['arms'])}@{_shorten_hash(details['arms'])}",
    }
    return {name: value for name, value in fields.items() if value}


def collect_fingerprints(
    details: Mapping[str, Any], arms: Sequence[LoadedArm], results: Sequence[Arm]
) -> dict[str, str]:
    """Return the table `recorded` of experiment.toml, whose keys name what a replay may find changed."""
    corenlp = {
        name: value for name, value in details["corenlp"].items() if name not in ("properties", "driver")
    }
    fingerprints = {
        "corpus": details["corpus"]["sha256"],
        "j2n-harness code": details["readings_and_rewrites"],
        "CoreNLP and Java": fingerprint_value(corenlp),
    }
    for arm in arms:
        for transform in arm.transforms:
            if isinstance(transform, RetagTransform):
                fingerprints[f"tagger {transform.source.name}"] = fingerprint_value(
                    transform.source.fingerprint
                )
                fingerprints[f"rewrite {transform.rewrite_name}"] = fingerprint_value(
                    transform.rewrite.fingerprint
                )
            else:
                fingerprints[f"transform {transform.name}"] = fingerprint_value(transform.fingerprint)
        if fingerprint := arm.resolver.get_signature().get("fingerprint"):
            kind = "resolver" if arm.spec.response is None else "response"
            fingerprints[f"{kind} {arm.resolver.name}"] = fingerprint_value(fingerprint)
    # A plugin's source does not determine its output, so each arm's chains are recorded too.
    for result in results:
        fingerprints[f"chains of {result.name}"] = fingerprint_value(
            [item.chains for item in result.documents]
        )
    return fingerprints


def describe_replay_differences(recorded: Mapping[str, str], current: Mapping[str, str]) -> list[str]:
    """Return a warning that names each recorded fingerprint that differs in this run."""
    names = [name for name, fingerprint in recorded.items() if current.get(name, fingerprint) != fingerprint]
    if not names:
        return []
    return [
        f"This run differs from the one that its specification records, in the hash of: {', '.join(names)}."
    ]


def _shorten_hash(value: object) -> str:
    return fingerprint_value(value)[:_SHORT_HASH_LENGTH]
