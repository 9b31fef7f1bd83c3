import subprocess
import sys

import pytest

from conll2011.errors import UserError
from j2n.__main__ import COMMANDS, main
from j2n.commands.study import STUDIES
from j2n.commands.train import MODELS

DIRECTORY_COMMANDS = [*(f"study {name}" for name in STUDIES), *(f"train {name}" for name in MODELS)]
REQUIRED_ARGUMENTS = {
    "study classes": "absent --wordnet absent",
    "study attributes": "absent --wordnet absent --triples absent",
    "study roles": "absent --propbank absent",
    "train lexicon": "--wordnet absent",
    "train classes": "absent --wordnet absent",
    "train attributes": "absent --wordnet absent",
    "train roles": "absent --propbank absent --frames absent",
}
"""Every other command requires one input path."""


def get_usage_error(capsys, command, *options):
    with pytest.raises(SystemExit):
        main([*command.split(), *options])
    return capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("command", DIRECTORY_COMMANDS)
@pytest.mark.parametrize("out", ["file", "file/below"])
def test_unwritable_out_is_rejected_before_reading(working_directory, command, out):
    (working_directory / "file").touch()
    arguments = REQUIRED_ARGUMENTS.get(command, "absent")
    with pytest.raises(UserError, match="file is not a directory"):
        main([*command.split(), *arguments.split(), "--out", out])


@pytest.mark.parametrize("command", sorted({"evaluate", *DIRECTORY_COMMANDS} - {"train lexicon"}))
def test_negative_seed_is_rejected(capsys, command):
    assert "expected an integer" in get_usage_error(capsys, command, "--seed=-1")


def test_no_help_imports_a_slow_library():
    code = f"""
import contextlib, sys
from conll2011.errors import UserError
from j2n.__main__ import main
for command in {[*COMMANDS, *DIRECTORY_COMMANDS]}:
    with contextlib.suppress(SystemExit):
        main([*command.split(), "--help"])
slow = {{"torch", "transformers", "sklearn", "scipy", "nltk", "matplotlib", "pandas"}}
sys.exit(" ".join(slow & set(sys.modules)) or None)
"""
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (process.stderr, process.stdout.count("usage:")) == ("", len(COMMANDS) + len(DIRECTORY_COMMANDS))
