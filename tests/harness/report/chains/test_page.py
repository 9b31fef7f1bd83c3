"""The page of `harness.resolve`, in a real Chromium."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from harness.experiment.resolving.sources import parse_text
from harness.report.chains.markup import match_chain_numbers
from harness.report.chains.page import render_page
from harness.report.chains.text import render_text


def make_corpus(text, chains, baseline=None, retagged_tokens=(), name="story", tokenized=False):
    source = parse_text(text, name, tokenized=tokenized, is_split=False)
    resolved = ResolvedDocument(source, replace(source.document, chains=chains), retagged_tokens, baseline)
    return ResolvedCorpus((resolved,), "dcoref", None if baseline is None else "bert+agree", (name,))


@pytest.fixture(scope="module")
def browser():
    executable = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not executable:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=executable, args=flags)


@pytest.fixture
def open_page(browser, tmp_path):
    """Return a function that renders a corpus and opens it. A script error or a second request fails."""
    page, path, errors, requests = browser.new_page(), tmp_path / "chains.html", [], []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def render_and_open(corpus):
        path.write_text(render_page(corpus), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield render_and_open
    page.close()
    assert (errors, requests) == ([], [path.as_uri()])


def test_columns_show_the_chains_without_and_with_the_rewrite(open_page):
    gifted, ann = ((0, 1), (3, 3)), ((6, 6), (8, 8))
    page = open_page(
        make_corpus("The gifted say they learn. Ann says she agrees.", (gifted, ann), (ann,), (1,))
    )
    cells = page.locator("tbody td")
    expect(cells).to_have_text(
        ["The gifted say they learn.", "The gifted2 say they2 learn.", *["Ann1 says she1 agrees."] * 2]
    )
    left, right = (cells.nth(index).bounding_box() for index in range(2))
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]
    expect(page.locator("td .retag")).to_have_text(["gifted"])

    selected = page.locator("[aria-pressed=true]")
    page.locator(".mention", has_text="Ann").first.click()
    expect(selected).to_have_text(["Ann1", "she1"] * 2)
    page.locator(".mention", has_text="they").press("Enter")
    expect(selected).to_have_text(["The gifted2", "they2"])
    page.get_by_label("only the sentences whose chains differ (1)").check()
    expect(page.locator("tbody tr:visible th")).to_have_text(["1 ≠"])


def test_markup_in_the_text_stays_text(open_page):
    word = "</td><b>&amp;{{7*7}}</b>"
    page = open_page(make_corpus(f"{word} {word}", (((0, 0), (1, 1)),), name=word, tokenized=True))
    expect(page.locator("td")).to_have_text([f"{word}1 {word}1"])
    expect(page.locator("h2, footer p")).to_have_text([word, word])
    expect(page.locator("b")).to_have_count(0)


def test_empty_document_has_a_message(open_page):
    expect(open_page(make_corpus("", ())).locator("section p")).to_have_text("This document has no words.")


def test_crossing_and_multi_sentence_mentions_are_split():
    corpus = make_corpus("a b c\nd \x1b", (((0, 1),), ((1, 3),)), tokenized=True)
    assert render_text(corpus)[0].splitlines()[1:3] == ["[a [b]#2]#1 [c]#2", "[d]#2 \\x1b"]


def test_split_chain_keeps_its_number_for_the_larger_part():
    a, b, c, d, e = ((token, token) for token in range(5))
    assert match_chain_numbers(((a, b), (c, d, e)), ((a, b, c, d, e),)) == [2, 1]
