"""Run the studies and plugin examples of the manual, and check what it says about their results."""

import re
import shlex
import sys
from pathlib import Path

import pytest

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"


@pytest.fixture
def run_example(run_compare):
    """Return a function that writes a page's named files, and runs its command that contains `marker`."""

    def run_command(page, marker, *extra_arguments, corpus="gum/"):
        text = (DOCS_DIRECTORY / page).read_text(encoding="utf-8").replace("\\\n", "")
        for source, name in re.findall(r"^```\w+\n(# (\w+\.\w+)\n.*?)^```", text, re.DOTALL | re.MULTILINE):
            Path(name).write_text(source, encoding="utf-8")
        (line,) = [
            line
            for line in re.findall(r"^python -m harness.compare(.*)", text, re.MULTILINE)
            if marker in line
        ]
        interpreter = f"command={shlex.quote(sys.executable)}"
        arguments = [
            corpus if word == "gum/" else word.replace("command=python", interpreter)
            for word in shlex.split(line)
        ]
        return run_compare(*arguments, *extra_arguments)

    return run_command


def get_deltas(comparison):
    return dict(comparison.scores.query("metric == 'conll'").set_index("arm").delta_f1)


def test_predicted_layers_study_changes_one_layer_per_arm(run_example, data):
    comparison = run_example("worked-studies.md", "--pos corenlp", "--limit=1", corpus=data / "gum")
    assert [arm.name for arm in comparison.arms] == ["baseline", "pos=corenlp", "trees=parse"]
    tags, trees = (
        [[getattr(sentence, layer) for sentence in arm.documents[0].sentences] for arm in comparison.arms]
        for layer in ("tags", "parse")
    )
    assert tags[0] == tags[2] != tags[1]
    assert trees[0] == trees[1] != trees[2]


def test_sieve_ablation_study_shows_the_pronoun_sieve_to_matter_most(run_example):
    comparison = run_example("worked-studies.md", "sievePasses")
    _, exact_delta, pronoun_delta = get_deltas(comparison).values()
    assert pronoun_delta < -10
    assert abs(exact_delta) < abs(pronoun_delta) / 4
    assert comparison.scoreboard.p_adjusted[comparison.arms[2].name] < 0.05


def test_own_transform_study_recomputes_dependent_layers(run_example):
    baseline, arm = run_example("worked-studies.md", "lowercase.py").arms
    assert len(Path("lowercase.py").read_text().splitlines()) < 15
    assert arm.description == "As baseline, but all words are in lower case."
    assert all(word == word.lower() for document in arm.documents for word in document.words)
    old_tags, new_tags = ([s.tags for d in item.documents for s in d.sentences] for item in (baseline, arm))
    assert old_tags != new_tags


@pytest.mark.parametrize(
    ("marker", "name"), [("batch.py", "resolver=FirstAndLast"), ("system.py", "resolver=system")]
)
def test_resolver_example_is_an_arm(run_example, marker, name):
    arm = run_example("plugins.md", marker).get_arm(name)
    assert any(document.chains for document in arm.documents)


def test_experiment_file_example_sets_each_baseline(run_example):
    comparison = run_example("experiments.md", "study.toml")
    assert [comparison.get_baseline(arm).name for arm in comparison.arms] == ["baseline", "baseline", "near"]
