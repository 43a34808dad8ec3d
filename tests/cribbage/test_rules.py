import pytest

from cardodds.cribbage.play.rules import (
    FIVE_CARD,
    FOUR_PLAYERS,
    SIX_CARD,
    THREE_PLAYERS,
    Rules,
    read_rules,
)
from cardodds.errors import CardOddsError


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({}, SIX_CARD),
        ({"variant": "Five-Card"}, FIVE_CARD),
        ({"players": 3}, THREE_PLAYERS),
        ({"players": 4}, FOUR_PLAYERS),
        ({"lowball": True, "target": 31}, Rules(lowball=True, target=31)),
    ],
)
def test_options_name_a_game(options, rules):
    assert read_rules(**options) == rules == read_rules(**rules.options)


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"variant": "five-card", "players": 3}, "players", "Five-card cribbage is for two"),
        ({"lowball": True, "players": 4}, "players", "Lowball is for two"),
        ({"lowball": True, "variant": "five-card"}, "lowball", "six cards"),
        ({"variant": "seven-card"}, "variant", "six-card, five-card"),
        ({"players": 5}, "players", "from 2 to 4"),
        ({"target": 30}, "target", "from 31 to 121"),
        ({"target": 122}, "target", "from 31 to 121"),
        ({"lowball": "no"}, "lowball", "True or False"),
    ],
)
def test_games_that_nobody_plays_are_refused_by_name(options, field, words):
    with pytest.raises(CardOddsError, match=words) as refusal:
        read_rules(**options)
    assert refusal.value.field == field
