import json
import shutil

import numpy as np
import pytest

from conll2011.errors import InputError, UserError
from j2n import models
from j2n.__main__ import main
from j2n.models import archive


def load_contents(directory):
    with archive.open_archive(directory, "toy") as contents:
        return contents


def test_archive_round_trips_and_replaces_previous_model(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3, 50)) * [[1], [100], [0]]
    archive.save_archive(tmp_path, "toy", {"words": []}, {}, inputs=[])
    archive.save_archive(
        tmp_path, "toy", {"words": {"café": 1}, "matrix": matrix, "weights": matrix[0]}, {}, inputs=[]
    )
    contents = load_contents(tmp_path)
    assert contents["words"] == {"café": 1}
    assert (contents["weights"] == matrix[0]).all()
    assert (abs(contents["matrix"] - matrix) <= abs(matrix).max(axis=1, keepdims=True) / 200).all()
    assert len(list(tmp_path.glob("[!.]*"))) == 2


def test_corrupt_archive_and_unknown_format_raise_input_error(tmp_path):
    archive.save_archive(tmp_path, "toy", {"words": []}, {}, inputs=[])
    (path,) = tmp_path.glob("*.npz")
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged"):
        load_contents(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="format 2"):
        load_contents(tmp_path)


def test_model_without_manifest_is_replaced_with_its_archive(tmp_path):
    shutil.copytree(models.SHIPPED_MODELS_DIRECTORY / "classes", tmp_path, dirs_exist_ok=True)
    (previous_archive,) = tmp_path.glob("*.npz")
    archive.save_archive(tmp_path, "classes", {"listed": {}}, {}, inputs=[])
    assert not previous_archive.exists()
    assert len(list(tmp_path.glob("*.npz"))) == 1


@pytest.mark.parametrize("content", ['{"architecture": "other"}', '{"format": 1, "model": "linear"}'])
@pytest.mark.parametrize(
    "arguments",
    [
        "classes missing --wordnet missing",
        "attributes missing --wordnet missing",
        "selection missing",
        "roles missing --propbank missing --frames missing",
    ],
)
def test_trainer_rejects_unrelated_model_before_reading_inputs(tmp_path, arguments, content):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(UserError, match=r"model\.json"):
        main(["train", *arguments.split(), "--out", str(tmp_path)])
    assert (tmp_path / "model.json").read_text() == content


@pytest.mark.parametrize("name", ["attributes-bbf2c5ac4fb6", "classes-4b581a689f4e"])
def test_format_1_archives_open(name):
    """The shipped archives are the format 1 fixtures. Before retraining one, copy it into the tests."""
    kind = name.partition("-")[0]
    assert (models.SHIPPED_MODELS_DIRECTORY / kind / f"{name}.npz").is_file()
    expected_key = {"attributes": "anchors", "classes": "listed"}[kind]
    with archive.open_archive(None, kind) as contents:
        assert len(contents[expected_key]) > 0


def test_shipped_models_are_small_and_include_licence_notices():
    notices = {"classes": "Princeton", "attributes": "Princeton", "selection": "Brown", "roles": "CC BY-SA"}
    paths = [path for kind in notices for path in (models.SHIPPED_MODELS_DIRECTORY / kind).iterdir()]
    assert sum(path.stat().st_size for path in paths) <= 12_000_000
    for kind, notice in notices.items():
        assert notice in (models.SHIPPED_MODELS_DIRECTORY / kind / "model.json").read_text()
