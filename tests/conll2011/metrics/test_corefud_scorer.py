"""Compare with the recorded output of the CorefUD scorer."""

import csv
from functools import cache
from itertools import groupby

import pytest

from conll2011.corpus import read_corpus
from conll2011.metrics import align_mentions, count_alignment, get_metric_variant, score, sum_counts


@cache
def read_documents(path):
    return read_corpus([path], chains_only=True).documents


def count_pair(directory, key, response, **options):
    pairs = zip(read_documents(directory / key), read_documents(directory / response), strict=True)
    counts = [count_alignment(align_mentions(*pair, **options)) for pair in pairs]
    return {metric: sum_counts(row[metric] for row in counts) for metric in counts[0]}


def read_rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize(
    ("table", "zero_match", "row_count"),
    [("expected.tsv", "dependent", 4968), ("expected-linear-zeros.tsv", "linear", 1188)],
)
def test_every_recorded_score_is_matched(data, table, zero_match, row_count):
    directory = data / "corefud-oracle"
    expected = read_rows(directory / table)
    actual = []
    for (key, response, match, singletons), rows in groupby(expected, lambda row: list(row.values())[:4]):
        counts = count_pair(
            directory, key, response, match=match, zero_match=zero_match, drop_singletons=singletons == "drop"
        )
        for row in rows:
            metric = get_metric_variant(row["metric"], corefud_rules=True)
            measures = [measure for measure in ("recall", "precision", "f1") if row[measure]]
            actual.append(row | {m: f"{100 * score(metric, counts, m):.2f}" for m in measures})
    assert len(expected) == row_count
    assert [pair for pair in zip(actual, expected, strict=True) if pair[0] != pair[1]] == []


def test_zeros_without_dependencies_are_aligned_by_position(data):
    """The CorefUD scorer divides by zero on these responses unless it aligns by position."""
    directory = data / "corefud-oracle"
    dependent, linear = (
        {(row["key"], row["response"]) for row in read_rows(directory / table)}
        for table in ("expected.tsv", "expected-linear-zeros.tsv")
    )
    assert len(linear - dependent) == 9
    for pair in linear - dependent:
        expected = count_pair(directory, *pair, match="head", zero_match="linear")
        assert count_pair(directory, *pair, match="head", zero_match="dependent") == expected
