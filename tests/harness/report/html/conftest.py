"""Fixtures that open report.html in a real Chromium."""

import shutil
from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from conll2011.document import Document, Sentence
from harness import Comparison
from harness.report.html.page import render_page
from harness.runs.comparison import Arm, Retag
from j2n.tagger import Hit, Reading

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser_context():
    executable = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not executable:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        browser.close()


@pytest.fixture
def open_url(browser_context, tmp_path):
    """Return a function that opens a URL in a new tab. A script error or a request for another file fails."""
    errors = []

    def check_request(request):
        if not (request.is_navigation_request() and request.url.startswith(tmp_path.as_uri())):
            errors.append(request.url)

    def open_in_new_tab(url, width=1280):
        page = browser_context.new_page()
        page.set_viewport_size({"width": width, "height": 720})
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda message: errors.append(message.text))
        page.on("request", check_request)
        page.goto(url)
        expect(page.locator("#count")).not_to_be_empty()
        return page

    yield open_in_new_tab
    for page in browser_context.pages:
        page.close()
    assert errors == []


@pytest.fixture
def open_report(open_url, tmp_path):
    """Return a function that renders a comparison and opens its report."""
    numbers = count()

    def render_and_open(comparison, width=1280, **options):
        path = tmp_path / f"report-{next(numbers)}.html"
        path.write_text(render_page(comparison, **options), encoding="utf-8")
        return open_url(path.as_uri(), width)

    return render_and_open


@pytest.fixture
def compare_chains():
    """Return a factory of comparisons of the responses `old` and `new` on one document."""

    def make_comparison(sentences, key, old, new, retags=()):
        document = Document("d", tuple(Sentence(tuple(text.split())) for text in sentences), key)
        old_arm = Arm("old", (replace(document, chains=old),))
        return Comparison((document,), (old_arm, Arm("new", (replace(document, chains=new),), retags)))

    return make_comparison


@pytest.fixture
def mixed_comparison(compare_chains):
    """In one document, the link of `it` moves, that of `them` is repaired and that of `she` is broken."""
    sentences = ["unknown", "door", "it", "poor", "them", "Ann", "she"]
    unknown, door, it, poor, them, ann, she = ((token, token) for token in range(len(sentences)))
    retags = Retag(0, Hit(0, 0, Reading.ELIDED)), Retag(0, Hit(3, 0, Reading.PEOPLE))
    key, old, new = ((poor, them), (ann, she)), ((door, it), (ann, she)), ((unknown, it), (poor, them))
    return compare_chains(sentences, key, old, new, retags)
