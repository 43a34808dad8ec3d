"""Reviewing a game, a file of 1,000 games, and history over 100,000 decisions."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from benchmarks.timing import CARDODDS, Row, command, one_core, seconds
from cardodds import cribbage
from cardodds.coach import Coach, progress
from cardodds.coach.store import Store
from cardodds.cribbage.records.played import names_for, record_of

GAMES, DECISIONS, DAYS = 1_000, 100_000, 1_000


def rows() -> Iterator[Row]:
    texts: list[str] = []
    names = names_for("fast", "greedy")
    cribbage.match(
        *names, GAMES, seed=1, recorder=lambda deals: texts.append(str(record_of(deals, names)))
    )
    review_of(texts[:1])
    slowest = max(review_of([text]) for text in texts[:20])
    yield Row("review one game, the slowest of 20", f"{slowest:.2f} s", slowest, "s", 1, True)
    tenth, whole = review_of(texts[: GAMES // 10]), review_of(texts)
    yield Row(
        f"read and review {GAMES:,} games, on one core",
        f"{whole:.0f} s",
        whole / tenth,
        "times as long as a tenth of them",
        12,
        True,
    )
    with tempfile.TemporaryDirectory() as home:
        fill(Store(home), cribbage.review(cribbage.read_records(texts[0])).games[0].decisions)
        club, what = Coach(home), f"history over {DECISIONS:,} decisions"
        taken = 1000 * seconds(club.history)
        yield Row(what, f"{taken:.1f} ms", taken, "ms", 100, True)
        wall, _ = command("env", f"CARDODDS_HOME={home}", CARDODDS, "cribbage", "history")
        yield Row(f"{what}, as a whole command", f"{wall:.2f} s", wall, "s", 0.5, True)


def review_of(texts: list[str]) -> float:
    """Processor seconds."""
    with one_core():
        start = time.process_time()
        cribbage.review(cribbage.read_records("".join(texts)), jobs=1)
        return time.process_time() - start


def fill(store: Store, decisions: tuple[cribbage.Decision, ...]) -> None:
    with store.writing() as database:
        for number in range(DECISIONS):
            made = decisions[number % len(decisions)]
            view = replace(made.position.view, scores=divmod(number // len(decisions), 121))
            elsewhere = replace(made.position, view=view)
            day = date.today() - timedelta(number * DAYS // DECISIONS)
            progress.remember(database, replace(made, position=elsewhere), None, day)
