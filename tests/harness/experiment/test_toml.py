"""Write, read and replay experiment.toml."""

from dataclasses import fields
from pathlib import Path

import pytest

from conll2011.errors import UserError
from harness import ArmSpec, CorpusSpec, ExperimentSpec, ScoringOptions
from harness.corpora.packaged import SAMPLE_PATH, load_sample
from harness.experiment import toml_reader
from harness.experiment.toml_reader import read_experiment
from harness.experiment.toml_writer import format_experiment

PLUGIN_SOURCE = """
from pathlib import Path

def resolve(sentences):
    last = int(Path(__file__).with_name("model.txt").read_text())
    return [[(0, 0), (last, last)]]
"""


@pytest.mark.parametrize(
    ("spec_type", "keys"),
    [
        (ExperimentSpec, [*toml_reader.EXPERIMENT_KEYS, "source_path"]),
        (CorpusSpec, [*toml_reader.CORPUS_KEYS, "in_memory"]),
        (ScoringOptions, toml_reader.SCORING_KEYS),
        (ArmSpec, toml_reader.ARM_KEYS),
    ],
)
def test_every_field_has_a_key(spec_type, keys):
    assert {field.name for field in fields(spec_type)} == set(keys)


def test_specification_round_trips(tmp_path):
    arms = [
        ArmSpec("base", trees="flat", properties={"dcoref.sievePasses": ["MarkRole", "PronounMatch"]}),
        ArmSpec('a "quoted" näme', tagger="screen", rewrite="nn", placebo=True, seed=0, control_nouns=True),
        ArmSpec(
            "other", baseline="base", transforms=["corrupt-tags=0.5"], resolver="json:loads", mentions="gold"
        ),
        ArmSpec("stored", response=str(tmp_path / "response.conll")),
    ]
    corpus = CorpusSpec([str(tmp_path / "corpus")], split=["dev"], limit=3)
    spec = ExperimentSpec(
        arms, corpus, ScoringOptions(drop_singletons=False, margin=0.5), True, 2, recorded={"corpus": "0"}
    )
    path = tmp_path / "experiment.toml"
    path.write_text(format_experiment(spec), encoding="utf-8")
    assert read_experiment(path) == spec


def test_relative_paths_start_at_the_directory_of_the_file(tmp_path):
    path = tmp_path / "study.toml"
    text = """corpus.paths = ["data"]
        [[arms]]
        name = "a"
        tagger = "linear=model"
        rewrite = "edit.py:rewrite"
        properties.dcoref.maxdist = 3
        [[arms]]
        name = "b"
        resolver = "command=python system.py"
    """
    path.write_text(text.replace("\n", "\r\n"), encoding="utf-8-sig")
    spec = read_experiment(path)
    first, second = spec.arms
    assert spec.corpus.paths == (str(tmp_path / "data"),)
    assert (first.tagger, first.rewrite) == (
        f"linear={tmp_path / 'model'}",
        f"{tmp_path / 'edit.py'}:rewrite",
    )
    assert first.properties == {"dcoref.maxdist": 3}
    assert second.working_directory == str(tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('sed = 1\n[[arms]]\nname = "a"', "unknown key sed"),
        ('[corpus]\npath = "x"', "unknown key corpus.path"),
        ("[scoring]\nsed = 1", "unknown key scoring.sed"),
        ('[[arms]]\nname = "a"\n[[arms]]\nname = "b"\ntager = "x"', r"unknown key arms\[1\].tager"),
        ('[[arms]]\nname = "a"\nplacebo = "no"', r"arms\[0\].placebo must be true or false, got 'no'"),
        ('[[arms]]\ntrees = "flat"', r"arms\[0\].name is missing"),
        ('[[arms]]\nname = "a"\ntrees = "gold"', "trees must be one of given, parse, flat, got 'gold'"),
        ('[[arms]]\nname = "a"\ntagger = "screen"', "needs both a tagger and a rewrite"),
        ('[[arms]]\nname = "a"\n[[arms]]\nname = "b"\nbaseline = "c"', "must be one of a, got 'c'"),
        ('[[arms]]\nname = "a"\ncontrol_nouns = true', "needs substitute = true"),
        ("[scoring]\nseed = true", "scoring.seed must be an integer"),
        ("", "arms is empty"),
        ("\nname = unquoted", "at line 2"),
    ],
)
def test_invalid_file_is_refused_with_its_path_and_key(tmp_path, text, message):
    (tmp_path / "study.toml").write_text(text)
    with pytest.raises(UserError, match=f"study.toml: .*{message}"):
        read_experiment(tmp_path / "study.toml")


@pytest.mark.parametrize(
    ("spec", "key"),
    [
        (ExperimentSpec([ArmSpec("a", resolver=lambda _: [])]), r"arms\[0\].resolver"),
        (ExperimentSpec([ArmSpec("a")], CorpusSpec(in_memory=load_sample())), "corpus.paths"),
    ],
)
def test_in_memory_value_is_not_replayed(tmp_path, spec, key):
    (tmp_path / "experiment.toml").write_text(format_experiment(spec))
    with pytest.raises(UserError, match=f"{key} is <in memory"):
        read_experiment(tmp_path / "experiment.toml")


def test_replay_from_another_directory_gives_the_same_tables_and_reports_changes(
    run_compare, tmp_path, monkeypatch
):
    corpus, plugin, model = (tmp_path / name for name in ("corpus.conll", "mine.py", "model.txt"))
    corpus.write_bytes(SAMPLE_PATH.read_bytes())
    plugin.write_text(PLUGIN_SOURCE)
    model.write_text("2")
    options = [
        "--resolver=dcoref",
        "--resolver=mine.py:resolve",
        "--tagger=screen",
        "--seed=3",
        "--drop-singletons",
    ]
    original = run_compare("corpus.conll", "--limit=3", *options)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")

    def get_replay_notes():
        return " ".join(run_compare("--config", "../run/experiment.toml").notes)

    assert get_replay_notes() == " ".join(original.notes)
    for name in ("scores.csv", "changes.csv", "signature.json", "experiment.toml"):
        assert Path("run", name).read_bytes() == (tmp_path / "run" / name).read_bytes()
    model.write_text("3")
    assert "in the hash of: chains of resolver=resolve," in get_replay_notes()
    plugin.write_text(f"{PLUGIN_SOURCE}\n# Edited.\n")
    corpus.write_bytes(corpus.read_bytes().replace(b"city", b"town"))
    assert "in the hash of: corpus, resolver resolve," in get_replay_notes()
    with pytest.raises(UserError, match=r"experiment\.toml"):
        run_compare("--config", "../run/experiment.toml", out="../run")
