"""Tapping through trick-taking hands, and the best-card pages, on a phone."""

import re

from playwright.sync_api import expect

from tests.web.test_browser import FLAWS, press, verdict


def choose(tab, name):
    with tab.expect_response(lambda response: "x-live" in response.request.headers):
        tab.get_by_role("radio", name=name).check()


def play(tab, *moves):
    for move in moves:
        before = tab.url
        tab.locator(f'[name=move][value="{move}"]:enabled').first.click()
        expect(tab).not_to_have_url(before)


def test_a_whole_hand_of_oh_hell(open_tab):
    tab = open_tab()
    tab.goto("/tricks/bid?cards=2&players=3")
    choose(tab, "2nd")
    press(tab, "ace of hearts", "three of clubs", "two of hearts")
    verdict(tab).to_contain_text("what seat 1 bids")
    play(tab, "1")
    verdict(tab).to_contain_text("Bid 1")
    play(tab, "1")
    expect(tab.locator(".key")).to_have_text(["1", "2"])  # the dealer may not bid 0
    play(tab, "1", "KC")
    verdict(tab).to_contain_text("Play 3♣")
    assert tab.evaluate(FLAWS) == []
    play(tab, "3C", "4D", "5S", "AH")
    expect(tab.get_by_role("button", name="two of clubs")).to_be_disabled()  # seat 3 showed out
    press(tab, "Undo")
    verdict(tab).to_contain_text("Play A♥")
    play(tab, "AH", "6S")
    tab.reload()
    verdict(tab).to_contain_text("You took 1 trick and score 11")
    press(tab, "Next hand")
    verdict(tab).to_contain_text("2 to go")
    expect(tab.get_by_role("radio", name="1st")).to_be_checked()


def test_a_euchre_dealer_picks_up_and_throws(open_tab):
    tab = open_tab()
    tab.goto("/tricks/bid")
    choose(tab, "Euchre")
    expect(tab.locator("[name=tap]")).to_have_count(24)
    tab.goto("/tricks/bid?game=euchre&seat=4&turned=QH&hand=right+left+AH+KH+9C")
    play(tab, "pass", "pass", "pass")
    verdict(tab).to_contain_text("Pick it up and go alone")
    play(tab, "order alone")
    verdict(tab).to_contain_text("Throw 9♣")
    play(tab, "9C")
    verdict(tab).to_contain_text("seat 1 plays")


def test_wizards_may_be_tapped_twice_and_a_turned_one_asks_for_trumps(open_tab):
    tab = open_tab()
    tab.goto("/tricks/bid?game=wizard&cards=2")
    press(tab, "wizard", "wizard", "wizard")
    verdict(tab).to_contain_text("the suit that seat 4 names")
    play(tab, "clubs")
    verdict(tab).to_contain_text("Bid 2: you make it 100%")


def test_a_refused_tap_changes_nothing(client):
    hand = "/tricks/card?game=spades&seat=3&hand=AQ94.K3.872.JT92&bids=3,3,3,3"
    refused = client.get(f"{hand}&move=2S")
    assert "No deal fits 2S" in refused.text
    assert 'value="2S" placeholder' not in refused.text


def test_the_calculator_has_the_decks_keys_and_marks_every_card(open_tab):
    tab = open_tab()
    tab.goto("/best-card?game=euchre&trump=hearts&hand-size=2&card=left")
    expect(tab.locator("[name=tap]")).to_have_count(24)
    press(tab, "ace of spades", "nine of clubs")
    expect(tab.locator(".felt .mark")).to_have_count(3)


def test_the_cheat_sheet_prints_as_one_page_and_keeps_its_headings_in_view(open_tab):
    tab = open_tab(color_scheme="dark")
    tab.goto("/best-card/table?trump=spades")
    tab.locator(".scroll").evaluate("sheet => { sheet.scrollIntoView(); sheet.scrollTo(999, 999) }")
    for heading in (
        tab.locator("th").first,
        tab.locator("th").last,
        tab.locator("tr:last-child td").first,
    ):
        expect(heading).to_be_in_viewport()
    assert len(re.findall(rb"/Type /Page\b", tab.pdf())) == 1
    tab.emulate_media(media="print")
    expect(tab.locator(".felt")).to_have_css("background-color", "rgb(255, 255, 255)")
