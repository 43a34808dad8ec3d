"""What players complain of in other programs, and the words of the advice."""

import json

import pytest

from cardodds import tricks
from cardodds.cli import run

SEEDS = pytest.mark.parametrize("seed", range(3))


def cost_of(advice, move):
    [option] = [
        each for each in advice.options if str(getattr(each, "bid", None) or each.card) == move
    ]
    assert not option.equal
    return option.cost.value


@SEEDS
@pytest.mark.parametrize("game", ["oh-hell", "wizard"])
def test_it_leads_no_low_trump_when_every_trick_is_needed(game, seed):
    advice = tricks.card("AH KH 4H", game=game, seat=1, turned="2H", bids="3,0,1,0", seed=seed)
    assert str(advice.best.card) in ("AH", "KH")
    assert cost_of(advice, "4H") > 1


@SEEDS
@pytest.mark.parametrize(
    ("hand", "position", "none"),
    [
        ("AH 2C 3D 2S", {"game": "oh-hell", "turned": "5H"}, "0"),
        ("KH 2C 3D 2S", {"game": "oh-hell", "turned": "AH"}, "0"),
        ("A2.432.5432.5432", {"game": "spades"}, "nil"),
    ],
)
def test_it_never_bids_none_with_the_top_trump(hand, position, none, seed):
    advice = tricks.bid(hand, seat=1, **position, seed=seed)
    assert cost_of(advice, none) > 1
    assert next(each for each in advice.options if each.bid == none).made.value == 0


@SEEDS
def test_it_keeps_a_sure_winner_when_ruffing_would_force_a_second_trick(seed):
    """One trick is wanted. Ruffing with the ace leaves the lead, and then the AS may well win."""
    position = {"seat": 4, "turned": "2H", "bids": "0,0,0,1", "played": "5C 9C JC"}
    advice = tricks.card("AH AS", game="oh-hell", **position, seed=seed)
    assert (str(advice.best.card), advice.best.made.value) == ("AS", 1)
    assert cost_of(advice, "AH") > 3
    assert "you take too many" in advice.reason


@SEEDS
@pytest.mark.parametrize(("seat", "bids"), [(1, ""), (3, "pass,pass")])
def test_it_does_not_go_alone_into_the_right_bower(seat, bids, seed):
    advice = tricks.bid(
        "left AH KH AS 9C", game="euchre", seat=seat, turned="JH", bids=bids, seed=seed
    )
    assert advice.best.bid != "order alone"
    assert 5 not in next(each for each in advice.options if each.bid == "order alone").tricks
    assert "the right bower to the other side" in advice.reason


@SEEDS
@pytest.mark.parametrize("hand", ["JH AH AS 9C TD", "JH KH AS KC QC", "9H TH AS AC 9D"])
def test_it_throws_no_ace_after_picking_up(hand, seed):
    advice = tricks.card(
        hand, game="euchre", seat=4, turned="QH", bids="pass,pass,pass,order", seed=seed
    )
    assert advice.throwing
    assert advice.advice.startswith("Throw")
    assert sorted(str(option.card) for option in advice.options) == sorted(hand.split())
    assert str(advice.best.card)[0] != "A"


def test_a_sure_hand_goes_alone_for_four():
    advice = tricks.bid("right left AH KH QH", game="euchre", seat=1, turned="9H", seed=1)
    assert [(each.bid, each.points.value) for each in advice.options[:2]] == [
        ("order alone", 4),
        ("order", 2),
    ]
    assert advice.options[2].made is None


def test_long_trumps_are_worth_more_than_their_best_card_odds():
    advice = tricks.bid(".T98765.2.", game="oh-hell", seat=1, turned="2H", seed=1)
    assert int(advice.best.bid) >= 3 > sum(card.trick for card in advice.cards) + 2


def test_a_wizard_dealer_is_told_which_suit_to_name():
    advice = tricks.bid("AC KC QC 2D", game="wizard", seat=4, turned="wizard", seed=1)
    assert advice.advice.startswith("Name clubs")


def test_touching_cards_are_equal():
    advice = tricks.card("KS QS 2C", game="oh-hell", seat=1, turned="2H", bids="1,1,0,0", seed=1)
    king, queen = (
        next(each for each in advice.options if str(each.card) == name) for name in ("KS", "QS")
    )
    assert (king.points, king.equal) == (queen.points, queen.equal)


def test_the_command_gives_the_documented_json_and_repeats_with_a_seed(capsys):
    words = ["tricks", "bid", "AQ4.K3..T9", "--game", "Oh Hell", "--seat", "2", "--turned", "2H"]
    answers = []
    for _ in range(2):
        assert run([*words, "--bids", "1", "--seed", "7", "--json"]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1]
    options = answers[0]["options"]
    assert sorted(option["bid"] for option in options) == list("01234567")
    means = [option["points"]["value"] for option in options]
    assert means == sorted(means, reverse=True)
    assert options[0]["made"].keys() == {"value", "low", "high"}
    assert sum(chance["value"] for chance in options[0]["tricks"].values()) == pytest.approx(1)
