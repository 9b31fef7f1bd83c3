"""Short hashes of code and data, for cache keys and signatures."""

import hashlib
from collections.abc import Collection
from pathlib import Path

_FINGERPRINT_LENGTH = 16


def fingerprint_files(*paths: str | Path) -> str:
    """Hash the contents of files, independently of their locations and line endings."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(Path(path).read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:_FINGERPRINT_LENGTH]


def fingerprint_directory(
    directory: str | Path, suffixes: Collection[str] = (".py",), excluded: Collection[Path] = ()
) -> str:
    """Hash the relative paths and contents of the files with `suffixes`, at any depth under `directory`.

    The subdirectories `excluded` are left out.
    """
    root = Path(directory)
    paths = (path for path in root.rglob("*") if path.suffix in suffixes)
    names = sorted(
        path.relative_to(root).as_posix() for path in paths if not any(map(path.is_relative_to, excluded))
    )
    if not names:
        # A constant fingerprint would keep stale cache entries valid after the directory has moved.
        raise FileNotFoundError(f"{root} has no file with one of the suffixes {sorted(suffixes)}")
    return fingerprint_value((names, fingerprint_files(*(root / name for name in names))))


def fingerprint_value(value: object) -> str:
    """Hash `repr(value)`, which must not depend on the process: no sets of strings and no addresses."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:_FINGERPRINT_LENGTH]
