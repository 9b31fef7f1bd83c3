"""The scores, arms and tables of report.html, in Chromium."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import Comparison
from harness.report.html.page import render_page

VERSION_1_RUN = Path(__file__).parents[2] / "runs" / "version-1"

FIND_CLIPPED_ELEMENTS = """() => [...document.querySelectorAll("td, th, .verdict, .effect, svg text")]
    .filter((node) => node.getBoundingClientRect().right > innerWidth || node.getBoundingClientRect().x < 0)
    .map((node) => node.textContent)"""


def read_clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_first_screen_has_the_verdict_the_table_the_arms_and_the_plot(open_report, comparison):
    page = open_report(comparison)
    expect(page.locator("h1")).to_contain_text("have too few changed documents to test")
    for selector in ("h1", ".notes", "[data-table=summary]", "#arms", ".wide-plot"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    expect(page.locator("#breakdowns h2")).to_contain_text("exploratory")
    expect(page.locator("[data-facet=genre] caption")).to_have_text("No chain changed under weather.")
    expect(page.locator("#signature dl")).to_contain_text("corenlp › version4.5.10")


def test_the_first_screen_explains_its_terms_and_counts(open_report, comparison):
    page = open_report(comparison)
    expect(page.locator("#arms dfn")).to_have_text(["arm", "repaired", "broken", "moved"])
    arm = page.locator("#arms li").nth(1)
    expect(arm.locator(".description")).to_contain_text(
        "the rewrite agree tags them NNS and marks people as animate"
    )
    arm = page.locator("#verdicts li").first
    expect(arm.locator(".counts")).to_have_text(
        "Retags 1 word in 1 document. Chains changed in 1 of 3 documents. "
        "Links: 1 repaired, 0 broken, 0 moved."
    )
    expect(arm.locator(".verdict").first).to_contain_text(
        "too few changed documents to test; the effect is within"
    )
    expect(arm.locator(".verdict").first).to_contain_text("Ceiling")
    expect(page.locator("#scores")).not_to_contain_text("1.0000")


def test_arms_show_their_own_baseline_gold_mentions_and_seed_spread(open_report, comparison):
    baseline, agree, nns = comparison.arms
    agree = replace(agree, gold_mentions=True, description="Gold mentions are given.", seed_group="random")
    page = open_report(replace(comparison, arms=(baseline, agree, replace(nns, baseline=agree.name))))
    expect(page.locator("#arms .description").nth(1)).to_have_text(
        "mine+agree gold mentions Gold mentions are given. Tested against baseline."
    )
    expect(page.locator("#arms .description").nth(2)).to_contain_text("Tested against mine+agree.")
    expect(page.locator("[data-table=seeds] tbody tr").first).to_contain_text("+25.000")
    page.locator("[data-table=summary] tr", has_text="mine+nns").get_by_role("link").first.click()
    expect(page.locator(".card .name")).to_have_text(["cats"])
    page.locator(".card-header").click()
    expect(page.locator(".column-name")).to_have_text(["Gold", "mine+agree", "mine+nns"])


def test_a_link_score_leads_to_the_substituted_sentence_and_its_original(
    open_report, comparison, substitution
):
    page = open_report(replace(comparison, substitutions=(substitution,)))
    page.locator("[data-table=summary] [data-label='Target links'] a").first.click()
    expect(page.locator(".quote-text")).to_have_text("The poor pay rents .")
    expect(page.locator(".quote .excerpt")).to_have_text("Original: The tenants pay rents .")
    page.locator(".quote").click()
    expect(page.locator(".item")).to_contain_text("✗ has a missed link“The poor” should be linked to “They”")
    expect(page.locator(".item .excerpt")).to_have_text("Original: The tenants pay rents .")

    page.locator("[data-table=links] [data-label='target:people'] a").nth(1).click()
    expect(page.locator("#label-filter")).to_contain_text("target: people")
    expect(page.locator(".quote .outcome")).to_have_text(["✓ has a correct link"])


def test_an_edit_count_leads_to_what_the_transform_changed(open_report, comparison):
    baseline = comparison.baseline
    housing, *others = baseline.documents
    first, *rest = housing.sentences
    edited = replace(housing, sentences=(replace(first, words=("The", "farmers", *first.words[2:])), *rest))
    page = open_report(
        replace(comparison, arms=(baseline, replace(baseline, name="noun", documents=(edited, *others))))
    )
    page.locator("[data-table=edits]").get_by_role("link", name="words").click()
    page.locator(".quote").click()
    expect(page.locator(".item .excerpt")).to_have_text(["Before: poor", "After: farmers"])
    expect(page.locator(".text")).to_contain_text(["The poor", "The poor", "The farmers"])


def test_copy_buttons_give_the_text_of_each_format(open_report, comparison):
    page = open_report(comparison)
    for name, start in [("LaTeX", "\\begin{table*}"), ("Markdown", "| Arm "), ("CSV", "arm,metric,")]:
        page.get_by_role("button", name=f"Copy Scores as {name}").click()
        expect(page.locator("#scores [role=status]").first).to_have_text(f"Copied Scores as {name}")
        text = read_clipboard(page)
        assert text.startswith(start)
        assert "mine+nns" in text
        assert text in comparison.render(name.lower())
    page.get_by_role("button", name="Copy signature").click()
    expect(page.locator("#signature [role=status]")).to_have_text("Copied signature")
    assert read_clipboard(page) == "corpus:0123|seed:7"


def test_copying_without_a_clipboard_selects_the_text(open_report, comparison):
    page = open_report(comparison)
    page.evaluate("delete Navigator.prototype.clipboard")  # As on a page served over plain HTTP.
    page.get_by_role("button", name="Copy signature").click()
    expect(page.locator("textarea")).to_have_value("corpus:0123|seed:7")
    expect(page.locator("textarea")).to_be_focused()


def test_a_selected_table_has_one_line_for_each_row_and_only_data(open_report, comparison):
    text = open_report(comparison).locator("[data-table=summary]").inner_text()
    header, baseline, *others = (line.split("\t") for line in text.strip("\n").split("\n"))
    assert [len(row) for row in (baseline, *others)] == [len(header)] * 3
    assert baseline[header.index("Δ CoNLL")] == ""


@pytest.mark.parametrize("width", [360, 390])
def test_a_narrow_window_shows_whole_numbers_and_a_legible_plot(open_report, comparison, width):
    page = open_report(comparison, width=width)
    page.locator("#scores summary").click()
    page.locator(".quote").first.click()
    expect(page.locator(".item")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(FIND_CLIPPED_ELEMENTS) == []
    expect(page.locator("[data-table=summary]").get_by_role("link", name="+25.000")).to_be_visible()
    assert min(text.bounding_box()["height"] for text in page.locator("svg:visible text").all()) >= 12


def test_a_run_of_format_version_1_is_rendered(open_report):
    page = open_report(Comparison.load(VERSION_1_RUN))
    expect(page.locator("#arms")).to_contain_text("The tagger placebo selects words")
    page.locator(".quote").first.click()
    expect(page.locator(".item.selected")).to_be_visible()


def test_the_same_comparison_gives_the_same_page(comparison):
    assert render_page(comparison) == render_page(replace(comparison))
