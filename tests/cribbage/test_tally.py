import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.cards import RANKS_ALONE
from cardodds.cribbage.play import pegging
from cardodds.errors import CardOddsError
from tests.cribbage import naive_play


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("6 5 6 5", [0, 0, 0, 0]),
        ("4 6 5", [0, 0, 5]),
        ("7 7 7 7", [0, 2, 6, 12]),
        ("A 2 3 4 5 6 7", [0, 0, 3, 4, 7, 6, 7]),
        ("Q K A", [0, 0, 0]),
        ("3 4 4 5", [0, 0, 2, 0]),
        ("K Q J A 5", [0, 0, 3, 2, 0]),
        ("K Q 8 4", [0, 0, 1, 0]),
        ("K Q 8 go", [0, 0, 1]),
        ("K Q 9 9", [0, 0, 1, 0]),
        ("8 J 6 5 A A 2 K", [0, 0, 0, 0, 0, 4, 0, 1]),
        ("K Q J 9 8 7 3 4", [0, 0, 4, 0, 0, 3, 0, 2]),
    ],
)
def test_points_card_by_card(cards, points):
    assert [play.points for play in cribbage.tally(cards).plays] == points


def test_one_score_never_hides_another(cli):
    last = cli("cribbage tally 4 6 5 --json").json["plays"][-1]
    reasons = ["fifteen for 2", "a run for 3"]
    assert last == {"card": "5", "count": 15, "points": 5, "reasons": reasons, "player": 0}


def test_every_pile_of_up_to_four_cards():
    for pile in product(range(13), repeat=4):
        position = pegging.opening()
        for size, rank in enumerate(pile, 1):
            if naive_play.count(pile[:size]) > 31:
                assert rank > pegging.ceiling(position) or not pegging.count(position)
                break
            assert pegging.card_points(position, rank) == naive_play.pegs(pile[:size])
            position = pegging.step(position, rank)[0]


def test_whole_plays_agree_with_the_naive_referee():
    rng, whole = random.Random(1), 0
    for _ in range(600):
        ranks = [card // 4 for card in rng.sample(range(rng.choice([24, 52])), 8)]
        laid = list(naive_play.play([ranks[:4], ranks[4:]]))
        if len(laid) == 8:
            whole += 1
            tally = cribbage.tally([RANKS_ALONE[rank] for _, rank, _ in laid])
            assert [play.points for play in tally.plays] == [points for *_, points in laid]
    assert whole > 300


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("A 2 3 4 A 2 3 4 5", "fifth card"),
        ("5H 6D 5H", "5H"),
        ("5 5 5 5 5", "5"),
        ("4 go", "no go on 4"),
        ("K Q 8 go go 2", "playable at an earlier go"),
        ("go", "Give the cards"),
        ("4 x", "x"),
    ],
)
def test_what_cannot_happen_is_refused_by_name(cli, cards, cause):
    assert cause in cli(f"cribbage tally {cards}").refusal


WORDS = [
    "A",
    "2",
    "4",
    "5H",
    "9",
    "10",
    "K",
    "KS",
    "go",
    "GO,",
    "pone:",
    "dealer:",
    "-",
    "?",
    "(31",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map(" ".join))
def test_any_text_is_scored_or_refused(text):
    try:
        plays = cribbage.tally(text).plays
    except CardOddsError:
        return
    assert 1 <= len(plays) <= 8
    assert all(play.count <= 31 for play in plays)


@pytest.mark.parametrize(
    ("called", "bare"),
    [
        ("4 3 (7)", "4 3"),
        ("K 5 (15-2)", "K 5"),
        ("K (10), 5 [15 for 2], 5 (20\u20132)", "K 5 5"),
        ("K Q 5 (25-1)", "K Q 5 go"),
        ("K Q 5 (25, go) 9", "K Q 5 go 9"),
    ],
)
def test_a_call_is_no_card(called, bare):
    assert cribbage.tally(called) == cribbage.tally(bare)


def test_peg_reads_calls_too():
    called, bare = (
        cribbage.peg("4 5 7 K", played=played, pone=True) for played in ("4 3 (7)", "4 3")
    )
    assert called == bare


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("4 3 (8)", "makes 7"), ("4 3 (7", "not a call"), ("K Q 5 (25 a)", "not a call")],
)
def test_a_call_that_does_not_fit_is_refused(cards, cause):
    with pytest.raises(CardOddsError, match=cause):
        cribbage.tally(cards)
