import csv
import json
from dataclasses import replace
from statistics import mean, stdev

import pytest

from harness.report.sections import registry
from harness.report.sections.section import Section
from harness.scoring.options import ScoringOptions
from harness.scoring.verdicts import format_bound

TEXT_FORMATS = ["table", "markdown", "latex"]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_registered_section_appears_in_its_formats(comparison, monkeypatch, format):
    def build_section(result):
        return Section("Sizes", ["unit", "count"], [["texts", str(1000 + len(result.key))]])

    monkeypatch.setitem(registry.SECTIONS, "sizes", (build_section, [format]))
    assert [name for name in TEXT_FORMATS if "1003" in comparison.render(name)] == [format]


@pytest.fixture
def factor_comparison(comparison):
    baseline, agree, nns = comparison.arms
    gold = replace(agree, name="gold", gold_mentions=True, description="Uses the spans of the key.")
    return replace(comparison, arms=(baseline, gold, replace(nns, baseline="gold")))


def test_baselines_and_gold_mentions_are_marked_in_every_format(factor_comparison):
    render = factor_comparison.render
    table_rows = [line.split()[:3] for line in render("table").splitlines()]
    assert ["gold", "baseline", "gold"] in table_rows
    assert ["mine+nns", "gold", "predicted"] in table_rows
    assert "| gold §   | baseline |" in render("markdown")
    assert r"gold \textsuperscript{\S} & baseline &" in render("latex")
    assert "mine+nns & gold &" in render("latex")
    assert all("Uses the spans of the key." in render(format) for format in TEXT_FORMATS)
    csv_rows = csv.DictReader(render("csv").splitlines())
    assert {row["arm"]: (row["baseline"], row["gold_mentions"]) for row in csv_rows} == {
        "baseline": ("", "False"),
        "gold": ("baseline", "True"),
        "mine+nns": ("gold", "False"),
    }
    arms = json.loads(render("json"))["arms"]
    assert [(arm["baseline"], arm["gold_mentions"]) for arm in arms[1:]] == [
        ("baseline", True),
        ("gold", False),
    ]


def test_a_seed_group_reports_its_spread(make_comparison, tmp_path):
    result = make_comparison(a=(1, 0), b=(3, 0), c=(0, 2), other=(9, 0))
    arms = [replace(arm, seed_group="placebo") if len(arm.name) == 1 else arm for arm in result.arms]
    result = replace(result, arms=tuple(arms))
    deltas = [result.scoreboard.tests[name].delta for name in "abc"]
    (spread,) = json.loads(result.render("json"))["seeds"]
    expected = ["placebo", "conll", 3, mean(deltas), stdev(deltas), min(deltas), max(deltas)]
    assert list(spread.values()) == pytest.approx(expected)
    assert all(f"{stdev(deltas):.3f}" in result.render(format) for format in TEXT_FORMATS)
    result.save(tmp_path)
    assert f"{stdev(deltas):.6f}" in (tmp_path / "seeds.csv").read_text()


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_each_format_states_the_bound_the_ceiling_and_the_required_text(comparison, format):
    scoreboard, text = comparison.scoreboard, comparison.render(format)
    assert format_bound(scoreboard.bounds["mine+agree"].magnitude).removeprefix("±") in text
    assert scoreboard.get_ceiling("mine+agree") == pytest.approx(25)
    assert "ceiling" in text
    assert f"{min(size.tokens for size in scoreboard.estimate_required_text('mine+agree')):,}" in text


def test_the_paper_table_shows_target_links_beside_conll_f1(comparison):
    header, _, baseline, agree, *_ = (
        line.split("|")[1:-1] for line in comparison.render("markdown").split("\n")
    )
    column = [cell.strip() for cell in header].index("Target links")
    assert [row[column].strip() for row in (baseline, agree)] == ["66.667", "100.000"]
    assert agree[column + 1].strip() == "+33.333"


def test_equivalence_is_a_finding_of_the_headline_and_of_the_verdict_table(make_comparison):
    result = replace(make_comparison(a=(0, 0), b=(20, 0)), options=ScoringOptions(margin=20))
    assert "a (0.000) is equivalent to the baseline at the margin of 20" in result.render("markdown")
    assert list(result.verdicts.finding) == ["equivalent", "better"]
    assert result.verdicts.p_equivalence[0] < 0.05 < result.verdicts.p_equivalence[1]
