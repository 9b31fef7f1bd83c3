import shutil

import pytest

from j2n import fingerprints, registry
from j2n.rewriting import load_rewrite


@pytest.fixture
def package_copy(tmp_path, monkeypatch):
    ignore = shutil.ignore_patterns("__pycache__", "*.npz", "*.safetensors")
    directory = shutil.copytree(fingerprints.PACKAGE_DIRECTORY, tmp_path / "j2n", ignore=ignore)
    monkeypatch.setattr(fingerprints, "PACKAGE_DIRECTORY", directory)
    yield directory
    fingerprints.fingerprint_package.cache_clear()


def collect_fingerprints():
    fingerprints.fingerprint_package.cache_clear()
    taggers = map(registry.load, ["linear", "bert", "jj2nn", "screen", "gold"])
    return {component.fingerprint for component in [*taggers, *map(load_rewrite, ["nn", "nns", "agree"])]}


@pytest.mark.parametrize("name", ["grammar/number.py", "sequence/viterbi.py", "models/lexicon/model.json"])
def test_editing_or_moving_a_file_changes_every_fingerprint(package_copy, name):
    path = package_copy / name
    original = collect_fingerprints()
    path.write_bytes(path.read_bytes() + b"\n")
    edited = collect_fingerprints()
    (path.parent / "moved").mkdir()
    path.rename(path.parent / "moved" / path.name)
    assert len(original | edited | collect_fingerprints()) == 3 * 8
