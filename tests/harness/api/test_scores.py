import doctest
import re
from pathlib import Path

import numpy as np
import pytest

import harness
from conll2011.corpus import read_corpus
from conll2011.errors import UserError
from conll2011.mentions import create_mention
from harness import Comparison, score_clusters
from harness.api import scores
from harness.score import score_files

KEY = [[(0, 1), (4, 4), (7, 7)]]
HALF = [[(0, 1), (4, 4)]]
TEXT = [["The", "poor", "wait", "."], ["They", "know", "that", "they", "must"]]


def get_muc_recalls(result):
    return [row.recall for row in result.scoreboard.rows if row.metric == "muc"]


def test_the_example_in_the_docstring():
    assert doctest.testmod(scores) == (0, 2)


def test_the_package_exports_its_calls():
    assert all(callable(getattr(harness, name)) and name in dir(harness) for name in harness.__all__)
    assert not hasattr(harness, "nothing")


@pytest.mark.parametrize(
    ("key", "response"),
    [
        pytest.param(KEY, HALF, id="one document"),
        pytest.param([KEY], [HALF], id="a list"),
        pytest.param([[], KEY], [[], HALF], id="an empty document first"),
        pytest.param({"a": KEY, 2: []}, {2: [], "a": HALF}, id="a dictionary"),
        pytest.param(np.array(KEY), np.array(HALF), id="arrays"),
        pytest.param({frozenset(KEY[0])}, [[], [[4, 4], [0, 1]]], id="sets and an empty cluster"),
    ],
)
@pytest.mark.filterwarnings("ignore:1 of the key's 2 documents have no mention")
def test_every_shape_gives_the_same_score(key, response):
    assert get_muc_recalls(score_clusters(key, response)) == [50]


def test_the_scores_are_those_of_the_command(data):
    paths = [data / "dcoref-oracle" / name for name in ("corpus", "expected/given-baseline.conll")]
    key, response = (
        {d.id: d.chains for d in read_corpus([path], chains_only=True).documents} for path in paths
    )
    with pytest.warns(UserWarning, match="the key lists"):
        rows = score_clusters(key, response).scoreboard.rows
    assert [row[1:] for row in rows] == [row[1:] for row in score_files(paths[0], paths[1:]).scoreboard.rows]
    assert round(rows[-1].f1, 3) == 51.434


def test_several_responses_are_tested_against_the_first():
    result = score_clusters([KEY] * 6, [HALF] * 6, [KEY] * 6, names=["old", "new"])
    assert result.scoreboard.tests["new"].p_value == 2 / 2**6
    assert "new: significantly better" in str(result)
    assert "words retagged" not in str(result)


@pytest.mark.parametrize(("sentences", "mention"), [(TEXT, "they"), (None, "_")])
def test_a_report_quotes_the_text_if_it_is_given(tmp_path, sentences, mention):
    result = score_clusters(KEY, HALF, KEY, sentences=sentences)
    assert result.changes[["change", "first", "mention"]].values.tolist() == [["repaired", 7, mention]]
    result.save(tmp_path)
    assert Comparison.load(tmp_path) == result


def test_a_missing_document_scores_as_empty_with_a_warning():
    with pytest.warns(UserWarning, match="lacks 1 of the key's 2 documents"):
        result = score_clusters({"a": KEY, "b": KEY}, {"a": KEY})
    assert get_muc_recalls(result) == [50]
    assert "lacks 1" in result.notes[0]


def test_dropping_singletons_changes_the_score_and_the_signature():
    key = [*KEY, [(9, 9)]]
    with pytest.warns(UserWarning, match="singletons"):
        kept = score_clusters(key, KEY, metrics="ceafe")
    dropped = score_clusters(key, KEY, metrics="ceafe", drop_singletons=True)
    assert [result.scoreboard.rows[0].recall for result in (kept, dropped)] == [50, 100]
    assert kept.signature["line"] != dropped.signature["line"]


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        ([KEY], {}, "at least one response"),
        ([{}, {}], {}, "no documents"),
        (["key.conll", KEY], {}, "must be a list or a dictionary, not str"),
        ([[KEY, KEY], [KEY]], {}, "response has 1 document"),
        ([KEY, [KEY]], {}, "response, document 0: expected clusters"),
        ([[KEY], KEY], {}, "response, document 0: expected clusters"),
        ([KEY, {"a": KEY, "b": KEY}], {}, "the key, document 0"),
        ([{1: KEY, "1": KEY}, {1: KEY}], {}, "spelt alike"),
        ([[KEY], {"a": KEY}], {}, "both be dictionaries"),
        ([{"a": KEY}, {"b": KEY}], {}, "'b', which the key lacks"),
        ([KEY, [[(3, 2)]]], {}, r"found \(3, 2\)"),
        ([KEY, [[(0, 1.5)]]], {}, "float"),
        ([KEY, [[(0, 10**12)]]], {}, "the limit is"),
        ([KEY, KEY], {"sentences": TEXT[:1]}, "has 4 tokens, and a mention at token 7"),
        ([KEY, KEY], {"sentences": TEXT[0]}, "each a list of words"),
        ([KEY, KEY, KEY], {"names": ["a", "a"]}, "2 different names"),
        ([KEY, KEY], {"metrics": ["b3"]}, "no metric 'b3'"),
        ([KEY, KEY], {"match": "fuzzy"}, "match must be one of exact, partial, head, got 'fuzzy'"),
        ([KEY, KEY], {"margin": 0}, "margin must be a positive number"),
        ([KEY, KEY], {"offsets": "open"}, "offsets must be one of inclusive, exclusive"),
        ([KEY, KEY], {"targets": [3]}, "targets, document 0: expected"),
    ],
)
def test_what_cannot_be_scored_is_refused(sides, options, message):
    with pytest.raises(UserError, match=message):
        score_clusters(*sides, **options)


def test_the_example_in_the_docs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs" / "report.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert "new moves CoNLL F1 by +75.000" in capsys.readouterr().out


def test_targets_add_link_scores_with_their_strata():
    result = score_clusters({"a": KEY}, {"a": HALF}, {"a": KEY}, targets={"a": {(7, 7): "people"}})
    recalls = {(row.arm, row.link_class): row.recall for row in result.link_scoreboard.rows}
    assert (recalls["response 1", "target"], recalls["response 2", "target:people"]) == (0, 100)
    assert result.scoreboard.get_ceiling("response 2") == pytest.approx(
        result.scoreboard.tests["response 2"].delta
    )


def test_annotated_heads_are_matched():
    key = [[create_mention([(0, 1)], head=1), create_mention([(4, 4)], head=4)]]
    response = [[create_mention([(1, 2)], head=1), create_mention([(4, 4)], head=4)]]
    results = [score_clusters(key, response, match=match) for match in ("exact", "head")]
    assert list(map(get_muc_recalls, results)) == [[0], [100]]
    assert "match:head" in results[1].signature["line"]
