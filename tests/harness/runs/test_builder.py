from dataclasses import replace

import pytest

from conll2011.errors import UserError
from conll2011.mentions import create_mention
from harness import Comparison
from harness.report.formats import FORMATS
from harness.runs.builder import build_comparison
from harness.runs.comparison import Retag
from harness.scoring.options import ScoringOptions
from j2n.tagger import Hit


def build_arguments(comparison):
    return {"key": comparison.key, "arms": comparison.arms, "options": ScoringOptions()}


def replace_first_document(documents, **changes):
    return (replace(documents[0], **changes), *documents[1:])


def test_every_difference_between_results_changes_the_signature(comparison, substitution):
    *other_arms, arm = comparison.arms
    first, *other_sentences = arm.documents[0].sentences

    def change_arm(**changes):
        return {"arms": (*other_arms, replace(arm, **changes))}

    def change_document(**changes):
        return change_arm(documents=replace_first_document(arm.documents, **changes))

    def change_sentence(**changes):
        return change_document(sentences=(replace(first, **changes), *other_sentences))

    variations = [
        {},
        change_document(chains=()),
        change_document(chains=((create_mention([(0, 1)], head=0), (9, 9)),)),
        change_document(chains=((create_mention([(0, 1)], head=1), (9, 9)),)),
        change_sentence(tags=("X",) * 5),
        change_sentence(animate=frozenset({0})),
        change_arm(name="renamed"),
        change_arm(baseline="mine+agree"),
        change_arm(gold_mentions=True),
        change_arm(retags=(Retag(0, Hit(0, 0)),)),
        {"key": replace_first_document(comparison.key, chains=())},
        {"key": replace_first_document(comparison.key, genre="law")},
        {"options": ScoringOptions(margin=0.2)},
        {"options": ScoringOptions(metrics=("lea",))},
        {"options": ScoringOptions(match="head")},
        {"options": ScoringOptions(seed=1)},
        {"options": ScoringOptions(drop_singletons=True)},
        {"skipped": {"huge": "timeout"}},
        {"facets": comparison.facets},
        {"substitutions": [substitution]},
        {"targets": [{(0, 1): ()}, {}, {}]},
        {"signature_line": {"resolver": "neural"}},
    ]
    lines = [build_comparison(**build_arguments(comparison) | v).signature["line"] for v in variations]
    assert len(set(lines)) == len(variations)


def test_the_signature_ignores_input_locations_and_round_trips(comparison, tmp_path):
    data = build_comparison(**build_arguments(comparison), input_paths=[tmp_path / "a"], notes=["A note."])
    Comparison.from_data(data).save(tmp_path / "run")
    loaded = Comparison.load(tmp_path / "run")
    assert loaded.signature == data.signature == build_comparison(**build_arguments(loaded)).signature


def test_the_signature_names_the_resolved_settings(comparison):
    key = tuple(replace(document, declares_heads=True) for document in comparison.key)
    plain = build_comparison(**build_arguments(comparison))
    corefud = build_comparison(**build_arguments(comparison) | {"key": key})
    assert "|match:exact|singletons:kept|scorer:8.01|" in plain.signature["line"]
    assert "|match:head|zeros:dependent|singletons:dropped|scorer:corefud|" in corefud.signature["line"]


def test_no_output_contains_an_absolute_path(comparison, tmp_path):
    directory = tmp_path / "Jane Doe"
    baseline, first, second = comparison.arms
    names = [f"linear={directory}/{parent}/model+nn" for parent in "ab"]
    arms = (
        baseline,
        replace(first, name=names[0], description=f"Tags from {directory}/a/model.", seed_group=names[0]),
        replace(second, name=names[1], baseline=names[0], settings={"tagger": f"{directory}/b/model"}),
    )
    data = build_comparison(
        **build_arguments(comparison) | {"arms": arms},
        notes=[f"skipped 1 file: {directory}/corpus/README"],
        skipped={"huge": f"the resolver failed at {directory}/mine.py:3"},
        input_paths=[directory / "corpus"],
        signature_line={"taggers": f"{directory}/mine.py:find@12ab"},
        signature_details={"taggers": dict.fromkeys(names, "12ab")},
    )
    result = Comparison.from_data(data)
    result.save(tmp_path / "run")
    texts = [path.read_text(encoding="utf-8") for path in (tmp_path / "run").glob("*.[chjs]*[vlng]")]
    assert len(texts) > 10
    assert not [text for text in [*texts, *map(result.render, FORMATS)] if "Doe" in text]
    assert result.notes == ("skipped 1 file: README",)
    assert result.scoreboard.baselines == {
        "linear=model+nn": "baseline",
        "linear=model+nn (2)": "linear=model+nn",
    }


def test_saving_never_replaces_an_input(comparison, tmp_path, monkeypatch):
    comparison.save(tmp_path / "run")
    monkeypatch.chdir(tmp_path)
    data = build_comparison(**build_arguments(comparison), input_paths=["run/key.conll"])
    monkeypatch.chdir(tmp_path / "run")
    with pytest.raises(UserError, match=r"key\.conll would be replaced"):
        Comparison.from_data(data).save(".")
    assert Comparison.load(".") == comparison


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "baseline"}, "distinct names"),
        ({"baseline": "missing"}, "must name another arm, got 'missing'"),
        ({"documents": ()}, "must have 3 items, as the key does, got 0"),
        ({"traces": (None,)}, "traces of arm"),
    ],
)
def test_inconsistent_arms_are_rejected(comparison, changes, message):
    with pytest.raises(ValueError, match=message):
        replace(comparison, arms=(comparison.baseline, replace(comparison.arms[1], **changes)))
