import csv
import threading
import tracemalloc
from decimal import Decimal

import numpy as np
import pytest

from cardodds.acey_deucey import simulate
from cardodds.errors import CardOddsError, LimitError, PlayerError
from tests.acey_deucey.house import HOUSES


class Counter:
    def __call__(self, view):
        return view.odds.bet

    def call_ace(self, view):
        return view.odds.call


def figures(standing):
    return {**standing.fields(), "strategy": ""}


@pytest.mark.parametrize("rules", HOUSES, ids=repr)
def test_following_the_exact_odds_plays_as_the_compiled_kelly_does(rules):
    table = {"games": 60, "turn_limit": 100, "seed": 1, "rules": rules}
    own, built_in = simulate([Counter(), "kelly@all"], **table).strategies
    assert figures(own) == figures(built_in)


def test_a_function_can_be_an_opponent():
    mixed, named = (
        simulate("pot", opponents=["flat:1", second], games=100, seed=2)
        for second in (Counter(), "kelly@all")
    )
    assert mixed.strategies == named.strategies
    assert (mixed.setting.players, mixed.to_dict()["opponents"]) == (3, "flat:1, Counter")


def test_a_random_strategy_repeats_on_any_number_of_processes():
    def whim(view):
        return view.allowed(view.pot) if view.random.random() < view.spread / 20 else None

    # A high turn limit makes for small chunks.
    table = {"games": 250, "turn_limit": 100_000, "players": 2, "seed": 3}
    assert simulate(whim, jobs=1, **table).to_json() == simulate(whim, jobs=2, **table).to_json()


def test_each_strategy_has_a_name_of_its_own():
    found = simulate([lambda view: 0, lambda view: view.allowed(1)], games=40, seed=1)
    assert [each.strategy for each in found.strategies] == ["lambda", "lambda (2)"]
    assert found.bankrolls("lambda")[:, 1:].max() < 40
    assert simulate({"shy": lambda view: 0}, games=1).best.strategy == "shy"


@pytest.mark.parametrize(
    ("strategy", "rules", "named"),
    [
        (lambda view: 1 / 0, {}, "raised ZeroDivisionError"),
        (lambda view: view.pot + 1, {}, "more than the pot"),
        (lambda view: 1.1, {}, "chips of 0.25"),
        (lambda view: -1, {}, "0 or more"),
        (lambda view: True, {}, "must be an amount"),
        (lambda view: (1, "higher"), {}, "must be one of between"),
        (lambda view: 1, {"min_bet": 2}, "under the smallest"),
        (lambda view: Decimal(2), {"bankroll": 3}, "could cost 4"),
        (lambda view: None, {"forced_bet": 1}, "is forced"),
    ],
)
def test_a_slip_names_the_position(strategy, rules, named):
    with pytest.raises(PlayerError, match=named) as refusal:
        simulate(strategy, games=20, seed=1, **rules)
    assert refusal.match(r"lambda .* at .+ and .+, with pot .+ cards left \(A=\d")


def test_a_slip_in_another_process_keeps_its_traceback():
    with pytest.raises(PlayerError, match="cards left") as refusal:
        simulate(lambda view: view.nothing, jobs=2)
    assert "view.nothing" in refusal.value.__notes__[0]


def test_code_that_cannot_travel_says_how_to_run_it():
    lock = threading.Lock()
    with pytest.raises(CardOddsError, match="jobs=1"):
        simulate(lambda view: lock and 0, jobs=2)


def test_the_rows_add_up_to_the_summary(cli):
    table = {"games": 25_000, "seed": 4, "bankroll": 10}
    columns = simulate("pot kelly", rows=True, **table).columns()
    for standing in simulate("pot kelly", **table).strategies:
        own = {
            name: cells[columns["strategy"] == standing.strategy] for name, cells in columns.items()
        }
        assert own["evening"].tolist() == [*range(1, 1251)]
        assert own["profit"].mean() == pytest.approx(standing.profit.value)
        assert np.expm1(own["log_growth"].mean()) == pytest.approx(standing.growth.value)
        assert (own["ruined"].mean(), own["turns"].sum()) == (standing.ruin.value, standing.turns)
    line = "acey-deucey simulate --strategy pot,kelly --games 25000 --seed 4 --bankroll 10 --rows"
    lines, listed = cli(f"{line} --csv"), cli(f"{line} --json").json["rows"]
    profits = [float(row["profit"]) for row in csv.DictReader(lines.out.splitlines())]
    assert profits == [row["profit"] for row in listed] == columns["profit"].tolist()
    assert "An evening is 20 games" in lines.err
    assert cli(line).out.startswith("2,500 rows from seed 4")


def test_rows_are_streamed():
    def peak(games):
        tracemalloc.start()
        sum(map(len, simulate("pot", games=games, rows=True, jobs=1).stream_csv()))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(400_000) < 2 * peak(50_000)
    with pytest.raises(LimitError, match="stream_csv"):
        simulate(games=10**9, rows=True).columns()
