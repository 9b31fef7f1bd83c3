import subprocess
import sys
from functools import partial

import pytest

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from j2n import registry
from j2n.tagger import Hit, Tagger
from j2n.taggers.screen import ScreenTagger
from j2n.tagging import run_tagger

SENTENCES = [Sentence(("The", "poor", "are", "here"), ("DT", "JJ", "VBP", "RB"))]
SOURCE = """
from __future__ import annotations
from dataclasses import dataclass
from pathlib import Path

def find(sentences):
    return [(0, 1)]

def crash(sentences):
    yield 1 / 0

@dataclass
class Listed:
    path: Path
    needs = {"tags"}
    fingerprint = "v2"

    def __call__(self, sentences):
        return [(0, sentences[0].words.index(self.path.read_text()))]

NUMBER = 3
"""


@pytest.fixture
def plugin_directory(tmp_path, monkeypatch):
    """Change to a directory with a plugin, and remove its modules from `sys.modules` afterwards."""
    (tmp_path / "mine.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in ("mine", "acme", "acme.words"):
        sys.modules.pop(name, None)


def find_positions(spec):
    return [hit[:2] for hit in run_tagger(registry.load(spec), SENTENCES)]


@pytest.mark.parametrize("name", ["jj2nn", "screen", "gold", "identity"])
def test_built_in_tagger_loads_by_name_and_instance(name):
    tagger = registry.load(name)
    assert isinstance(tagger, Tagger)
    assert registry.load(tagger) is tagger
    assert registry.get_tagger_name(tagger) == name


def test_a_rule_tagger_imports_no_other_tagger():
    code = "import sys, j2n.registry; j2n.registry.load('screen'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert [name for name in modules if name.startswith("j2n.taggers.")] == [
        "j2n.taggers.plugin",
        "j2n.taggers.screen",
    ]
    assert not {"numpy", "torch", "importlib.metadata"} & set(modules)


@pytest.mark.parametrize("spec", ["mine:find", "mine.py:find", ScreenTagger, lambda sentences: [Hit(0, 1)]])
def test_every_kind_of_spec_loads(plugin_directory, spec):
    assert find_positions(spec) == [(0, 1)]


def test_a_class_gets_its_path_and_keeps_its_needs(plugin_directory):
    (plugin_directory / "word=1.txt").write_text("here")
    tagger = registry.load("mine.py:Listed=word=1.txt")
    assert find_positions(tagger) == [(0, 3)]
    assert tagger.needs == {Layer.POS}
    assert tagger.fingerprint.startswith("v2 ")
    with pytest.raises(UserError, match="needs POS tags, which the input lacks"):
        run_tagger(tagger, [Sentence(("here",))])


def test_entry_point_of_an_installed_package(plugin_directory):
    files = {
        "acme/__init__.py": "from acme.words import TOKEN\ndef find(sentences): return [(0, TOKEN)]\n",
        "acme/words.py": "TOKEN = 1\n",
        "acme-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n",
        "acme-1.0.dist-info/entry_points.txt": "[j2n.taggers]\nacme = acme:find\nscreen = acme:find\n",
    }
    for name, text in files.items():
        (plugin_directory / name).parent.mkdir(exist_ok=True)
        (plugin_directory / name).write_text(text)
    assert find_positions("acme") == [(0, 1)]
    assert isinstance(registry.load("screen"), ScreenTagger)
    with pytest.raises(UserError, match=r"unknown tagger 'acne'.*linear.*jj2nn.*acme"):
        registry.load("acne")

    original = registry.load("acme").fingerprint
    (plugin_directory / "acme/words.py").write_text("TOKEN = 2\n")
    assert registry.load("acme").fingerprint != original


def test_edit_changes_hits_and_fingerprint(plugin_directory):
    original = registry.load("mine.py:find").fingerprint
    assert registry.load("mine.py:find").fingerprint == original
    (plugin_directory / "mine.py").write_text(SOURCE.replace("(0, 1)", "(0, 2)"))
    assert registry.load("mine.py:find").fingerprint != original
    assert find_positions("mine.py:find") == [(0, 2)]


def test_functions_typed_at_a_prompt_have_fingerprints():
    first, second = (eval(f"lambda sentences: [(0, {token})]", {}) for token in (1, 2))
    assert registry.load(first).fingerprint != registry.load(second).fingerprint
    assert registry.load(partial(first)).fingerprint == registry.load(first).fingerprint


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("linear", "linear"),
        ("linear=models/my model/", "linear=my-model"),
        ("acme.rules:Tagger", "acme.rules.Tagger"),
        ("../some/where/mine.py:find", "mine.find"),
        (lambda sentences: [], "lambda"),
    ],
)
def test_names_are_safe_in_file_names(spec, name):
    assert registry.get_tagger_name(spec) == name


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("placebo", "only in a comparison"),
        ("screen=model", "takes no path"),
        ("screen=", "lacks a path"),
        ("mine:", "module:object"),
        ("mine.py", "mine.py:NAME"),
        ("absent.py:find", "absent.py: no such file"),
        ("absent:find", "No module named 'absent'"),
        ("mine:absent", "mine has no 'absent'"),
        ("mine:NUMBER", "expected a callable"),
        ("mine:Listed", "needs a path"),
        ("mine:find=model", "takes no path"),
        ("mine.py:crash", r"mine.crash failed at mine.py:10: ZeroDivisionError"),
    ],
)
def test_invalid_spec_is_an_error(plugin_directory, spec, message):
    with pytest.raises(UserError, match=message):
        find_positions(spec)


def test_a_syntax_error_names_its_line(plugin_directory):
    (plugin_directory / "mine.py").write_text("\ndef find(:")
    with pytest.raises(UserError, match=r"SyntaxError.*mine.py, line 2"):
        registry.load("mine.py:find")
