"""Following a play on the Throw, Peg and Count pages."""

import random
from urllib.parse import urlencode

import pytest

from tests.coach import referee
from tests.web.test_pages import state, words


def tapped(client, fields, *taps):
    for tap in taps:
        page = client.get(f"/cribbage/peg?{urlencode(fields | {'tap': tap})}")
        fields = state(page)
    return fields, words(page)


def test_nothing_is_advised_on_their_turn_and_a_tap_is_never_in_doubt(client):
    fields, said = tapped(client, {"kept": "A 4 6 10"}, "4", "J", "T")
    assert "It is their turn: tap their card, or Go." in said
    assert "Lay A for 31" in tapped(client, fields, "6")[1]
    after, said = tapped(client, fields, "mine 6")
    assert (after["kept"], after["played"]) == ("A 4 6 10", "4 J T go 6")
    assert "Lay A for 31" in said


def test_the_score_moves_with_the_play_and_back(client):
    fields, said = tapped(client, {"kept": "K 3 8 5", "score": "116*-111"}, "8", "8", "8")
    assert (fields["score"], "Lay 3 for 27" in said) == ("118*-117", True)
    assert tapped(client, fields, "undo", "undo")[0]["score"] == "116*-111"


def test_nothing_is_advised_once_someone_has_pegged_out(client):
    fields, said = tapped(client, {"kept": "K 3 8 5", "score": "110-120*"}, "8", "7")
    assert "They have pegged out, so they win. The score is 110-121." in said
    assert "of games" not in said
    assert tapped(client, fields, "undo")[0]["score"] == "110-120*"


@pytest.mark.parametrize("seed", range(4))
def test_a_random_play_agrees_with_a_naive_referee(client, seed):
    taps = referee.taps("six-card", random.Random(seed), 121, seed % 2)
    *dealt, cut = (next(taps) for _ in range(9))
    kept, turn = " ".join(tap.word for tap in dealt[:4]), cut.turn
    fields = {"kept": kept, "dealer": str(not seed % 2), "score": "{}-{}".format(*cut.scores)}
    while turn is not None:
        word, scores, turn = next(taps)
        fields, said = tapped(client, fields, word)
        assert fields["score"] == "{}-{}".format(*scores)
        assert ("tap their card" in said, "play is over" in said) == (turn == 1, turn is None)


def test_a_deal_carries_on_from_page_to_page(client):
    throw = client.get("/cribbage/discard?cards=5+5+J+Q+2+9").text
    assert "/cribbage/peg?dealer=true&amp;kept=5+5+J+Q&amp;thrown=2+9" in throw
    peg = "/cribbage/peg?dealer=true&kept=5+5+J+Q&cut=6"
    assert "/cribbage/score?cut=6&amp;cards=5+5+J+Q" in client.get(peg).text
    assert state(client.get(f"{peg}&next=deal")) == {"dealer": "false"}


def test_an_endgame_shows_its_endings_and_leaves_out_what_cannot_matter(client):
    page = client.get("/cribbage/discard?cards=A+4+6+7+8+K&score=114-117*").text
    shown = page.partition("Every figure")[0]
    assert "Then lead the" in shown
    assert "<table" in shown
    assert "<span>Crib" not in shown


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/cribbage/score?cards=2H+4H+6H+8H&cut=QS&crib=true", "the cut must match too"),
        ("/cribbage/tally?cards=K+5+5&game=three-player", "player 3 has 2"),
        ("/cribbage/board?score=97-102&utm_source=x&fbclid=y", "97*-102"),
        ("/cribbage/discard?cards=A2345&players=4&partner=true", "partner's crib"),
    ],
)
def test_what_pages_say(client, address, said):
    assert said in words(client.get(address))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("kept=456&variant=five-card&score=50-55*", "Lead "),
        ("kept=456K&game=three-player&seat=2", "It is player 1's lead"),
        ("kept=456K&players=4&seat=2&played=K", "sampled deals"),
    ],
)
def test_a_play_is_followed_in_the_other_games(client, query, said):
    assert said in words(client.get(f"/cribbage/peg?{query}"))


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("discard?cards=3C+5D+6H+7S+KC&game=five-card&score=52-55*", "from 52-55* you then win"),
        ("discard?cards=5H+6S+7D+JC+KH&game=four-player&dealer=partner", "a skilled partner"),
        ("discard?cards=5H+6S+7D+JC+KH&players=3&seat=2", "counting half of that crib"),
        ("discard?cards=A+4+6+7+8+K&lowball=true", "the fewest points are best"),
        ("discard?cards=A+4+6+7+8+K&lowball=true&players=3", "for two players, not 3"),
        ("board?variant=five-card", "At 0*-3 you win"),
        ("board?score=80-85&target=91", "At 80*-85 you win"),
    ],
)
def test_the_other_games_reach_the_pages(client, address, said):
    assert said in words(client.get(f"/cribbage/{address}"))
