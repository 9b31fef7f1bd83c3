"""Error classes and resolver decisions in report.html, in Chromium."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from conll2011.document import Document, Sentence
from conll2011.trees import read_tree

GIFTED_TREES = (
    "(TOP (S (NP (DT The) (JJ gifted)) (VP (VBP learn) (ADVP (RB quickly))) (. .)))",
    "(TOP (S (NP (PRP They)) (VP (VBP read) (ADVP (RB early))) (. .)))",
)


def parse_sentence(tree):
    parse, words = read_tree(tree)
    return Sentence(words, tuple(re.findall(r"\((\S+) [^()]+\)", tree)), parse, entities=())


def test_a_single_system_has_ranked_error_classes_that_lead_to_passages(open_report, open_url, comparison):
    page = open_report(replace(comparison, arms=comparison.arms[:1]))
    gains = page.locator("[data-table=errors] [data-label='F1 gain']").all_text_contents()
    assert len(gains) == 7
    assert list(map(float, gains)) == sorted(map(float, gains), reverse=True)
    page.locator("[data-table=errors] tr", has_text="conflated entities").get_by_role("link").click()
    expect(page.locator("#count")).to_contain_text("1 of ")
    expect(page.locator(".quote .outcome")).to_have_text(["conflated entities"])
    page.locator(".quote").click()
    expect(page.locator(".item.selected")).to_be_visible()

    page = open_url(page.url)
    expect(page.locator(".item.selected")).to_be_in_viewport()
    expect(page.locator(".item .outcome")).to_have_text(["conflated entities"])
    expect(page.locator(".column-name")).to_have_text(["Gold", "baseline"])


def test_each_count_of_an_error_breakdown_equals_its_list(open_report, mixed_comparison, comparison):
    for compared in (comparison, mixed_comparison):
        page = open_report(compared)
        links = page.locator("[data-table=error_breakdowns] a").filter(has_not_text=re.compile("^0$")).all()
        assert links
        for link in links:
            link.click()
            expect(page.locator("#count")).to_have_text(re.compile(rf"^{link.text_content()} (of|error)"))


def test_every_arm_has_its_own_ranking(open_report, comparison):
    page = open_report(comparison)
    page.locator("[data-table=error_rankings] tr", has_text="mine+nns").first.get_by_role("link").click()
    expect(page.locator(".card-header")).to_contain_text(["mine+nns"])
    expect(page.locator(".card .name")).to_have_text(["cats"])


def test_a_perfect_response_has_no_errors(open_report, comparison):
    page = open_report(replace(comparison, arms=(replace(comparison.baseline, documents=comparison.key),)))
    expect(page.locator("#count")).to_have_text("No response has an error.")


def test_the_page_explains_why_only_agree_links_the_gifted(open_report, compare):
    document = Document("gifted", tuple(map(parse_sentence, GIFTED_TREES)), (((0, 1), (5, 5)),))
    comparison = compare([document], taggers=["screen"], rewrites=["nn", "agree"])
    page = open_report(comparison)
    expected_reasons = [
        "“They” is animate, but “The gifted” is inanimate (dcoref lists “gifted” as inanimate)",
        "number agreement test fails: “They” is plural, but “The gifted” is singular",
        "PronounMatch linked “They” to “The gifted”",
    ]
    links = page.locator("[data-table=summary] [data-label='Target links'] a").all()
    for link, arm, reason in zip(links, comparison.arms, expected_reasons, strict=True):
        link.click()
        page.locator(".card", has_text=arm.name).locator(".quote").first.click()
        expect(page.locator(".item.selected")).to_contain_text(reason)

    page.get_by_role("link", name="1 repaired").click()
    page.locator(".quote", has_text="repaired").click()
    expect(page.locator(".item")).to_contain_text("animacy went from inanimate to animate")
    expect(page.locator(".item")).to_contain_text("Now: PronounMatch linked")
    expect(page.locator("[data-table=sieves] tr", has_text="agree")).to_contain_text("PronounMatch 1 1 100.0")

    page = open_report(replace(comparison, key=(replace(document, name="d"),)), corpus_text=False)
    page.locator(".quote").click()
    expect(page.locator(".item")).to_contain_text("PronounMatch linked token 5 to tokens 0–1")
    expect(page.locator("main")).not_to_contain_text("gifted")
