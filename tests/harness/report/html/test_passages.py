"""Cards and passages of report.html, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from conll2011.mentions import EmptyNode, create_mention
from harness.runs.comparison import Retag
from j2n.tagger import Hit


def get_top(locator):
    return locator.bounding_box()["y"]


def test_two_clicks_lead_from_a_delta_to_its_sentence(open_report, comparison):
    page = open_report(comparison)
    page.locator("[data-table=summary]").get_by_role("link", name="+25.000", exact=True).click()
    expect(page.locator(".card .name")).to_have_text(["housing"])
    expect(page.locator(".quote")).to_be_in_viewport()
    expect(page.locator(".quote-text")).to_have_text("The poor pay rents . ⋯ They worry .")
    page.locator(".quote").click()
    cause = page.locator(".sentence").first
    expect(cause).to_be_in_viewport()
    expect(cause.locator(".retagged")).to_contain_text("“poor” JJ → NNS, animate · people · wealth")
    expect(cause.locator(".text")).to_have_text(
        ["The poor1 pay rents .", "The poor pay rents1 .", "The poor1 pay rents ."]
    )
    expect(page.locator(".item.selected")).to_be_in_viewport()
    expect(page.locator(".item.selected .statement")).to_contain_text(
        "✓ repaired“They” was wrongly linked to “rents” (sentence 0), "
        "and is now correctly linked to “The poor” (sentence 0)."
    )


def test_trees_are_expanded_only_where_brackets_changed(open_report, comparison):
    page = open_report(comparison)
    reparsed, retagged = (page.locator(".card", has_text=name).first for name in ("mine+agree", "mine+nns"))
    reparsed.locator(".card-header").click()
    expect(reparsed.locator(".tree").first).to_be_visible()
    expect(reparsed.locator(".tree").first.locator("mark")).to_have_text(["JJ"])
    expect(reparsed.locator(".tree").last.locator("mark")).to_have_text(["NP", "NNS"])
    retagged.locator(".card-header").click()
    expect(retagged.locator(".trees summary")).to_have_text("The tree (its brackets are the same)")
    expect(retagged.locator(".tree").first).to_be_hidden()


def test_unchanged_text_is_folded_until_requested(open_report, comparison):
    page = open_report(replace(comparison, arms=comparison.arms[:2]))
    page.locator(".card-header").click()
    expect(page.locator(".sentence .number")).to_have_text(["0", "2"])
    page.get_by_role("button", name="1 sentence").click()
    expect(page.locator(".sentence").nth(1)).to_contain_text("Winter comes early")
    page.locator(".card-header").click()
    expect(page.locator(".passage")).to_be_hidden()


def test_corpus_text_stays_text(open_report, make_text_comparison):
    text = "</script><!--<script>console.log(1)</script><img src=x>\"'&amp;"
    page = open_report(make_text_comparison(text))
    page.locator("[data-facet] a").last.click()
    expect(page.locator("#label-filter")).to_contain_text(text)
    page.locator(".quote").click()
    expect(page.locator(".text").nth(1)).to_have_text(" ".join([text] * 3))
    expect(page.locator("h1")).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)


def test_nested_and_crossing_mentions_keep_every_word(open_report, compare_chains):
    chains = (((0, 2), (5, 5)), ((1, 1), (2, 4)))
    page = open_report(compare_chains(["a b c d", "e f"], chains, (), chains))
    page.locator(".card-header").click()
    gold = page.locator(".text[data-column=Gold]")
    expect(gold.locator("[data-chain='1']")).to_have_text(["a b2 c21", "f1"])
    expect(gold.locator("[data-chain='2']")).to_have_text(["b2", "c2", "d2", "e2"])
    gold.locator("[data-chain='1']").last.click()
    expect(page.locator(".mention[aria-pressed=true]")).to_have_count(4)


def test_discontinuous_and_zero_mentions_cover_only_their_own_words(open_report, compare_chains):
    node = EmptyNode(3, 0, 1)
    chains = (
        (
            create_mention([(0, 0), (2, 2)], head=0),
            create_mention([], head=node, empty_nodes=[node], anchor=3),
        ),
    )
    page = open_report(compare_chains(["a b c d"], chains, (), chains))
    page.locator(".quote").click()
    expect(page.locator(".text").last.locator(".mention")).to_have_text(["a1", "c1", "∅1"])
    expect(page.locator(".item")).to_contain_text(
        "“∅” was in no chain, and is now correctly linked to “a … c”"
    )


def test_chains_that_did_not_change_show_on_request(open_report, compare_chains):
    same, changed = ((0, 0), (1, 1)), ((2, 2), (3, 3))
    page = open_report(compare_chains(["a b c d"], (same, changed), (same,), (same, changed)))
    page.locator(".card-header").click()
    expect(page.locator(".text")).to_have_text(["a b c1 d1", "a b c d", "a b c1 d1"])
    page.get_by_label("all chains").check()
    expect(page.locator(".text")).to_have_text(["a2 b2 c1 d1", "a2 b2 c d", "a2 b2 c1 d1"])


@pytest.mark.parametrize(
    ("retagged", "quoted", "is_outside"), [("adf", "d", 0), ("af", "a", 0), ("bf", "f", 1)]
)
def test_a_card_quotes_the_most_probable_cause(open_report, compare_chains, retagged, quoted, is_outside):
    words, old = "abcdef", ((0, 0), (3, 3))
    retags = tuple(Retag(0, Hit(words.index(word), 0)) for word in retagged)
    page = open_report(compare_chains(words, ((*old, (4, 4)),), (old,), ((*old, (4, 4)),), retags))
    expect(page.locator(".quote .retag")).to_have_text([quoted])
    page.locator(".quote").click()
    expect(page.locator(".item")).to_be_visible()
    expect(page.locator(".detail", has_text="outside the changed chains")).to_have_count(is_outside)


def test_a_long_document_is_drawn_in_batches(open_report, compare_chains):
    chains = (tuple((token, token) for token in range(100)),)
    page = open_report(compare_chains(["it"] * 100, chains, (), chains))
    page.locator(".card-header").click()
    expect(page.locator(".sentence")).to_have_count(60)
    page.get_by_role("button", name="40 sentences · 40 more changes").click()
    expect(page.locator(".item")).to_have_count(99)


def test_text_without_sentence_breaks_is_folded_too(open_report, compare_chains):
    chains = (((3, 3), (177, 177)),)
    page = open_report(compare_chains(["It rained . " * 60], chains, (), chains))
    page.locator(".quote").click()
    expect(page.locator(".sentence .number")).to_have_text(["0.1", "0.59"])
    expect(page.locator(".sentence.selected .text").last).to_have_text("It1 rained .")


@pytest.mark.parametrize("mask", ["[WORD]", "__"])
def test_masked_words_are_shown_as_token_indices(open_report, compare_chains, mask):
    chains = (((0, 1), (3, 3)),)
    page = open_report(compare_chains([f"{mask} " * 4], chains, (), chains))
    page.get_by_role("link", name="token 3").click()
    expect(page.locator(".item")).to_contain_text(
        "token 3 was in no chain, and is now correctly linked to tokens 0–1"
    )
    expect(page.locator(".text").first).to_have_text("0 11 2 31")


def test_a_change_in_repeated_mentions_alone_is_listed(open_report, compare_chains):
    chain = ((0, 0), (1, 1))
    page = open_report(compare_chains(["a b"], (chain,), (chain,), ((*chain, (1, 1)),)))
    page.locator(".quote").click()
    expect(page.locator(".item")).to_contain_text("“b” was listed 1 time(s), and is now listed 2")


def test_unfolding_keeps_the_scroll_position_and_moves_the_focus(open_report, compare_chains):
    chains = (tuple((token, token) for token in range(40)),)
    page = open_report(compare_chains(["it"] * 57, chains, (), chains))
    page.locator(".card-header").click()
    fold, previous_row = page.get_by_role("button", name="17 sentences"), page.locator(".sentence").nth(39)
    fold.focus()
    expected_top = get_top(previous_row)
    page.keyboard.press("Enter")
    expect(page.locator(".sentence").nth(40)).to_be_focused()
    expect(page.locator(".sentence").nth(40)).to_be_in_viewport()
    assert get_top(previous_row) == pytest.approx(expected_top, abs=1)


def test_all_chains_keeps_the_position_the_open_trees_and_the_selected_chain(
    open_report, comparison, compare_chains
):
    page = open_report(replace(comparison, arms=comparison.arms[::2]))
    page.locator(".quote").first.click()
    page.locator(".trees summary").click()
    page.locator(".passage .mention").first.click()
    page.get_by_label("all chains").check()
    expect(page.locator(".tree").first).to_be_visible()
    expect(page.locator(".mention[aria-pressed=true]")).to_have_count(6)

    # The unchanged chain makes every row taller when it is shown.
    changed = tuple((token, token) for token in range(0, 1200, 30))
    same = tuple((token, token) for token in range(1200) if token % 30)
    page = open_report(compare_chains(["word " * 30] * 40, (same, changed), (same,), (same, changed)))
    page.locator(".card-header").click()
    row = page.locator(".sentence").nth(25)
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().top)")
    expected_top, height = get_top(row), row.bounding_box()["height"]
    page.get_by_label("all chains").dispatch_event("click")
    assert row.bounding_box()["height"] > height
    assert get_top(row) == pytest.approx(expected_top, abs=1)
