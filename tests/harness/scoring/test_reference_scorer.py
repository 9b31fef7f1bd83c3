"""The command against what scorer.pl 8.01 gives, and each malformed input on which we differ from it."""

import csv
import io
from collections import defaultdict

import pytest

from conll2011.errors import UserError
from conll2011.metrics import Counts
from harness.score import main, score_files

REFUSED = {"doc-name-twice", "token-count-differs", "unclosed", "unopened"}
READ_AS_INTENDED = {"comment-line", "doc-part-spelling", "id-not-numeric", "space-columns"}
SCORED_WITH_WARNING = {"repeat-11"}


@pytest.fixture
def oracle(data):
    return data / "scorer-oracle"


@pytest.fixture
def score_edge_case(oracle):
    return lambda name: score_files(oracle / f"edge/{name}.key", [oracle / f"edge/{name}.response"])


def read_expected_rows(path):
    by_pair = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            by_pair[row["key"], row["response"]].append(row)
    return by_pair


def run_csv(capsys, *arguments):
    main([*map(str, arguments), "--format", "csv"])
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))


def assert_same_counts(actual, expected):
    for field in Counts._fields:
        tolerance = 0 if expected[field].isdecimal() else 1e-9
        assert float(actual[field]) == pytest.approx(float(expected[field]), rel=tolerance, abs=0), expected


def test_every_total(oracle, capsys):
    pairs = read_expected_rows(oracle / "expected.tsv")
    for name in REFUSED | READ_AS_INTENDED | SCORED_WITH_WARNING:
        del pairs[f"edge/{name}.key", f"edge/{name}.response"]
    assert len(pairs) > 70
    for (key, response), rows in pairs.items():
        actual = {row["metric"]: row for row in run_csv(capsys, oracle / key, oracle / response)}
        for row in rows:
            assert_same_counts(actual[row["metric"]], row)
            # The reference truncates to two decimals.
            assert -1e-6 <= float(actual[row["metric"]]["f1"]) - float(row["f1_pct"]) <= 0.01 + 1e-6, row


def test_every_document(oracle, capsys):
    pairs = read_expected_rows(oracle / "expected-per-document.tsv")
    assert len(pairs) == 6
    for (key, response), rows in pairs.items():
        actual = {
            (f"({row['document']}); part 000", row["metric"]): row
            for row in run_csv(capsys, oracle / key, oracle / response, "--per-document")
        }
        for row in rows:
            assert_same_counts(actual[row["document"], row["metric"]], row)


def test_a_name_used_twice_is_refused(score_edge_case):
    with pytest.raises(UserError, match=r"doc-name-twice.key:7: .*'d' is used twice.*doc-name-twice.key:1"):
        score_edge_case("doc-name-twice")


def test_different_token_counts_are_refused(score_edge_case):
    with pytest.raises(UserError, match=r"response:1: document d has 2 tokens, and 3 in the key \(.*key:1\)"):
        score_edge_case("token-count-differs")


@pytest.mark.parametrize("name", ["unclosed", "unopened"])
def test_unbalanced_brackets_are_refused_with_their_line(score_edge_case, name):
    with pytest.raises(UserError, match=rf"{name}.response:\d+: .*never {name[2:]}"):
        score_edge_case(name)


@pytest.mark.parametrize("name", sorted(READ_AS_INTENDED))
def test_a_right_response_that_the_reference_misreads_scores_100(score_edge_case, oracle, name):
    expected = read_expected_rows(oracle / "expected.tsv")[f"edge/{name}.key", f"edge/{name}.response"]
    assert any(row["f1_pct"] != "100" for row in expected if row["metric"] == "bcub")
    assert {row.metric: row.f1 for row in score_edge_case(name).scoreboard.rows}["conll"] == 100


def test_more_than_ten_repeats_are_scored_like_ten(score_edge_case):
    ten, eleven = score_edge_case("repeat-10"), score_edge_case("repeat-11")
    assert [row.f1 for row in eleven.scoreboard.rows] == [row.f1 for row in ten.scoreboard.rows]
    assert "11 repeat(s)" in eleven.warnings[0]
    assert "would refuse" in eleven.warnings[0]
    assert "would refuse" not in ten.warnings[0]


@pytest.mark.parametrize(
    ("name", "problem", "location"),
    [
        ("doc-missing-in-response", "lacks 1 of the key's 2 documents", "doc-missing-in-response.key:6"),
        ("doc-missing-in-key", "1 document(s) that the key lacks", "doc-missing-in-key.response:6"),
        ("repeat-key-one-chain", "the key lists 1 span(s) more than once", "key:1), tokens 1-1"),
        ("repeat-twinless-one-chain", "repeats 1 span(s) that are not in the key", "response:1), tokens 3-3"),
        ("empty-key", "the key has no mentions", ""),
        ("empty-response", "has no mentions", "empty-response.response"),
    ],
)
def test_where_the_reference_is_silent_we_warn(score_edge_case, name, problem, location):
    (warning,) = score_edge_case(name).warnings
    assert problem in warning
    assert location in warning
