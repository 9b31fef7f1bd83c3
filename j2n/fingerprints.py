"""Fingerprints of built-in taggers and rewrites, for cache keys and run signatures."""

from functools import cache
from pathlib import Path

from conll2011.support.fingerprints import fingerprint_directory

PACKAGE_DIRECTORY = Path(__file__).parent


@cache
def fingerprint_package() -> str:
    """Return a hash of the package's code and shipped models.

    It covers the paths and contents of files at any depth, so that it cannot miss a new or moved one. Each
    `model.json` contains the hashes of its model's other files.
    """
    return fingerprint_directory(PACKAGE_DIRECTORY, (".py", ".json"))
