import json
import shutil
from pathlib import Path

import pytest

from conll2011.errors import UserError
from j2n import registry
from j2n.models import check_model_directory, open_model, save_model

VERSION_1_DIRECTORY = Path(__file__).parent / "version-1"
"""Models that release 0.1.0 trained on four sentences and a sample of the packaged text."""


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (
            "linear",
            [(0, 1, "people", "plural", 0.8566818955968715), (2, 3, "people", "plural", 0.9426758241011313)],
        ),
        (
            "bert",
            [(0, 1, "people", "plural", 0.9878480225959927), (2, 3, "people", "plural", 0.9515627116502811)],
        ),
    ],
)
def test_version_1_model_gives_the_hits_of_that_release(parse_tagged, kind, expected):
    sentences = [
        parse_tagged("The/DT poor/JJ left/VBD ./."),
        parse_tagged("The/DT poor/JJ man/NN left/VBD ./."),
        parse_tagged("We/PRP fed/VBD the/DT hungry/JJ ./."),
        parse_tagged("We/PRP fed/VBD the/DT hungry/JJ cat/NN ./."),
    ]
    hits = list(registry.load(f"{kind}={VERSION_1_DIRECTORY / kind}")(sentences))
    assert [hit[:4] for hit in hits] == [hit[:4] for hit in expected]
    # The encoder runs in bfloat16 or float32, depending on the hardware.
    tolerance = 0.05 if kind == "bert" else 1e-9
    assert [hit.confidence for hit in hits] == pytest.approx([hit[4] for hit in expected], abs=tolerance)


def test_version_1_model_is_replaced_by_one_of_its_kind(tmp_path):
    directory = shutil.copytree(VERSION_1_DIRECTORY / "bert", tmp_path / "model")
    (directory / "notes.txt").write_text("mine")
    save_model(directory, "bert", {"layers": 2}, files={"adapter.safetensors": b"new"})
    with open_model(directory, "bert") as fields:
        assert fields["layers"] == 2
    assert (directory / "adapter.safetensors").read_bytes() == b"new"
    assert (directory / "notes.txt").read_text() == "mine"


def test_saved_files_are_private_and_previous_ones_are_removed(tmp_path):
    for name in ("first.npz", "second.npz"):
        save_model(tmp_path, "classes", {"archive": name}, files={name: b"arrays"})
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("[!.]*")}
    assert modes == {"model.json": 0o600, "second.npz": 0o600}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("model.json", '{"architecture": "unrelated"}'),
        ("model.json", "not JSON"),
        ("model.json", json.dumps({"format": 1, "model": "linear", "weights": {}})),
        ("adapter.safetensors", "an unrelated adapter"),
    ],
)
def test_unrelated_file_is_never_replaced(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match="would be lost"):
        check_model_directory(tmp_path, "bert", [], ["adapter.safetensors"])
    with pytest.raises(UserError, match="would be lost"):
        save_model(tmp_path, "bert", {}, files={"adapter.safetensors": b"new"})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: content}
