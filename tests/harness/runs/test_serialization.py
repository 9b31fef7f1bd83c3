import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from conll2011.document import Dependency, Entity
from conll2011.errors import InputError
from conll2011.mentions import EmptyNode, create_mention
from corenlp.trace import Link, MentionFeatures, ResolverTrace
from harness import Comparison
from harness.runs.comparison import Arm
from harness.runs.serialization import RUN_FILE_NAME
from harness.scoring.options import ScoringOptions

VERSION_1 = Path(__file__).with_name("run-version-1.json.gz")
"""Written by the first release. Never regenerate it: it represents the runs that users have saved."""


def test_a_version_1_run_opens(comparison):
    run = Comparison.load(VERSION_1)
    assert run == comparison
    assert [document.genre for document in run.key] == ["news", "fiction", "weather"]
    assert list(run.changes.change) == ["repaired", "repaired", "broken"]


def test_every_layer_round_trips(comparison, tmp_path):
    rain = comparison.key[2]
    rich = replace(
        rain.sentences[0],
        words=("Ráin", "雨", "."),
        entities=(Entity(0, 0, "MISC"),),
        speakers=("Ann",) * 3,
        lemmas=("rain", "fall", "."),
        dependencies=(Dependency(1, "nsubj"), Dependency(-1, "root"), Dependency(1, "punct")),
        chunks=("B-NP", "B-VP", "O"),
        propositions=(("-", "-", "-"), ("fall", "01", "-"), ("-", "-", "-")),
    )
    key = replace(rain, sentences=(rich, replace(rain.sentences[1], entities=())), part=3)
    arms = (Arm("bare", (replace(rain, part=3, chains=()),)), Arm("rich", (key,)))
    run = Comparison((key,), arms, options=ScoringOptions(("lea", "conll"), drop_singletons=True))
    run.save(tmp_path)
    assert Comparison.load(tmp_path) == run


def edit_record(**changes):
    return gzip.compress(json.dumps(json.loads(gzip.decompress(VERSION_1.read_bytes())) | changes).encode())


def edit_arm(**changes):
    return edit_record(arms=[{"name": "a", "retags": [], "documents": [{}, {}, {}]} | changes])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(None, "no saved run here", id="missing"),
        pytest.param(b"", "damaged", id="empty"),
        pytest.param(b"arm,metric\n", "not a saved run", id="csv"),
        pytest.param(VERSION_1.read_bytes()[:-30], "damaged", id="truncated"),
        pytest.param(gzip.compress(b"[1]"), "not a saved run", id="other JSON"),
        pytest.param(edit_record(version=3), "format version 3, and this release reads 1 to 2", id="later"),
        pytest.param(edit_record(arms=[]), "damaged", id="no arms"),
        pytest.param(edit_arm(documents=[{}]), "damaged", id="too few documents"),
        pytest.param(
            edit_arm(documents=[{"chains": [[[0, 99]]]}, {}, {}]), "outside", id="out-of-range mention"
        ),
        pytest.param(edit_arm(retags=[[0, 0, 99, None, None, 1]]), "outside", id="out-of-range retag"),
    ],
)
def test_an_unreadable_run_is_an_error_that_names_the_file(tmp_path, content, message):
    if content is not None:
        (tmp_path / RUN_FILE_NAME).write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        Comparison.load(tmp_path)
    assert error.value.path == tmp_path / RUN_FILE_NAME


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ({"tags": ["NN"]}, "tags must have 5 items"),
        ({"words": "abcde"}, "words must be of type list"),
        ({"words": [1, 2, 3, 4, 5]}, "words must be a list of strings"),
        ({"colour": []}, "unknown field 'colour'"),
    ],
)
def test_an_invalid_layer_is_named(tmp_path, layers, message):
    (tmp_path / RUN_FILE_NAME).write_bytes(edit_arm(documents=[{"sentences": [[0, layers]]}, {}, {}]))
    with pytest.raises(InputError, match=message):
        Comparison.load(tmp_path)


def test_the_fields_of_version_2_round_trip(comparison, substitution, tmp_path):
    features = MentionFeatures((0, 1), 1, "nominal", "plural", "unknown", "animate", "unknown")
    trace = ResolverTrace((features,), (Link((9, 9), (0, 1), "PronounMatch"),))
    baseline, agree, nns = comparison.arms
    arms = (
        replace(baseline, traces=(trace, None, ResolverTrace())),
        replace(agree, traces=(trace, ResolverTrace((features,)), None), gold_mentions=True, seed_group="g"),
        replace(nns, baseline=agree.name, description="Retags.", settings={"sieves": ["a"]}),
    )
    run = replace(
        comparison,
        arms=arms,
        options=ScoringOptions(match="partial", margin=0.5),
        substitutions=(substitution,),
        targets=({(0, 1): ("people",)}, {}, {}),
        experiment_toml="seed = 7\n",
    )
    run.save(tmp_path)
    assert Comparison.load(tmp_path) == run


def test_annotated_mentions_round_trip(comparison, tmp_path):
    node = EmptyNode(2, 0, 1)
    zero = create_mention([], head=node, empty_nodes=[node], head_dependencies=[("3", "nsubj")], anchor=2)
    chain = (create_mention([(0, 0), (3, 3)], head=3), zero)
    key, other_head = (
        replace(
            comparison.key[0], chains=((*chain, create_mention([(5, 6)], head=head)),), declares_heads=True
        )
        for head in (5, 6)
    )
    run = Comparison((key,), (Arm("same", (key,)), Arm("other head", (other_head,))))
    run.save(tmp_path)
    loaded = Comparison.load(tmp_path)
    assert repr([loaded.key, *(arm.documents for arm in loaded.arms)]) == repr(
        [(key,), (key,), (other_head,)]
    )
    assert list(loaded.scores.query("metric == 'muc'").f1) == [100, 50]
