"""The code that builds the shipped tables, run at a small size."""

import shutil

import numpy as np
import pytest

from cardodds.cribbage import tables
from cardodds.cribbage.engine import model
from cardodds.cribbage.engine.holdings import FIRST_KEEP, KEEP_SETS, holding_of
from cardodds.cribbage.engine.throwing.opponent import Opponent
from cardodds.cribbage.exact.rank_sets import number_of
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.training import outcomes, rebuild, throws
from cardodds.cribbage.training.endgame import rounds
from cardodds.cribbage.training.variants import five_card, self_play
from cardodds.cribbage.variants import habits
from tests.cribbage.naive_play import DEALER, PONE

SHORT = rounds.Round(8000, (0.02, 0.005), 20_000, (0.02, 0.001), 1.0)


@pytest.fixture
def own_tables(tmp_path, monkeypatch):
    """A copy of the shipped tables, which a rebuild may write over."""
    shutil.copytree(tables.FOLDER, tmp_path / "tables")
    monkeypatch.setattr(tables, "FOLDER", tmp_path / "tables")
    yield tmp_path / "tables"
    rebuild.forget_tables()


def test_a_cribs_weights_are_whole_numbers():
    """So they add up to the same bytes in any order, and on any number of threads."""
    left = 4 - np.array([np.bincount([0, 4, 4, 9, 10, rank], minlength=13) for rank in range(13)])
    weights = Opponent(tables.read("throws", "thrown")[PONE]).weights(left)
    assert (weights == weights.round()).all()
    assert (weights.sum((1, 2)) == 9_366_819 * 40).all()  # six of 46 cards, and then a cut


def test_one_round_of_throws_comes_near_the_shipped_ones():
    built = throws.build(tables.read("pegging", "by_keep"), rounds=1)
    shipped = tables.read("throws", "mean_crib")
    assert np.abs(built["mean_crib"] - shipped).mean() < 0.1
    assert built["mean_crib"][DEALER].argmax() == number_of([4, 4])
    assert built["throw_rates"][PONE, number_of([4, 4])] < 0.1


def test_a_few_plays_of_each_keep_peg_what_the_solver_says():
    built = outcomes.build(plays=100)
    assert built["chances"].sum((2, 3)) == pytest.approx(100, abs=1)
    pone, dealer = np.indices(built["chances"].shape[2:])
    nets = (built["chances"][PONE] * (pone - dealer)).sum((1, 2)) / 100
    best_replies = tables.read("pegging", "by_keep")[PONE, KEEP_SETS]
    assert np.mean(nets - best_replies) == pytest.approx(0, abs=0.05)
    assert np.corrcoef(nets, best_replies)[0, 1] > 0.7
    assert not built["chances"][:, :, :, 0].any()  # the dealer always pegs


def test_the_endgame_learns_and_carries_on_to_the_same_bytes(tmp_path):
    whole = rounds.build((SHORT, SHORT), most_need=2)
    rounds.build((SHORT,), most_need=2, work=tmp_path)
    resumed = rounds.build((SHORT, SHORT), most_need=2, work=tmp_path)
    assert all(whole[name].tobytes() == resumed[name].tobytes() for name in whole)
    assert whole["wins"][1:3, 1:3] == pytest.approx(
        tables.read("endgame", "wins")[1:3, 1:3], abs=0.1
    )
    # A dealer who needs two wants an answer to many leads, however little the hand counts.
    rates = model.rates_from(whole["keep_rates"])[2, 2, DEALER]
    assert rates[holding_of([0, 3, 4, 8])] > rates[holding_of([10, 10, 11, 11])]
    assert rates[FIRST_KEEP:].min() > 0


def test_a_little_self_play_repeats_and_comes_near_the_shipped_table():
    rules = read_rules(players=3)
    built, again = (self_play.build(rules, 30_000) for _ in range(2))
    assert all(built[name].tobytes() == again[name].tobytes() for name in built)
    assert built["throw_rates"] == pytest.approx(habits.shipped(rules, "throw_rates"), abs=0.3)
    assert np.corrcoef(built["policy"], habits.shipped(rules, "policy"))[0, 1] > 0.4


def test_a_short_five_card_solve_comes_near_the_shipped_table():
    built = five_card.build(iterations=15, deals=20_000)
    assert np.abs(built["chances"] - habits.five_card_board()).max() < 0.05


def test_a_stopped_rebuild_carries_on_from_its_last_table(own_tables, tmp_path):
    size, built = rebuild.Size(plays=20, blind_deals=3000, gain_deals=1), []
    shipped = tables.load("board", "chances")

    def progress(table, done, total):
        built.append(table)
        if table == "board" and built.count(table) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rebuild.rebuild(["outcomes", "board"], tmp_path / "work", progress, size)
    assert tables.load("outcomes", "chances").sum((2, 3)).max() <= 21
    stopped = len(built)
    rebuild.rebuild(["outcomes", "board"], tmp_path / "work", progress, size)
    assert set(built[stopped:]) == {"board"}
    assert 0 < np.abs(tables.load("board", "chances") - shipped).mean() < 0.02
    assert not [*(tmp_path / "work").iterdir()]
