"""Every tap counts once: doubled, hurried, or sent over a connection that drops."""

import random

import pytest
from playwright.sync_api import expect

from cardodds.cards import RANKS_ALONE
from cardodds.web.engine import EXAMPLE_RECORD
from tests.acey_deucey import oracle
from tests.web.fingers import WAYS, Finger, settled
from tests.web.test_acey_deucey import TABLE

FIGURES = """() => Object.fromEntries([...document.querySelectorAll(".felt dt")].map(
  (name) => [name.textContent, Number(name.nextSibling.textContent)]
))"""


def key(value):
    return f'button[name=tap][value="{value}"]'


def test_a_double_tap_picks_once_and_spares_what_slides_under_it(open_tab):
    finger = Finger(tab := open_tab(), double=True)
    tab.goto("/cribbage/discard?opponent=random&cards=5C+5D+9C")
    for card in ("9D", "KS", "6S"):  # the deck goes, and "Their crib" takes the last key's place
        finger.tap(key(card))
    expect(tab.locator("#cards")).to_have_value("5C 5D 9C 9D KS 6S")
    expect(tab.get_by_label("My crib")).to_be_checked()


def test_steps_and_pairs_count_however_quick(open_tab):
    finger = Finger(tab := open_tab())
    tab.goto("/best-card?card=K&players=2")
    tab.evaluate("() => { window.pace = 50 }")
    finger.ahead(*['[aria-label="Players: more"]'] * 4)
    expect(tab.locator("#players")).to_have_value("6")
    assert "players=6" in tab.url
    tab.goto("/cribbage/tally")
    tab.evaluate("() => { window.pace = 50 }")
    finger.ahead(*map(key, "888"))
    expect(tab.locator("#cards")).to_have_value("8 8 8")


def test_a_card_straight_after_a_pass_counts_and_an_impatient_bet_does_not(open_tab):
    finger = Finger(tab := open_tab())
    tab.goto(f"{TABLE}?bankroll=20&pot=4&events=5+9")
    finger.ahead(key("pass"), key("2"), key("K"))
    finger.ahead(key("bet:pot"), key("bet:pot"), key("7"))
    expect(tab.locator(".events")).to_have_text("So far: 5 9 pass 2 K bet 4 7")
    expect(tab.locator("#trouble")).to_be_hidden()


def test_taps_that_ran_ahead_of_a_choice_are_refused_aloud(open_tab):
    finger = Finger(tab := open_tab())
    tab.goto(f"{TABLE}?bankroll=20&pot=4&events=2")
    finger.ahead(*map(key, "K78"))
    expect(tab.locator("#trouble")).to_contain_text("“seven” on weren't counted")
    expect(tab.locator(".events")).to_have_text("So far: 2 K")


def test_a_drill_is_graded_once_and_its_grade_is_seen(open_tab):
    finger = Finger(tab := open_tab(), double=True, drops=True)
    tab.goto("/practice?kind=count")
    finger.tap(".primary")
    for _ in range(2):
        tab.get_by_label("Points").fill("8")
        finger.tap(".primary")
        expect(tab.locator(".grade")).to_be_visible()
        finger.tap(".primary")
        expect(tab.locator(".error:visible, .grade")).to_have_count(0)


def test_the_page_catches_up_when_the_connection_is_back(open_tab):
    finger = Finger(tab := open_tab())
    tab.goto("/cribbage/tally?cards=4")
    tab.context.set_offline(True)
    for card in "65":
        finger.touch(key(card))
    expect(tab.locator("#trouble")).to_contain_text("Your taps are kept")
    tab.context.set_offline(False)
    settled(tab)
    expect(tab.locator("#cards")).to_have_value("4 6 5")
    expect(tab.locator("#trouble")).to_be_hidden()


def test_a_post_that_is_sent_again_is_done_once(client, coach):
    for name in ("one", "one", "two"):
        client.post("/play", data={"opponent": "fast"}, headers={"Idempotency-Key": name})
    assert coach.games().total == 2


def test_a_file_that_changed_is_named_and_one_can_be_cleared(open_tab, tmp_path):
    finger, file = Finger(tab := open_tab()), tmp_path / "game.txt"
    tab.goto("/review")
    file.write_text(EXAMPLE_RECORD)
    tab.locator("#file").set_input_files(file)
    finger.tap("[data-clears]")
    expect(tab.locator("#file")).to_have_value("")
    tab.locator("#file").set_input_files(file)
    file.unlink()
    finger.tap(".primary")
    expect(tab.locator("#trouble")).to_contain_text("game.txt has changed")


def test_a_score_is_not_refused_while_it_is_being_typed(open_tab):
    tab = open_tab()
    tab.clock.install()
    tab.goto("/cribbage/board")
    tab.clock.pause_at("2100-01-01")
    for character in "97-102":
        tab.locator("#score").press_sequentially(character)
        tab.clock.run_for(500)
        expect(tab.locator("html[data-busy], [aria-invalid]")).to_have_count(0)
    expect(tab.locator(".verdict")).to_contain_text("97*-102")


@pytest.mark.parametrize("way", WAYS)
def test_an_evening_is_tapped_as_a_naive_referee_follows_it(open_tab, way):
    tab, generator = open_tab(), random.Random(way)
    finger = Finger(tab, **WAYS[way])
    tab.goto(f"{TABLE}?players=2&bankroll=100&pot=60&ace-rank=high")
    deck, pot, bankroll = oracle.Deck(1, generator), 60, 100
    deck.shuffle()
    steps, expected, left = [], [], 52

    def tap(value, *amount, pairs=False):
        steps.append((key(value), pairs, *amount))
        expected.append({"Pot": pot, "Bankroll": bankroll, "Cards": left})

    def turn_up(card):
        nonlocal left
        left -= 1
        tap(RANKS_ALONE[(card - 1) % 13], pairs=True)
        return card

    for turn in range(6):
        low, high = sorted((turn_up(deck.draw()), turn_up(deck.draw())))
        if high - low > 1 and generator.random() < 0.3:
            tap("pass")
        elif high - low > 1:
            tap("bet", bet := generator.randint(1, 3))
            third = deck.draw()
            gain = bet * (-2 if third in (low, high) else 1 if low < third < high else -1)
            pot, bankroll = pot - gain, bankroll + gain * (turn % 2 == 0)
            turn_up(third)
    for shown, figures in zip(finger.run(steps, FIGURES), expected, strict=True):
        assert figures.items() <= shown.items()


def test_the_star_and_the_dealer_follow_each_other(open_tab):
    tab = open_tab()
    tab.goto("/cribbage/board")
    tab.locator("#score").fill("97-102*")
    expect(tab.locator(".verdict")).to_contain_text("97-102*")
    tab.get_by_label("My deal").check()
    expect(tab.locator(".verdict")).to_contain_text("97*-102")
