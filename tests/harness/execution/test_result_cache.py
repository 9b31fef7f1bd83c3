import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from conll2011.errors import UserError
from harness.cache import main
from harness.execution.result_cache import ResultCache


@pytest.fixture
def cache(tmp_path):
    cache = ResultCache(tmp_path / "a caché")
    cache.write_values({b"one": ["NN"], b"two": [[0, 1]]})
    return cache


def test_values_round_trip_and_the_file_is_private(cache):
    assert ResultCache(cache.path.parent).read_values([b"one", b"two", b"three"]) == {
        b"one": ["NN"],
        b"two": [[0, 1]],
    }
    assert stat.S_IMODE(cache.path.stat().st_mode) == 0o600


@pytest.mark.parametrize("corrupt_value", [b'["JJ"]', b'["N', "text", None])
def test_corrupt_entry_is_a_cache_miss(cache, corrupt_value):
    with closing(sqlite3.connect(cache.path)) as database, database:
        database.execute("UPDATE results SET value = ? WHERE key = ?", [corrupt_value, b"one"])
    assert cache.read_values([b"one", b"two"]) == {b"two": [[0, 1]]}


@pytest.mark.parametrize("intact_bytes", [72, 100, 5000])
def test_corrupt_file_is_recreated(cache, intact_bytes):
    content = cache.path.read_bytes()
    cache.path.write_bytes(content[:intact_bytes] + b"\xff" * (len(content) - intact_bytes))
    assert cache.read_values([b"one"]) == {}
    cache.write_values({b"one": 1})
    assert cache.read_values([b"one"]) == {b"one": 1}


def test_concurrent_runs_lose_no_entry(tmp_path):
    script = (
        "import sys; from harness.execution.result_cache import ResultCache; "
        "cache = ResultCache(sys.argv[1])\n"
        "for n in range(150): k = f'{sys.argv[2]}{n}'.encode(); "
        "cache.write_values({k: n}); assert cache.read_values([k])"
    )
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda run: subprocess.call([sys.executable, "-c", script, tmp_path, run]), "ab")
    assert (list(statuses), ResultCache(tmp_path).count_entries()) == ([0, 0], 300)


def test_full_disk_names_the_path_and_keeps_entries(cache, monkeypatch):
    connect = sqlite3.connect

    def connect_with_page_limit(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 4")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_with_page_limit)
    with pytest.raises(UserError, match=r"results.sqlite: database or disk is full.*--cache DIR"):
        cache.write_values({b"large": "x" * 100_000})
    assert cache.read_values([b"one", b"large"]) == {b"one": ["NN"]}


def test_command_shows_the_size_and_clears_only_the_results(cache, capsys):
    other = cache.path.with_name("notes.txt")
    other.touch()
    main(["--cache", str(other.parent)])
    main(["--cache", str(other.parent), "--clear"])
    assert capsys.readouterr().out == f"{cache.path}: 2 results, 0.0 MB\n{cache.path}: empty\n"
    assert list(other.parent.iterdir()) == [other]


@pytest.mark.parametrize("statement", [None, "CREATE TABLE results (participant TEXT, score REAL)"])
def test_unrelated_file_is_neither_modified_nor_deleted(tmp_path, statement):
    path = tmp_path / "results.sqlite"
    if statement:
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    else:
        path.write_text("my results\n")
    content = path.read_bytes()
    for options in ([], ["--clear"]):
        with pytest.raises(UserError, match=r"results\.sqlite is not a result cache"):
            main(["--cache", str(tmp_path), *options])
    with pytest.raises(UserError, match="is not a result cache"):
        ResultCache(tmp_path).write_values({b"key": 1})
    assert path.read_bytes() == content


def test_cache_without_an_application_id_is_recognised_by_its_schema(cache):
    with closing(sqlite3.connect(cache.path)) as database:
        database.execute("PRAGMA application_id = 0")
    assert cache.count_entries() == 2
