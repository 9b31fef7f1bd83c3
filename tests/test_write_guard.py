"""Aim `--out` of every writing command at each of its inputs."""

import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from conll2011.errors import UserError
from harness import score_clusters
from harness.corpora.packaged import SAMPLE_PATH
from scripts.build_references import COMMAND_MODULES, iter_commands

# By command: its arguments with a {NAME} for each input, and a file that it writes if --out is a directory.
COMMANDS = {
    "harness.compare": ("{corpus} --response old={response}", "key.conll"),
    "harness.resolve": ("{text}", None),
    "harness.score": ("{key} {response} --targets {targets}", "key.conll"),
    "harness.render": ("{run}", "run.json.gz"),
    "conll2011 convert": ("{corpus} --words {words} --format conll", None),
    "j2n tag": ("{text}", None),
    "j2n explain": ("{text}", None),
    "j2n roles": ("{text}", None),
    "j2n train linear": ("{treebank} --natural {sources}", "model.json"),
    "j2n train bert": ("{treebank} --natural {sources}", "model.json"),
    "j2n train reading": ("{treebank} --natural {sources}", "model.json"),
    "j2n train lexicon": ("--wordnet {wordnet}", "model.json"),
    "j2n train classes": ("{corpus} --wordnet {wordnet}", "model.json"),
    "j2n train attributes": ("{corpus} --wordnet {wordnet}", "model.json"),
    "j2n train selection": ("{corpus} --text {text} --wordnet {wordnet}", "model.json"),
    "j2n train roles": ("{treebank} --propbank {propbank} --frames {frames}", "model.json"),
    "j2n study context": ("{corpus}", "context.csv"),
    "j2n study pos": ("{corpus} --test {test}", "pos.csv"),
    "j2n study chunk": ("{corpus} --test {test} --propbank {propbank}", "chunk.csv"),
    "j2n study ngram": ("{corpus} --test {test} --tag-map {tag_map}", "ngram.csv"),
    "j2n study agreement": ("{table}", "agreement.csv"),
    "j2n study classes": ("{corpus} --wordnet {wordnet}", "classes.csv"),
    "j2n study attributes": ("{corpus} --wordnet {wordnet} --triples {triples}", "attributes.csv"),
    "j2n study nouns": ("{sources}", "nouns.csv"),
    "j2n study selection": ("{corpus} --model {model}", "selection.csv"),
    "j2n study roles": ("{treebank} --propbank {propbank} --model {model}", "roles.csv"),
}
INPUTS = [
    (command, name)
    for command, (template, _) in COMMANDS.items()
    for name in re.findall(r"{(\w+)}", template)
]


def read_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def create_input(name, path):
    path.parent.mkdir(exist_ok=True)
    if name == "run":
        score_clusters([[(0, 0), (1, 1)]], [[(0, 0), (1, 1)]]).save("saved")
        shutil.move("saved/run.json.gz", path)
    else:
        shutil.copyfile(SAMPLE_PATH, path)


def test_every_writing_command_is_listed():
    commands = (command for module in COMMAND_MODULES for command in iter_commands(module, []))
    assert {name for name, parser in commands if "--out" in parser._option_string_actions} == set(COMMANDS)


@pytest.mark.parametrize("input_kind", ["file", "directory"])
@pytest.mark.parametrize(("command", "target_name"), INPUTS)
def test_output_never_replaces_an_input(command, target_name, input_kind, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    template, output_name = COMMANDS[command]
    paths = {name: Path(name, "input.conll") for name in re.findall(r"{(\w+)}", template)}
    target = paths[target_name] = Path(target_name, output_name or "input.conll")
    for name, path in paths.items():
        create_input(name, path)
    if input_kind == "directory":
        paths[target_name] = target.parent
    output_path = target.parent if output_name else target
    module, *subcommands = command.split()
    main = import_module(module if "." in module else f"{module}.__main__").main
    files_before = read_files()

    with pytest.raises((UserError, SystemExit)) as failure:
        main([*subcommands, *template.format(**paths).split(), "--out", str(output_path)])

    assert re.search(r"would be (replaced|lost)", f"{failure.value} {capsys.readouterr().err}")
    assert read_files() == files_before
