"""Matches, with built-in players and with players written in Python."""

import shlex

import numpy as np
import pytest

from cardodds import tricks
from cardodds.cli import run
from cardodds.errors import PlayerError
from cardodds.tricks import training
from cardodds.tricks.engine import workspace
from cardodds.tricks.games import GAMES
from tests.tricks import oracle


def anyhow(view):
    return view.random.choice(view.legal)


@pytest.mark.parametrize("game", GAMES)
def test_duplicate_deals_cancel_luck_and_each_player_beats_the_last(game):
    def edge(first, second):
        return tricks.match(first, second, game=game, deals=2000, seed=1, jobs=1).edge

    assert edge("greedy", "greedy").value == pytest.approx(0, abs=1e-9)
    assert edge("greedy", "random").low > 0
    assert edge("fast", "greedy").low > 0


def test_expert_beats_greedy():
    assert (
        tricks.match(
            "expert", "greedy", game="wizard", hand_size=3, deals=240, seed=1, jobs=1
        ).edge.low
        > 0
    )


@pytest.mark.parametrize("game", GAMES)
def test_rows_add_up_to_the_summary(game):
    options = {"game": game, "deals": 41, "seed": 3, "jobs": 1}
    summary = tricks.match(anyhow, "greedy", **options)
    rows = tricks.match(anyhow, "greedy", rows=True, **options).columns()
    assert rows["deal"].tolist() == list(range(1, 42))
    assert rows["edge"].mean() == pytest.approx(summary.edge.value)
    assert rows["points"].mean() == pytest.approx(summary.points.value)
    assert summary.players == ("anyhow", "greedy")


def test_a_row_holds_the_first_players_own_deal():
    for row in tricks.match("fast", "random", game="wizard", deals=50, seed=1, rows=True).rows():
        bid = row["bids"].split(",")[row["seat"] - 1]
        assert [row["points"]] == oracle.scores("wizard", [bid], [row["tricks"]])
        assert (row["made"], len(row["hand"].split())) == (int(bid) == row["tricks"], 7)


def test_a_python_player_repeats_on_any_number_of_processes():
    def player(view):
        return view.random.choice(view.legal)

    one, two = (
        tricks.match(player, "fast", game="euchre", deals=120, seed=5, jobs=jobs) for jobs in (1, 2)
    )
    assert one == two


def test_a_python_player_runs_on_dask():
    distributed = pytest.importorskip("distributed")
    options = {"game": "oh-hell", "hand_size": 2, "deals": 120, "seed": 5}
    local = {"n_workers": 1, "processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    with distributed.LocalCluster(**local, dashboard_address=None) as cluster:
        remote = tricks.match(
            lambda view: view.legal[0], "fast", scheduler=cluster.scheduler_address, **options
        )
    assert remote == tricks.match(lambda view: view.legal[0], "fast", jobs=1, **options)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda view: view.legal[0] if view.asked == "bid" else view.hand[0], "must follow suit"),
        (lambda view: 8, "only 7 tricks"),
        (lambda view: None, "one bid, suit or card"),
        (lambda view: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_move_names_a_position_that_can_be_asked_about(player, cause):
    with pytest.raises(PlayerError, match=cause) as raised:
        tricks.match(player, "greedy", game="oh-hell", deals=20, seed=1, jobs=1)
    assert run(shlex.split(str(raised.value).split("`")[1])) == 0


def test_training_from_nothing_soon_beats_random_play(monkeypatch):
    weights = training.train("euchre", rounds=60)
    assert np.isfinite(weights).all()
    monkeypatch.setattr(workspace, "weights_for", lambda game: weights)
    assert tricks.match("fast", "greedy", game="euchre", deals=4000, seed=1, jobs=1).edge.low > -0.2
    assert tricks.match("fast", "random", game="euchre", deals=4000, seed=1, jobs=1).edge.low > 1
