"""Store results by content hash between runs.

Keys are hashes and values are tags, brackets and token indices, so the cache contains no corpus text.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from conll2011.errors import UserError
from conll2011.support.directories import get_cache_directory
from conll2011.support.files import StrPath

T = TypeVar("T")

_LOCK_TIMEOUT_SECONDS = 120
_CORRUPTION_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLE_DEFINITION = "results (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)"
_APPLICATION_ID = b"j2nh"
_APPLICATION_ID_SLICE = slice(68, 72)
"""Location of `PRAGMA application_id` in the header of an SQLite file."""
_PAGE_SIZE = 4096


class ResultCache:
    """JSON values by key, in one SQLite file that concurrent runs may share."""

    def __init__(self, directory: StrPath | None = None) -> None:
        self.path = Path(directory or get_cache_directory()) / "results.sqlite"

    def read_values(self, keys: Collection[bytes]) -> dict[bytes, Any]:
        """Return the value of each key that is present and has a valid checksum."""

        def select_values(database: sqlite3.Connection) -> dict[bytes, Any]:
            query = "SELECT key, CAST(value AS BLOB), checksum FROM results WHERE key = ?"
            database.execute("BEGIN")
            rows = (row for key in keys for row in database.execute(query, [key]))
            return {
                key: json.loads(value)
                for key, value, checksum in rows
                if value and checksum == _compute_checksum(key, value)
            }

        return self._run_transaction(select_values)

    def write_values(self, values: Mapping[bytes, Any]) -> None:
        encoded = {key: json.dumps(value, separators=(",", ":")).encode() for key, value in values.items()}
        rows = [(key, value, _compute_checksum(key, value)) for key, value in encoded.items()]
        statement = "REPLACE INTO results VALUES (?, ?, ?)"
        self._run_transaction(lambda database: database.executemany(statement, rows))

    def count_entries(self) -> int:
        query = "SELECT count(*) FROM results"
        return self._run_transaction(lambda database: int(database.execute(query).fetchone()[0]))

    def delete_file(self) -> None:
        self.check_file()
        self.path.unlink(missing_ok=True)

    def check_file(self) -> None:
        """Raise UserError if `path` is an unrelated file, which must be neither modified nor deleted."""
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            first_page = file.read(_PAGE_SIZE)
        has_application_id = first_page[_APPLICATION_ID_SLICE] == _APPLICATION_ID
        if first_page and not has_application_id and _TABLE_DEFINITION.encode() not in first_page:
            raise UserError(
                f"{self.path} is not a result cache of j2n-harness, and was left unchanged; move or delete "
                "it, or choose another directory with --cache DIR"
            )

    def _run_transaction(self, action: Callable[[sqlite3.Connection], T], *, repair: bool = True) -> T:
        try:
            self.check_file()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            database = sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT_SECONDS)
            with closing(database), database:
                _initialize_database(database)
                return action(database)
        except (sqlite3.Error, OSError) as error:
            if repair and getattr(error, "sqlite_errorcode", 0) & 0xFF in _CORRUPTION_CODES:
                self.delete_file()
                return self._run_transaction(action, repair=False)
            raise UserError(
                f"cannot use the cache {self.path}: {error}. If the disk is full, free some space and rerun "
                "the command; or choose another directory with --cache DIR, or pass --no-cache"
            ) from error


def _initialize_database(database: sqlite3.Connection) -> None:
    # The journal still protects against SIGKILL, and the checksums against power loss.
    database.execute("PRAGMA synchronous = OFF")
    # The ID identifies the file even if its schema is corrupted later.
    if not database.execute("PRAGMA application_id").fetchone()[0]:
        database.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
    database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE_DEFINITION}")


def _compute_checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(key + value)
