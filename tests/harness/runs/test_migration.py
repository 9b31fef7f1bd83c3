"""Runs of format version 1. The fixtures were written by release 0.1.0 and must never be regenerated."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from harness import Comparison

RELEASED_RUN = Path(__file__).with_name("version-1")
"""Part of the directory of `compare --limit 6 --tagger linear --tagger placebo --semantics`."""


def read_record(directory):
    return json.loads(gzip.decompress((directory / "run.json.gz").read_bytes()))


def test_a_released_run_opens_whole():
    record, run = read_record(RELEASED_RUN), Comparison.load(RELEASED_RUN)
    assert run.signature == json.loads((RELEASED_RUN / "signature.json").read_text())
    assert (list(run.notes), list(run.metrics)) == (record["notes"], record["metrics"])
    assert (run.seed, run.drop_singletons, run.options.match) == (2011, False, "exact")
    assert set(run.facets) == {"class", "attribute"}
    assert [len(arm.retags) for arm in run.arms] == [0, 5, 5, 5, 5]
    assert run.links.query("`class` == 'target'").key_links.min() > 0


@pytest.mark.parametrize("name", ["scores.csv", "changes.csv", "retags.csv", "breakdowns.csv"])
def test_the_released_columns_keep_their_values(tmp_path, name):
    Comparison.load(RELEASED_RUN).save(tmp_path)
    expected, actual = ((root / name).read_text("utf-8").splitlines() for root in (RELEASED_RUN, tmp_path))
    assert len(expected) > 1
    for old_line, new_line in zip(expected, actual, strict=True):
        assert f"{new_line},".startswith(f"{old_line},")


def test_saving_upgrades_a_run_without_loss(tmp_path):
    run = Comparison.load(RELEASED_RUN)
    run.save(tmp_path)
    assert (read_record(RELEASED_RUN)["version"], read_record(tmp_path)["version"]) == (1, 2)
    assert Comparison.load(tmp_path) == run


def test_a_new_run_replaces_a_released_one(comparison, tmp_path):
    directory = shutil.copytree(RELEASED_RUN, tmp_path / "run")
    comparison.save(directory)
    assert Comparison.load(directory) == comparison
    assert not (directory / "responses" / "placebo+nn.conll").exists()


def test_absolute_paths_of_a_released_run_are_shortened(tmp_path):
    record = read_record(RELEASED_RUN) | {"notes": ["skipped /home/ann/corpus/README"]}
    (tmp_path / "run.json.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
    assert Comparison.load(tmp_path).notes == ("skipped README",)
