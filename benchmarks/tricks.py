"""Trick-taking advice, on positions from fresh deals. `tricks_checks` holds the long checks."""

import random
import time
from collections.abc import Iterator
from statistics import mean, quantiles

from benchmarks.timing import Row, one_core, seconds
from benchmarks.tricks_checks.chances import dealt
from cardodds import tricks
from cardodds.tricks.contest.view import view_of
from cardodds.tricks.engine.playouts import choose
from cardodds.tricks.engine.workspace import SKILLED, new_workspace
from cardodds.tricks.games import GAMES

POSITIONS = 30


def rows() -> Iterator[Row]:
    for name in GAMES:
        yield from advice(name, tricks.bid, "bid", 100)
        yield from advice(name, tricks.card, "card", 30)
    for what, player, deals in (("fast", "fast", 8000), ("a Python player", first_legal, 100)):
        rate = deals / seconds(
            lambda player=player, deals=deals: tricks.match(
                player, "fast", game="oh-hell", deals=deals, jobs=1
            ),
            repeats=2,
        )
        yield Row(f"{what} against fast at Oh Hell", f"{rate:,.0f} deals/s", rate, "deals a second")


def first_legal(view: tricks.View) -> object:
    return view.legal[0]


def positions(name: str, asked: str) -> Iterator[dict]:
    """One real choice from each deal that the model players play."""
    chance, workspace = random.Random(1), new_workspace(name, [SKILLED] * 8, 1)
    for _ in range(POSITIONS):
        table, choices = dealt(GAMES[name], chance), []
        while table.asked:
            if table.asked == asked and len(table.legal()) > 1:
                choices.append(view_of(table, chance).question)
            table.push(choose(table.rules, table.deal, workspace))
        yield chance.choice(choices)


def advice(name: str, ask, asked: str, limit: int) -> Iterator[Row]:
    questions, times, margins = list(positions(name, asked)), [], []
    with one_core():
        ask(**questions[0])
        for question in questions:
            start = time.process_time()
            margins.append(ask(**question).best.points.margin)
            times.append(1e3 * (time.process_time() - start))
    what = f"a {asked} in {GAMES[name].title}"
    yield Row(what, f"{max(times):.0f} ms at most", mean(times), "ms on average", limit, True)
    yield Row(
        "its best option's 95% margin",
        f"{quantiles(margins, n=10)[-1]:.2f} or less in nine of ten",
        mean(margins),
        "points on average",
        0.3 if name == "oh-hell" else None,
        True,
    )
