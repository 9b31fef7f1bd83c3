import subprocess
import sys

import pytest

from conll2011.errors import UserError
from conll2011.support.fingerprints import fingerprint_directory
from conll2011.support.plugins import load_plugin, run_plugin_code


def test_plugin_output_goes_to_standard_error(capfd):
    with run_plugin_code("the tagger mine failed"):
        print("from Python")
        subprocess.run([sys.executable, "-c", "print('from a subprocess')"], check=True)
    print("result")
    assert capfd.readouterr() == ("result\n", "from Python\nfrom a subprocess\n")


@pytest.mark.parametrize(
    ("statement", "cause"), [("raise SystemExit(0)", "SystemExit"), ("1 / 0", "ZeroDiv")]
)
def test_plugin_failure_names_its_file_and_line(tmp_path, statement, cause):
    (tmp_path / "mine.py").write_text(f"\n{statement}\n")
    with pytest.raises(UserError, match=rf"the resolver mine could not be loaded at .*mine\.py:2: {cause}"):
        load_plugin(f"{tmp_path}/mine.py:resolve", kind="resolver", name="mine")


def test_class_is_instantiated_with_its_path(tmp_path):
    source = (
        "class Model:\n def __init__(self, path): self.fingerprint = path.name\n def __call__(self): return 7"
    )
    (tmp_path / "mine.py").write_text(source)
    plugin = load_plugin(f"{tmp_path}/mine.py:Model", kind="tagger", name="mine", argument="models/small")
    assert (plugin.target(), plugin.fingerprint.split()[0], plugin.declares_fingerprint) == (7, "small", True)


def test_directory_fingerprint_changes_when_a_file_is_moved_or_edited(tmp_path):
    (tmp_path / "a.py").write_text("x = 1")
    (tmp_path / "nested").mkdir()
    fingerprints = {fingerprint_directory(tmp_path)}
    moved = (tmp_path / "a.py").rename(tmp_path / "nested" / "a.py")
    fingerprints.add(fingerprint_directory(tmp_path))
    moved.write_text("x = 2")
    fingerprints.add(fingerprint_directory(tmp_path))
    assert len(fingerprints) == 3
