"""Fingerprint the files that cached results depend on. Every cache key includes one of these fingerprints.

Whole directories are hashed with their relative paths, so a file that is added or moved cannot drop out.
"""

from functools import cache
from pathlib import Path

from conll2011.support.fingerprints import fingerprint_directory, fingerprint_value

SOURCE_ROOT = Path(__file__).parents[2]

PIPELINE_DIRECTORIES = (
    "conll2011",
    "corenlp",
    "harness/annotation",
    "harness/execution",
    "harness/resolvers",
)
PIPELINE_EXCLUSIONS = tuple(
    f"conll2011/{name}" for name in ("commands", "corpus", "formats", "metrics", "significance")
)
"""The steps get sentences from memory and import none of these; a test holds that."""
TAGGER_DIRECTORIES = ("j2n", "harness/transforms", "conll2011")
"""Hashed separately, so that editing a tagger keeps CoreNLP's results, which take far longer to compute."""

FINGERPRINTED_SUFFIXES = (".py", ".java", ".json", ".txt")
"""Source, word lists and model metadata. Binary weights are covered by each tagger's own fingerprint."""


@cache
def fingerprint_pipeline_code() -> str:
    """Hash the code of the annotation and resolution steps."""
    return _fingerprint_directories(PIPELINE_DIRECTORIES, PIPELINE_EXCLUSIONS)


@cache
def fingerprint_tagger_code() -> str:
    """Hash the code and models of the taggers, readings and rewrites, and the code that they run on."""
    return fingerprint_value((fingerprint_pipeline_code(), _fingerprint_directories(TAGGER_DIRECTORIES)))


def _fingerprint_directories(names: tuple[str, ...], exclusions: tuple[str, ...] = ()) -> str:
    excluded = [SOURCE_ROOT / name for name in exclusions]
    return fingerprint_value(
        [fingerprint_directory(SOURCE_ROOT / name, FINGERPRINTED_SUFFIXES, excluded) for name in names]
    )
