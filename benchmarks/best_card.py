"""Best-card odds against SciPy, and the simulation against a plain Python loop."""

import random
import time
from collections.abc import Iterator
from functools import partial

from scipy.stats import hypergeom

from benchmarks.timing import CARDODDS, Row, command, seconds
from cardodds import best_card

KING = partial(best_card.odds, "KS", players=5, hand_size=3)
LONG = partial(best_card.odds, "KD", players=5, hand_size=10, trump="C")
COMMAND = (CARDODDS, "best-card", "KS", "--players", "5", "--hand-size", "3")
OH_HELL = {"players": 4, "trump": "H", "hand": "4S KH 3H 9D 5D 8C", "seen": "2H"}


def rows() -> Iterator[Row]:
    yield from exact_answers()
    yield from start_up()
    yield from simulation()


def exact_answers() -> Iterator[Row]:
    peer = seconds(lambda: hypergeom.pmf(0, 49, 1, 12))
    for what, answer, target in (
        ("one exact best-card answer", lambda: KING().best, 2),
        ("the same with trumps and 7 known cards", lambda: best_card.odds("AS", **OH_HELL).best, 2),
        ("its chance to take the trick", lambda: best_card.odds("AS", **OH_HELL).trick, 2),
        ("the same with 5 players and 9 cards unnamed", lambda: LONG().trick, None),
    ):
        ours = seconds(answer)
        yield Row(what, f"{ours * 1e6:.1f} µs", peer / ours, "times scipy's hypergeom.pmf", target)


def start_up() -> Iterator[Row]:
    peer, _ = command(CARDODDS, "cribbage", "discard", "AS AH 4S 6D 7D 8C", "--dealer")
    for what, words in (("best-card", COMMAND), ("best-card table", (*COMMAND[:2], "table"))):
        ours, _ = command(*words)
        yield Row(
            f"the {what} command",
            f"{ours * 1e3:.0f} ms",
            ours / peer,
            "times the time of cribbage discard",
            1,
            lower_is_better=True,
        )


def plain_loop(games: int) -> float:
    """The king of spades against four other hands of three."""
    stock = [(rank, suit) for rank in range(2, 15) for suit in "CDHS" if (rank, suit) != (13, "S")]
    wins = 0
    for _ in range(games):
        dealt = random.sample(stock, 14)  # yours first
        wins += not any(suit == "S" and rank > 13 for rank, suit in dealt[2:])
    return wins / games


def simulation() -> Iterator[Row]:
    peer = 10**4 / seconds(lambda: plain_loop(10**4))
    ours = 10**7 / seconds(lambda: KING(simulate=10**7, seed=1, jobs=1), repeats=3)
    rate = f"{ours / 1e6:.1f} million games/s"
    yield Row("best-card simulation, one core", rate, ours / peer, "times a Python loop", 100)

    one, two = (min(_wall_seconds(5 * 10**7, jobs) for _ in range(3)) for jobs in (1, 2))
    yield Row(
        "the same on two cores", f"{50 / two:.1f} million games/s", one / two, "times one core", 1.7
    )

    million, billion = (
        command(*COMMAND, "--simulate", str(games), repeats=1)[1] for games in (10**6, 10**9)
    )
    yield Row(
        "memory for a billion games",
        f"{billion:.0f} MB",
        billion / million,
        "times that for a million",
        1.02,
        lower_is_better=True,
    )


def _wall_seconds(games: int, jobs: int) -> float:
    start = time.perf_counter()
    KING(simulate=games, seed=1, jobs=jobs)
    return time.perf_counter() - start
