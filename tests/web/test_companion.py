"""Whole games tapped through the pages, against a naive referee after every tap."""

import random

import pytest
from playwright.sync_api import expect

from tests.coach import referee
from tests.web.fingers import WAYS, Finger
from tests.web.test_browser import FLAWS

SHOWN = """() => ({
  scores: [...document.querySelectorAll(".scores b")].map((score) => Number(score.textContent)),
  prompt: document.querySelector(".verdict strong").textContent,
  trouble: [...document.querySelectorAll(".error, #trouble")].map((e) => e.textContent).join(""),
  undo: document.querySelector("#moves").getBoundingClientRect().bottom + scrollY,
})"""


def start(tab, game, dealer, target=31):
    names = {f"name-{player}": f"P{player}" for player in (1, 2, 3)}
    terms = {"game": game, "dealer": dealer, "target": target, "advice": "true"}
    tab.goto(tab.request.post("/companion", form=terms | names).url)
    tab.wait_for_selector("#moves", timeout=0)  # the server may still be loading the engine


def control(word):
    if isinstance(word, int):
        return f'[value^="show "][value$=" {word}"]'
    return f'.keys [value="{word}"], #moves [value="{word}"]'


@pytest.mark.parametrize(
    ("game", "way"),
    [
        ("six-card", "slow"),
        ("five-card", "double"),
        ("three-player", "dropped"),
        ("four-player", "plain"),
        ("lowball", "double"),
    ],
)
def test_a_game_with_real_cards(open_tab, game, way):
    tab, rng = open_tab("short"), random.Random(game)
    finger, suits = Finger(tab, **WAYS[way]), game == "lowball"
    start(tab, game, dealer := rng.randrange(2))
    if suits:
        finger.tap('[value="keys suits"]')
    steps, expected = [], []
    for place, (word, scores, turn) in enumerate(referee.taps(game, rng, 31, dealer, suits)):
        step = control(word), isinstance(word, str) and not suits
        steps.append(step)
        expected.append((scores, None if 31 in scores else turn))
        if place % 17 == 9:
            steps += [("#moves [value=undo]", True), step]
            expected += expected[-2:]
    seen = finger.run(steps, SHOWN)
    for shown, (scores, turn) in zip(seen, expected, strict=True):
        assert (shown["scores"], shown["trouble"]) == ([*scores], "")
        assert turn is None or shown["prompt"].split()[0] == (f"P{turn}'s" if turn else "Your")
    (height,) = {round(shown["undo"]) for shown in seen}  # the keys never move
    assert suits or height <= tab.viewport_size["height"]
    assert tab.evaluate(FLAWS) == []
    review = tab.get_by_role("link", name="Review the game").get_attribute("href")
    assert " won " in tab.request.get(review).text()


def test_a_deal_is_tapped_ahead_of_every_answer_and_the_score_put_right(open_tab):
    finger = Finger(tab := open_tab(), drops=True)
    start(tab, "six-card", 1, 121)
    finger.ahead(*map(control, ["K", "3", "8", "5", "2", "2", "2", "2", "J", "8", "8", "K", "go"]))
    assert tab.evaluate(SHOWN)["scores"] == [0, 4]
    tab.reload()
    finger.tap("#correcting summary")
    tab.locator("#score-0").fill("7")
    tab.keyboard.press("Enter")
    expect(tab.locator(".scores b")).to_have_text(["7", "4"])


def test_a_game_against_the_engine_lays_one_card_for_each_double_tap(open_tab):
    finger = Finger(tab := open_tab(), double=True, drops=True, delay=200)
    terms = {"opponent": "greedy", "score": "114-114*"}
    tab.goto(tab.request.post("/play", form=terms).url)
    while (phase := tab.locator("#moves").get_attribute("data-key")) != "over":
        laid = tab.locator(".plays .mine").count()
        if phase == "discard":
            for place in (1, 2):
                finger.tap(f".yours label:nth-child({place})")
        finger.tap(".yours button:enabled, #moves .primary")
        expect(tab.locator(".plays .mine")).to_have_count(laid + 1 if phase == "peg" else 0)
        expect(tab.locator(".error:visible")).to_have_count(0)
