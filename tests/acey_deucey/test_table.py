import csv
import io
import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from cardodds.acey_deucey import HouseRules, card, odds, table
from cardodds.acey_deucey.states.arrays import every_state
from cardodds.errors import ImpossibleError, LimitError
from tests.acey_deucey.house import HOUSES

FEW = {"shuffle_below": 50, "pair": "higher-lower"}


def odds_of(row, rules):
    counts = {name: int(row[name]) for name in ("aces", "twos", "cards_left")}
    return odds(row["first"], row["second"], ace=row["ace"] or None, **counts, pot=1, rules=rules)


@pytest.mark.parametrize("rules", HOUSES, ids=repr)
def test_every_state_sums_to_one_and_a_sample_matches_the_odds(rules):
    generator = np.random.default_rng(1)
    for states in every_state(rules):
        # The scale is worked out afresh, so that the sum isn't 1 by construction.
        assert (
            states.win + states.outside + states.sting == states.cards_left * states.unseen[2]
        ).all()
        assert min(states.win.min(), states.outside.min(), states.sting.min()) >= 0
        chances = np.bincount(states.cards_left, states.chance)[rules.fewest - 2 :]
        assert np.allclose(chances, 1)
    columns = table(rules=rules).columns()
    for place in generator.integers(len(columns["ev"]), size=400):
        row = {name: column[place].item() for name, column in columns.items()}
        found = odds_of(row, rules)
        for name in ("win", "outside", "sting", "ev"):
            assert row[name] == float(getattr(found, name))
        assert (row["side"], row["spread"]) == (found.side, found.spread)


def test_the_table_holds_just_the_states_that_can_be():
    columns = table().columns()
    for first, second in ("22", "2A", "59"):
        possible = set()
        for aces, twos, left in product(range(6), range(6), range(53)):
            try:
                odds(first, second, aces=aces, twos=twos, cards_left=left)
                possible.add((aces, twos, left))
            except ImpossibleError:
                pass
        chosen = (columns["first"] == first) & (columns["second"] == second)
        listed = zip(
            *(columns[name][chosen] for name in ("aces", "twos", "cards_left")), strict=True
        )
        assert sorted(listed) == sorted(possible)
    assert round(len(columns["ev"]), -3) == 182_000
    assert round(table(decks=6).count, -6) == 30_000_000


def test_streams_hold_the_same_rows():
    states = table(**FEW)
    rows, document = list(states.rows()), json.loads(states.to_json())
    lines = list(csv.DictReader(io.StringIO(states.to_csv())))
    assert document["count"] == len(rows) > 1000
    assert states.to_dict() == document
    for row, line, entry in zip(rows, lines, document["states"], strict=True):
        assert line == {name: str(cell) for name, cell in row.items()}
        assert entry["ev"]["value"] == row["ev"]
        assert Fraction(entry["ev"]["exact"]) == odds_of(entry, states.rules).ev


def test_the_exceptions(cli):
    columns = table().columns()
    found = cli("acey-deucey table --exceptions --json").json
    assert (
        len(found["states"]) == found["count"] == sum((columns["spread"] < 8) & (columns["ev"] > 0))
    )
    assert any(state["ev"]["exact"] == "2/43" for state in found["states"])
    assert cli("acey-deucey table --exceptions --shuffle turn --json").json["states"] == []


def test_counting_moves_no_mean():
    survey = table().survey
    for spread in range(1, 13):
        means = survey.value[spread, 1:] / survey.weight[spread, 1:]
        assert np.allclose(means, 0.16 * (spread - 8))


def test_how_often_a_deal_is_worth_a_bet():
    # Ten pairs of ranks from 2 to ace, in either order, except an ace first; that is called low
    # and then wants a ten, a court card or another ace.
    assert table().favourable_fresh == Fraction((20 - 4) * 16 + 4 * 16 + 4 * 3, 52 * 51)
    shuffled = table(shuffle="turn")
    assert shuffled.favourable_counting == pytest.approx(float(shuffled.favourable_fresh))


def test_limits_are_met_before_any_work(cli):
    assert "32,000,000" in cli("acey-deucey table --decks 7 --csv").refusal
    with pytest.raises(LimitError, match="stream_csv"):
        table(decks=6).columns()


@pytest.mark.parametrize("rules", [*HOUSES, HouseRules(decks=8)], ids=repr)
def test_the_card_lists_every_good_bet_and_no_other(rules):
    listed = {
        (line.spread, line.side, line.ev, line.share)
        for line in card(rules=rules, fraction="half").bets
        if line.deck == "fresh"
    }
    answers = (odds(*cards, pot=1, rules=rules) for cards in product("A23456789TJQK", repeat=2))
    deals = [each for answer in answers for each in getattr(answer, "calls", [answer])]
    assert listed == {
        (it.spread, it.side, it.ev, it.kelly / 2)
        for it in deals
        if it.ev > 0 or (it.forced and it.kelly)
    }


def test_the_saved_card_needs_nothing_else(cli, tmp_path):
    assert cli(f"acey-deucey card --sting 3 --save {tmp_path / 'card.html'}").status == 0
    page = (tmp_path / "card.html").read_text("utf-8")
    assert "sting 3" in page
    assert f"{odds('2', 'A', sting=3).kelly:.0%}" in page
    assert not any(word in page for word in ("http", "src=", "href=", "<script", "url("))


def test_the_weights_rebuild_the_charts():
    states = table(pair="higher-lower")
    columns = states.columns()
    assert np.allclose(np.bincount(columns["cards_left"], columns["weight"])[1:], 1)
    for spread, left in ((0, 7), (9, 30), (13, 50)):
        chosen = (columns["spread"] == spread) & (columns["cards_left"] == left)
        worth = np.maximum(columns["ev"][chosen], 0) @ columns["weight"][chosen]
        assert worth == pytest.approx(states.survey.worth[spread, left])


@pytest.mark.parametrize("more", [{}, {"pass_fee": 1}, {"pair": "higher-lower"}], ids=str)
def test_the_card_says_who_can_afford_the_minimum(more):
    found = card(min_bet=4, **more)
    assert "bet 4 with at least this bankroll" in str(found)
    for line in found.bets:
        if line.deck == "fresh" and "A" not in line.low:
            for short in (0, 1):
                cards, bankroll = (line.low, line.high.split()[-1]), line.least_bankroll - short
                assert bool(odds(*cards, bankroll=bankroll, rules=found.rules).bet) != short


def test_the_card_says_how_large_a_pot_can_be_risked():
    found = card(sting_pays="pot", chip="0.01")
    for line in found.bets:
        if line.deck == "fresh" and "A" not in line.low:
            cards, pot = (line.low, line.high.split()[-1]), round(100 * line.largest_pot)
            assert odds(*cards, pot=pot, bankroll=100, rules=found.rules).bet
            assert not odds(*cards, pot=pot + 1, bankroll=100, rules=found.rules).bet


def test_the_card_says_which_bets_save_the_fee():
    # A bet of 1 is worth 0.16 x (spread - 8), which beats paying 0.50 from a spread of 5.
    blocks = card(min_bet=1, pass_fee="0.5").report().blocks
    [rows] = [each.rows for each in blocks if "rather than pay" in str(each)]
    assert {("2", "7 or higher"), ("9", "high A")} <= {*rows}
