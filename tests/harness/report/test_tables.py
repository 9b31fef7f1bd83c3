import csv
import re
from dataclasses import replace

import pandas as pd
import pytest

from harness import Comparison
from harness.analysis.breakdowns import compute_breakdowns
from harness.runs.comparison import Arm
from harness.scoring.options import ScoringOptions


def test_scores(comparison):
    scores = comparison.scores
    assert ",".join(scores.columns) == (
        "arm,metric,precision,recall,f1,delta_f1,ci_low,ci_high,p_value,p_adjusted,documents_changed"
    )
    muc = scores[scores.metric == "muc"]
    assert list(muc.f1) == pytest.approx([200 / 3, 100, 200 / 3])
    assert list(muc.delta_f1) == pytest.approx([0, 100 / 3, 0])


def test_the_documents_add_up_to_the_scores(comparison):
    sums = comparison.documents.groupby(["arm", "metric"]).sum()
    scores = comparison.scores.set_index(["arm", "metric"]).loc[sums.index]
    assert list(100 * sums.recall_num / sums.recall_den) == pytest.approx(list(scores.recall))
    assert list(sums.chains_changed.xs("muc", level="metric")) == [0, 1, 2]


def test_retags(comparison):
    assert comparison.retags.to_dict("records")[0] == {
        "arm": "mine+agree",
        "document": "housing",
        "sentence": 0,
        "token": 1,
        "word": "poor",
        "old_tag": "JJ",
        "new_tag": "NNS",
        "animate": True,
        "reading": "people",
        "number": "plural",
        "confidence": 0.75,
        "chains_changed": True,
        "left": "The",
        "right": "pay rents .",
        "class": "wealth",
    }
    assert list(comparison.retags["class"]) == ["wealth", "wealth", "size"]


def test_changes(comparison):
    columns = ["arm", "change", "mention", "old_antecedent", "new_antecedent", "gold_antecedent", "retagged"]
    assert comparison.changes[columns].values.tolist() == [
        ["mine+agree", "repaired", "They", "rents", "The poor", "The poor", "poor"],
        ["mine+nns", "repaired", "They", "rents", "The poor", "The poor", "poor"],
        ["mine+nns", "broken", "It", "the tallest", "Two cats", "the tallest", "tallest"],
    ]
    assert comparison.changes.loc[0, ["sentence", "first", "new_first", "new_last"]].tolist() == [2, 9, 0, 1]


def test_a_breakdown_scores_only_the_documents_of_its_label(comparison):
    rows = comparison.breakdowns.set_index(["facet", "label", "arm"])
    assert list(dict.fromkeys(comparison.breakdowns.facet)) == ["genre", "reading", "class"]
    alone = Comparison(comparison.key[1:2], tuple(Arm(a.name, a.documents[1:2]) for a in comparison.arms))
    for facet, label in [("genre", "fiction"), ("reading", "elided"), ("class", "size")]:
        row = rows.loc[facet, label, "mine+nns"]
        assert row.delta_f1 == pytest.approx(alone.scoreboard.tests["mine+nns"].delta)
        assert (row.documents, row.words_retagged, row.links_repaired, row.links_broken) == (1, 1, 0, 1)
    assert ("reading", "elided", "mine+agree") not in rows.index


def test_a_breakdown_has_an_interval_only_where_it_is_reliable(make_comparison):
    comparison = make_comparison(many=(15, 5), few=(14, 5))
    many, few = compute_breakdowns(comparison)
    test = comparison.scoreboard.tests["many"]
    assert (many.ci_low, many.ci_high) == pytest.approx((test.ci_low, test.ci_high))
    assert few.ci_low is None


def test_reordered_chains_and_dropped_singletons_are_no_change(comparison):
    housing = comparison.key[0]
    old = replace(housing, chains=(((0, 1), (9, 9)), ((3, 3),)))
    arms = (
        Arm("old", (old,)),
        Arm("reordered", (replace(housing, chains=(((3, 3),), ((9, 9), (0, 1)))),)),
        Arm("bare", (housing,)),
    )
    assert Comparison((housing,), arms).changed == {"old": (), "reordered": (), "bare": (0,)}
    assert Comparison((housing,), arms, options=ScoringOptions(drop_singletons=True)).changed["bare"] == ()


@pytest.mark.parametrize(
    "name", ["scores", "documents", "retags", "changes", "breakdowns", "links", "verdicts", "edits"]
)
def test_each_csv_file_equals_its_dataframe(comparison, tmp_path, name):
    comparison.save(tmp_path)
    frame, read = getattr(comparison, name).replace("", None), pd.read_csv(tmp_path / f"{name}.csv")
    assert len(read) > 0
    read = read.astype(dict.fromkeys(frame.select_dtypes("Int64"), "Int64"))
    filled = frame.columns[frame.notna().any()]
    assert list(read.columns) == list(frame.columns)
    pd.testing.assert_frame_equal(read[filled], frame[filled], check_dtype=False, atol=1e-6)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-", "@SUM(A1)"])
def test_no_text_in_a_csv_file_is_a_formula(make_text_comparison, tmp_path, text):
    comparison = make_text_comparison(text)
    comparison.save(tmp_path)
    for path in tmp_path.glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        # Only the first arm has errors, and a negative delta is a number, not text.
        assert (f"'{text}" if path.name == "errors.csv" else f"'{text}2") in cells
        assert not [cell for cell in cells if cell.startswith(text) and not re.fullmatch(r"-[\d.]+", cell)]
    assert comparison.retags.word[0] == text


def test_negative_numbers_stay_numbers(make_comparison):
    row = list(csv.DictReader(make_comparison(worse=(0, 20)).render("csv").splitlines()))[-1]
    assert row["delta_f1"] == "-66.666667"
