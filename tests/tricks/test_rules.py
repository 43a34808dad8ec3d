"""The model against the rules written out again, over random deals."""

import random

import pytest

from cardodds import tricks
from cardodds.cards import SUITS
from cardodds.layout import blank
from cardodds.tricks.contest.view import view_of
from cardodds.tricks.engine.playouts import shuffle
from cardodds.tricks.engine.workspace import new_workspace
from cardodds.tricks.games import GAMES, read_game
from cardodds.tricks.model.deal import Deal
from cardodds.tricks.model.rules import rules_of
from cardodds.tricks.model.scoring import score
from cardodds.tricks.model.table import Table
from tests.tricks import oracle


def any_table(name, chance):
    players = chance.choice(GAMES[name].player_counts)
    most = GAMES[name].cards // players
    size = None if GAMES[name].partners else chance.choice([1, 2, 3, most // 2, most])
    game, deal = read_game(name, players, size), blank(Deal)
    shuffle(rules_of(game), deal, new_workspace(name, [], chance.getrandbits(63)))
    return Table.of(game, deal)


def names(cards):
    return [str(card) for card in cards]


@pytest.mark.parametrize("name", GAMES)
def test_moves_winners_and_scores(name):
    chance = random.Random(1)
    for _ in range(80):
        table = any_table(name, chance)
        while table.asked != "card":
            table.push(chance.choice(table.legal()))
        bids, seats = table.bids(), list(range(table.game.players))
        if bids[-1].endswith("alone"):
            seats.remove((len(bids) + 1) % 4)
        trump = None if table.trump is None else SUITS[table.trump]
        taken, earlier, leader = [0] * table.game.players, [], 0
        for _ in range(table.game.hand_size):
            trick, order = [], seats[leader:] + seats[:leader]
            for seat in order:
                view = view_of(table, chance)
                assert view.seat == seat + 1
                allowed = oracle.legal(names(view.hand), trick, earlier, trump, name)
                assert sorted(names(view.legal)) == sorted(set(allowed))
                place = chance.randrange(len(view.legal))
                trick.append(str(view.legal[place]))
                table.push(table.legal()[place])
            won = order[oracle.winner(trick, trump, name)]
            taken[won] += 1
            earlier, leader = earlier + trick, seats.index(won)
        assert table.asked is None
        scores = [score(table.rules, table.deal, seat) for seat in range(len(taken))]
        assert scores == oracle.scores(name, bids, taken)


@pytest.mark.parametrize("name", GAMES)
def test_every_position_of_a_real_deal_can_be_asked_about(name):
    chance = random.Random(2)
    for _ in range(8):
        table = any_table(name, chance)
        while table.asked:
            view = view_of(table, chance)
            ask = tricks.bid if view.asked in ("trump", "bid") else tricks.card
            assert tricks.follow(**view.question).choices == view.legal, str(view)
            if chance.random() < 0.25:
                advice = ask(**view.question, seconds=0.001, seed=1)
                moves = [getattr(each, "bid", None) or each.card for each in advice.options]
                assert sorted(moves) == sorted(view.legal)
                assert advice.report().headline == advice.advice
            table.push(chance.choice(table.legal()))


def choices(hand="AS KS", **position):
    return tricks.follow(hand=hand, **{"seat": 4, "turned": "9H"} | position).choices


def test_the_hook_bars_one_bid_of_the_dealer():
    assert choices(game="oh-hell", bids="1,0,0") == ("0", "2")
    assert choices(game="oh-hell", bids="1,1,1") == ("0", "1", "2")
    assert choices(game="oh-hell", bids="1,0,0", house="no-hook") == ("0", "1", "2")
    assert choices(game="wizard", bids="1,0,0") == ("0", "1", "2")
    assert choices(game="wizard", bids="1,0,0", house="hook") == ("0", "2")


def test_euchre_has_two_rounds_and_a_dealer_who_must_call():
    hand, passes = "AS KS QS JS TS", ["pass"] * 7
    assert choices(hand, game="euchre") == ("pass", "order", "order alone")
    suits = ("clubs", "diamonds", "spades")
    calls = (*suits, *(f"{suit} alone" for suit in suits))
    assert choices(hand, game="euchre", bids=passes) == calls
    assert choices(hand, game="euchre", bids=passes, house="dealer-may-pass") == ("pass", *calls)


def test_a_miss_may_score_nothing():
    deal = {"hand": "AS", "game": "oh-hell", "players": 3, "seat": 1, "turned": "9H"}
    deal |= {"bids": "0,0,0", "played": "AS 2S 3S"}
    assert [seat.score for seat in tricks.follow(**deal).seats] == [1, 10, 10]
    house = tricks.follow(**deal, house="miss-scores-nothing")
    assert [seat.score for seat in house.seats] == [0, 10, 10]
