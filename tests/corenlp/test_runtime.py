import shutil
from pathlib import Path

import pytest

from conll2011.errors import UserError
from corenlp import runtime


def test_java_may_be_an_executable_or_a_home():
    bundled = runtime.find_java()
    assert runtime.find_java(bundled) == runtime.find_java(bundled.parent.parent) == bundled
    with pytest.raises(UserError, match="expected an executable or a Java home directory, got no-such-java"):
        runtime.find_java("no-such-java")


def test_editing_or_moving_a_source_file_changes_the_digest(tmp_path, monkeypatch):
    package = Path(shutil.copytree(runtime._PACKAGE_DIRECTORY, tmp_path / "corenlp"))
    external = [Path(shutil.copy(path, tmp_path)) for path in runtime._EXTERNAL_SOURCES]
    original = runtime.get_source_digest()
    monkeypatch.setattr(runtime, "_PACKAGE_DIRECTORY", package)
    monkeypatch.setattr(runtime, "_EXTERNAL_SOURCES", external)
    compute_digest = runtime.get_source_digest.__wrapped__
    digests = [compute_digest()]
    assert digests == [original]

    (package / "nested").mkdir()
    moved = (package / "spelling.py").rename(package / "nested" / "spelling.py")
    digests.append(compute_digest())
    for path in [moved, package / "java" / "Dcoref.java", *external]:
        path.write_bytes(path.read_bytes() + b"\n")
        digests.append(compute_digest())
    assert len(set(digests)) == len(digests)
