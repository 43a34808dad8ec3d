"""Each game's deck and rule for following suit, and the ways that its players write cards."""

from fractions import Fraction

import pytest

from cardodds import best_card
from cardodds.cards import read_cards
from cardodds.errors import CardOddsError


def test_in_pitch_any_trump_can_take_a_side_ace():
    deal = {"players": 4, "hand_size": 6, "trump": "H"}
    usual, pitch = (best_card.odds("AS", game=game, **deal) for game in ("Oh Hell", "pitch"))
    assert (f"{float(usual.trick):.1%}", f"{float(pitch.trick):.2%}") == ("52.0%", "0.04%")
    assert pitch.trick == pitch.best == usual.best


def test_jokers_are_low_in_pitch_and_big_and_little_in_spades():
    def best(card, game, **more):
        return best_card.odds(card, players=4, hand_size=6, game=game, jokers=2, **more).best

    assert best("AH", "pitch", trump="H") == best("Big Joker", "spades") == 1
    assert best("joker", "pitch", trump="H") < best("2H", "pitch", trump="H")
    assert best("little-joker", "spades") == Fraction(30, 48) > best("AS", "spades")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"card": "joker", "game": "spades", "jokers": 2}, "which joker"),
        ({"card": "big joker", "jokers": 2}, "no big joker"),
        ({"card": "AS", "game": "spades", "jokers": 3}, "two jokers at most"),
        ({"card": "AS", "game": "spades", "trump": "H"}, "always trumps"),
        ({"card": "AS", "game": "pitch", "jokers": 1}, "needs a trump suit"),
        ({"card": "AS", "game": "euchre", "deck": "skat"}, "skat deck"),
        ({"card": "right", "trump": "H"}, "only in Euchre"),
        ({"card": "AQ4.K3.T9"}, "spades.hearts.diamonds.clubs"),
    ],
)
def test_what_a_game_lacks_is_refused(options, named):
    with pytest.raises(CardOddsError, match=named):
        best_card.odds(**options, players=4, hand_size=5)


@pytest.mark.parametrize("text", ["AQ4.K3..T92", "aq4.k3.-.1092", " AQ4.K3.\u2014.T92,"])
def test_a_hand_by_suits(text):
    assert read_cards(text, extras=True) == read_cards("AS QS 4S KH 3H TC 9C 2C")


def test_the_bowers_by_name():
    odds = best_card.odds(
        "Left bower", seen="9C", hand="right", players=4, hand_size=5, game="euchre", trump="H"
    )
    assert (str(odds.card), odds.best, [str(card) for card in odds.better_in_hand]) == (
        "JD",
        1,
        ["JH"],
    )


def test_with_trumps_the_sheet_gives_the_trick():
    deal = {"game": "euchre", "trump": "S", "players": 4, "hand_size": 5, "partner": True}
    sheet = best_card.table("AH", **deal)
    [cell] = sheet.cells
    assert (cell.best, cell.trick) == (0, best_card.odds("AH", **deal).trick)
    assert 0.4 < cell.trick < 0.6
    assert f"{float(cell.trick):.1%}"[:-1] in str(sheet)
    assert best_card.table("AH", trump="S", players="4,21", hand_size=1).cells[0].trick is None
