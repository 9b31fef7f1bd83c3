"""Error totals, gains and breakdowns of whole comparisons."""

import csv
import json
from collections import Counter
from io import StringIO

import pytest

from harness import score_clusters
from harness.analysis.errors.documents import find_errors
from harness.report.tables.errors import build_error_table, format_error_csv
from harness.score import main

SENTENCES = [["Ann", "saw", "the", "old", "cat", "."], ["She", "fed", "it", "and", "her", "dog", "."]]
ANN, OLD_CAT, CAT, SHE, IT, HER = (0, 0), (2, 4), (4, 4), (6, 6), (8, 8), (10, 10)
KEY = [[ANN, SHE, HER], [OLD_CAT, IT]]

BERKELEY_COUNTS = {
    "span_error": 133,
    "conflated_entities": 894,
    "extra_mention": 431,
    "extra_entity": 482,
    "divided_entity": 1120,
    "missing_mention": 444,
    "missing_entity": 386,
}


def test_counts_are_within_5_percent_of_the_berkeley_analyser(data, tmp_path, capsys):
    oracle = data / "dcoref-oracle"
    main([str(oracle / "corpus"), str(oracle / "expected" / "given-baseline.conll"), "--out", str(tmp_path)])
    with (tmp_path / "errors.csv").open(encoding="utf-8") as file:
        counts = Counter(row["class"] for row in csv.DictReader(file))
    assert counts == pytest.approx(BERKELEY_COUNTS, rel=0.05)
    assert f"{counts['divided_entity']:,}" in capsys.readouterr().err


def test_the_gain_is_the_f1_of_the_corrected_response_minus_its_own():
    response, corrected = [[ANN, SHE], [CAT, IT]], [[ANN, SHE, HER], [CAT, IT]]
    result = score_clusters(KEY, response, corrected, names=["old", "new"], sentences=SENTENCES)
    f1 = result.scores.query("metric == 'conll'").set_index("arm").f1
    rows = result.error_classes.set_index(["arm", "class"])
    assert rows.f1_gain["old", "missing_mention"] == pytest.approx(f1["new"] - f1["old"])
    assert rows.f1_gain["new", "span_error"] == pytest.approx(100 - f1["new"])
    assert rows.delta_errors["new"][lambda deltas: deltas != 0].to_dict() == {"missing_mention": -1}
    assert rows.f1_gain["old"].is_monotonic_decreasing


@pytest.mark.filterwarnings("ignore:the key has no annotated heads")
@pytest.mark.parametrize(("match", "expected"), [("exact", ["span_error"]), ("head", []), ("partial", [])])
def test_a_mention_that_the_scores_match_is_no_span_error(match, expected):
    result = score_clusters(KEY, [[ANN, SHE, HER], [CAT, IT]], sentences=SENTENCES, match=match)
    assert result.errors["class"].tolist() == expected


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("drop_singletons", "expected"), [(False, ["extra_entity"]), (True, [])])
def test_a_singleton_is_an_error_only_if_it_is_scored(drop_singletons, expected):
    result = score_clusters(KEY, [*KEY, [(10, 11)]], sentences=SENTENCES, drop_singletons=drop_singletons)
    assert result.errors["class"].tolist() == expected


def test_clusters_without_text_have_errors_without_types():
    result = score_clusters(KEY, [[ANN, SHE], [CAT, IT]])
    assert sorted(result.errors["class"]) == ["missing_mention", "span_error"]
    assert set(result.error_breakdowns.facet) == {"distance"}


def test_each_facet_partitions_the_errors(comparison):
    expected = comparison.errors.groupby(["arm", "class"]).size().to_dict()
    assert expected
    assert set(comparison.error_breakdowns.facet) == {"mention_type", "distance", "genre"}
    for _, rows in comparison.error_breakdowns.query("errors > 0").groupby("facet"):
        assert rows.groupby(["arm", "class"]).errors.sum().to_dict() == expected


def test_arms_with_equal_chains_share_one_analysis(comparison):
    baseline, agree, _ = find_errors(comparison).values()
    assert [old is new for old, new in zip(baseline, agree, strict=True)] == [False, True, True]


def test_the_summary_and_json_have_the_classes(comparison):
    assert "Errors of baseline." in comparison.render()
    assert "Change in errors." in comparison.render()
    records = json.loads(comparison.render("json"))["error_classes"]
    assert [record["errors"] for record in records] == comparison.error_classes.errors.tolist()


def test_the_csv_file_equals_the_table(comparison, make_text_comparison):
    for result in (comparison, make_text_comparison('=a,"b"\n')):
        expected = StringIO()
        build_error_table(result).write_csv(expected)
        assert expected.getvalue().count("\n") > 1
        assert format_error_csv(result) == expected.getvalue()
