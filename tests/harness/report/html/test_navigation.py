"""Filters, addresses, history and keyboard focus of report.html, in Chromium."""

from playwright.sync_api import expect


def assert_cards(page, *names):
    expect(page.locator(".card .name")).to_have_text(list(names))


def select_filter(page, name, **option):
    page.locator(f"select[name={name}]").select_option(**option)


def test_filters_select_cards(open_report, comparison):
    page = open_report(comparison)
    assert_cards(page, "housing", "housing", "cats")
    expect(page.locator("#count")).to_have_text("3 changes, in 2 documents and 2 arms")
    for outcome in ("broken", "lowered"):
        select_filter(page, "outcome", value=outcome)
        assert_cards(page, "cats")
    select_filter(page, "arm", label="mine+agree")
    assert_cards(page)
    select_filter(page, "outcome", value="repaired")
    assert_cards(page, "housing")
    page.reload()
    assert_cards(page, "housing")

    page.locator("[data-facet=class] tr", has_text="size").get_by_role("link").click()
    assert_cards(page, "cats")
    page.get_by_role("link", name="class: size").click()
    assert_cards(page, "housing", "cats")
    page.locator("[data-facet=genre] tr", has_text="fiction").get_by_role("link").click()
    assert_cards(page, "cats")


def test_an_outcome_filters_changes_quotes_and_counts(open_report, mixed_comparison):
    page = open_report(mixed_comparison)
    expect(page.locator(".tally")).to_contain_text("✓ repaired: 1✗ broken: 1↔ moved: 1")
    select_filter(page, "outcome", value="repaired")
    expect(page.locator("#count")).to_have_text("1 of 3 changes, in 1 document and 1 response")
    expect(page.locator(".tally > :not(.effect)")).to_have_text(["✓ repaired: 1"])
    expect(page.locator(".quote-text")).to_have_text(["poor ⋯ them"])
    page.locator(".quote").click()
    expect(page.locator(".item .outcome")).to_have_text(["✓ repaired"])
    expect(page.locator(".sentence .number")).to_have_text(["3", "4"])


def test_a_breakdown_label_filters_changes_quotes_and_counts(open_report, mixed_comparison):
    page = open_report(mixed_comparison)
    page.locator("[data-facet=reading] tr", has_text="elided").get_by_role("link").click()
    expect(page.locator(".tally > :not(.effect)")).to_have_text(["↔ moved: 1"])
    expect(page.locator(".quote-text")).to_have_text(["unknown ⋯ it"])
    page.locator(".card-header").click()
    expect(page.locator(".item .outcome")).to_have_text(["↔ moved"])


def test_search_covers_changed_mentions_antecedents_and_document_ids(
    open_report, mixed_comparison, comparison
):
    page = open_report(mixed_comparison)
    for query, outcome in [("them", "✓ repaired"), ("DOOR ", "↔ moved"), ("she", "✗ broken")]:
        page.get_by_label("Find").fill(query)
        expect(page.locator(".quote .outcome")).to_have_text([outcome])
    page = open_report(comparison)
    page.get_by_label("Find").fill("hous")
    assert_cards(page, "housing", "housing")


def test_a_document_can_be_selected(open_report, comparison):
    page = open_report(comparison)
    expect(page.locator("select[name=document] option")).to_have_text(["All", "housing", "cats"])
    select_filter(page, "document", label="cats")
    assert_cards(page, "cats")


def test_an_empty_list_says_so(open_report, comparison, make_comparison):
    page = open_report(comparison)
    page.get_by_role("link", name="0 broken").click()
    expect(page.locator("#count")).to_have_text("No change matches these filters.")
    expect(page.locator("#count")).to_be_in_viewport()
    expect(open_report(make_comparison(identity=(0, 0))).locator("#count")).to_have_text("No chain changed.")


def test_the_address_of_an_item_or_a_card_opens_it_in_a_new_tab(open_report, open_url, mixed_comparison):
    page = open_report(mixed_comparison)
    page.locator(".card-header").click()
    expect(open_url(page.url).locator(".item")).to_have_count(3)
    for outcome in ("moved", "broken"):
        page.locator(".item", has_text=outcome).get_by_role("link").click()
        expect(page.locator(".item.selected")).to_contain_text(outcome)
        item = open_url(page.url).locator(".item.selected")
        expect(item).to_contain_text(outcome)
        expect(item).to_be_in_viewport()
        expect(item).to_be_focused()


def test_an_invalid_address_gives_a_message(open_report, open_url, comparison):
    page = open_url(open_report(comparison).url + "#view=x&arm=9&outcome=y&card=7-7&item=z")
    expect(page.locator("#count")).to_have_text("No change matches these filters.")
    expect(page.locator("select[name=arm]")).to_have_value("9")


def test_back_restores_the_previous_filter(open_report, comparison):
    page = open_report(comparison)
    select_filter(page, "arm", label="mine+nns")
    select_filter(page, "outcome", value="repaired")
    page.get_by_label("Find").press_sequentially("poor")
    page.locator("svg a text").first.click()
    expect(page.get_by_label("Find")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("Find")).to_have_value("poor")
    page.go_back()
    expect(page.get_by_label("Find")).to_have_value("")
    assert_cards(page, "housing")
    page.go_back()
    assert_cards(page, "housing", "cats")
    expect(page.locator("select[name=outcome]")).to_have_value("")
    page.go_back()
    assert_cards(page, "housing", "housing", "cats")
    page.go_forward()
    assert_cards(page, "housing", "cats")


def test_the_keyboard_leads_from_a_delta_to_a_mention(open_report, comparison):
    page = open_report(comparison)
    page.locator("[data-table=summary] [data-label='Δ CoNLL'] a").first.press("Enter")
    expect(page.locator("#count")).to_be_focused()
    for selector in (".card-header", ".quote"):
        page.keyboard.press("Tab")
        expect(page.locator(selector)).to_be_focused()
        expect(page.locator(selector)).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator(".item")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".passage .mention").last).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".mention[aria-pressed=true]")).to_have_count(6)
    page.locator(".reference").first.press("Enter")
    expect(page.locator(".sentence").first).to_be_focused()


def test_a_long_list_is_drawn_in_batches(open_report, open_url, make_comparison):
    page = open_report(make_comparison(document_count=140, new=(70, 0)))
    expect(page.locator(".card")).to_have_count(50)
    page.get_by_role("button", name="Show 20 more").click()
    expect(page.locator(".card")).to_have_count(70)
    expect(page.locator(".card-header").nth(50)).to_be_focused()
    expect(page.locator("#more")).to_be_hidden()

    page.locator(".quote").last.click()
    page = open_url(page.url)
    expect(page.locator(".card:has(.item.selected) .name")).to_have_text("d69")
    page.get_by_role("button", name="Show 19 more").click()
    expect(page.locator(".card")).to_have_count(70)
