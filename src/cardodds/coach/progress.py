"""Your own decisions: remembering them, bringing mistakes back, and your error rate over time."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from cardodds.coach.store import Store
from cardodds.errors import one_of
from cardodds.results import Fields, Report, Result, Table, percent, plural, points

if TYPE_CHECKING:
    from cardodds.cribbage.reviewing.grading import Decision

# A mistake comes back after this many drills, then later each time it is solved, and then no more.
_WAITS = (3, 10, 30)
_STARTS = {
    "day": "day",
    "week": "date(day, '-6 days', 'weekday 1')",
    "month": "date(day, 'start of month')",
}
_PERIODS = 24  # in a report
KIND_NAMES = {"discard": "Discards", "peg": "Pegging", "count": "Counting"}


@dataclass(frozen=True)
class Rate(Fields):
    """Decisions of one `kind`, or `all`, from the day `start`. `cost` is points a decision."""

    exported = ("start", "kind", "decisions", "errors", "rate", "cost")

    start: str
    kind: str
    decisions: int
    errors: int
    points: float

    @property
    def rate(self) -> float:
        return self.errors / self.decisions

    @property
    def cost(self) -> float:
        return self.points / self.decisions


@dataclass(frozen=True)
class History(Result):
    """An error is an inaccuracy or worse. `mistakes` are waiting to come back in practice."""

    table = "periods"
    empty = Rate.exported

    by: str
    decisions: int
    errors: int
    mistakes: int
    totals: tuple[Rate, ...]
    periods: tuple[Rate, ...]  # the oldest first

    def is_subtotal(self, row: Mapping[str, Any]) -> bool:
        return bool(row["kind"] == "all")

    def report(self) -> Report:
        if not self.decisions:
            return Report("There is no history yet: play a game or practise.")
        by_start: dict[str, list[Rate]] = {}
        for rate in self.periods:
            by_start.setdefault(rate.start, []).append(rate)
        rows = [_row(*period) for period in [*by_start.items()][-_PERIODS:]]
        rows += [_row("In all", self.totals)] * (len(rows) > 1)
        headings = (self.by.title(), "Decisions", "Errors", *KIND_NAMES.values(), "Points each")
        return Report(
            f"You erred in {percent(self.errors / self.decisions)} of "
            f"{plural(self.decisions, 'decision')}.",
            [
                Table(headings, rows, "Your error rate", best=(len(rows) - 1,)),
                f"{plural(self.mistakes, 'mistake')} will come back in practice.",
            ],
        )


def _row(start: str, rates: Iterable[Rate]) -> tuple[str, ...]:
    by_kind = {rate.kind: rate for rate in rates}
    shares = (
        percent(by_kind[kind].rate, 0) if kind in by_kind else "" for kind in ("all", *KIND_NAMES)
    )
    return start, f"{by_kind['all'].decisions:,}", *shares, points(by_kind["all"].cost)


def history(store: Store, by: str | None) -> History:
    with store.reading() as database:
        (span,) = database.execute(
            "SELECT julianday(max(day)) - julianday(min(day)) FROM days WHERE decisions"
        ).fetchone()
        suited = "day" if (span or 0) < _PERIODS else "week" if span < 7 * _PERIODS else "month"
        by = one_of("by", by or suited, _STARTS)
        periods = _rates(database, _STARTS[by])
        totals = _rates(database, "(SELECT min(day) FROM days WHERE decisions)")
        (mistakes,) = database.execute("SELECT count(*) FROM mistakes").fetchone()
    decisions, errors = (totals[0].decisions, totals[0].errors) if totals else (0, 0)
    return History(by, decisions, errors, mistakes, totals, periods)


def _rates(database: sqlite3.Connection, start: str) -> tuple[Rate, ...]:
    sums = "sum(decisions), sum(errors), sum(cost) FROM days WHERE decisions"
    rows = database.execute(
        f"SELECT {start}, kind, {sums} GROUP BY 1, 2"
        f" UNION ALL SELECT {start}, 'all', {sums} GROUP BY 1 ORDER BY 1, 2"
    )
    return tuple(Rate(*row) for row in rows)


def drills_set(database: sqlite3.Connection) -> int:
    """How many drills there have been: the clock by which mistakes come due."""
    found = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'drills'").fetchone()
    return int(found[0]) if found else 0


def add(database: sqlite3.Connection, decision: Decision, game: int | None, day: date) -> None:
    """Add a decision from a game, or else from a drill, to the history."""
    position, played = decision.position.text, decision.played
    database.execute(
        "INSERT INTO decisions (day, game, kind, position, played, label, error, loss, cost)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(day.isoformat(), game, decision.kind, position),
            str(played) if isinstance(played, int) else " ".join(map(str, played)),
            *(decision.label, decision.is_error, decision.loss or 0, max(decision.cost, 0)),
        ),
    )


def remember(
    database: sqlite3.Connection, decision: Decision, game: int | None, day: date | None = None
) -> None:
    """Add a decision that was just made, and set when its position comes back."""
    add(database, decision, game, day or date.today())
    position, now = decision.position.text, drills_set(database)
    if decision.is_error:
        database.execute(
            "INSERT INTO mistakes (position, kind, game, due) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (position) DO UPDATE SET due = excluded.due, solved = 0",
            (position, decision.kind, game, now if game else now + _WAITS[0]),
        )
        return
    found = database.execute(
        "SELECT solved FROM mistakes WHERE position = ?", (position,)
    ).fetchone()
    if found and found[0] + 1 < len(_WAITS):
        database.execute(
            "UPDATE mistakes SET solved = solved + 1, due = ? WHERE position = ?",
            (now + _WAITS[found[0] + 1], position),
        )
    elif found:
        database.execute("DELETE FROM mistakes WHERE position = ?", (position,))


def forget(database: sqlite3.Connection, game: int) -> set[str]:
    """Take a game out of the history, and give its positions for `recount_mistakes`."""
    database.execute("UPDATE mistakes SET game = NULL WHERE game = ?", (game,))
    gone = database.execute("DELETE FROM decisions WHERE game = ? RETURNING position", (game,))
    return {position for (position,) in gone}


def take_back(database: sqlite3.Connection, game: int, position: str) -> None:
    """Take the latest decision at this position of a game out of the history."""
    database.execute(
        "DELETE FROM decisions"
        " WHERE id = (SELECT max(id) FROM decisions WHERE game = ? AND position = ?)",
        (game, position),
    )
    recount_mistakes(database, [position])


def recount_mistakes(database: sqlite3.Connection, positions: Collection[str]) -> None:
    """Make these positions' mistakes agree with the decisions that the history now holds."""
    database.execute("DELETE FROM days WHERE NOT decisions")  # with what rounding left in them
    latest: dict[str, sqlite3.Row] = {}
    solved: dict[str, int] = {}
    # Within a day a game comes before the drills on it, though it was imported after them.
    for row in database.execute(
        "SELECT position, kind, game, error FROM decisions"
        " WHERE position IN (SELECT value FROM json_each(?)) ORDER BY day, game IS NULL, id",
        (json.dumps([*positions]),),
    ):
        if row["error"]:
            latest[row["position"]], solved[row["position"]] = row, 0
        elif row["position"] in latest:
            solved[row["position"]] += 1
    waiting = {position: times for position, times in solved.items() if times < len(_WAITS)}
    over = ((position,) for position in positions if position not in waiting)
    database.executemany("DELETE FROM mistakes WHERE position = ?", over)
    now = drills_set(database)
    for position, times in waiting.items():
        _, kind, game, _ = latest[position]
        database.execute(
            "INSERT INTO mistakes VALUES (?, ?, ?, ?, ?) ON CONFLICT (position) DO UPDATE SET"
            " game = excluded.game, solved = excluded.solved,"
            " due = iif(solved = excluded.solved, due, excluded.due)",
            (position, kind, game, now if game and not times else now + _WAITS[times], times),
        )
