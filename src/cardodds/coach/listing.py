"""The list of stored games."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardodds.coach.store import Store
from cardodds.coach.terms import YOU, players_of, rules_of, scores_of
from cardodds.errors import within
from cardodds.results import Fields, Report, Result, Table, plural

_MOST_ROWS = 2**62
_REPORTED = 100  # JSON and CSV have them all
_UNFINISHED = "record IS NULL AND target NOT IN (SELECT value FROM json_each(scores))"


@dataclass(frozen=True)
class Listed(Fields):
    """`status` is playing, won or lost (by `first`, who is you), or else imported.

    `first` and `second` are the first two of the `players`, and `scores` go by side.
    """

    nullable = ("opponent",)

    id: int
    day: str
    first: str
    second: str
    first_score: int
    second_score: int
    target: int
    status: str
    game: str  # six-card, five-card, lowball, three-player or four-player
    players: tuple[str, ...]
    scores: tuple[int, ...]
    opponent: str | None  # in a game played here
    title: str  # who plays, and at what


@dataclass(frozen=True)
class Games(Result):
    """`total` also counts the games left off this page."""

    table = "games"
    empty = tuple(name for name in Listed.__annotations__ if name != "scores")

    games: tuple[Listed, ...]
    total: int

    def rows(self) -> Iterator[dict[str, Any]]:
        for row, game in zip(super().rows(), self.games, strict=True):
            yield row | dict(zip(["third_score"], game.scores[2:], strict=False))

    def report(self) -> Report:
        if not self.total:
            return Report("No games are stored. Start one with: cardodds cribbage play")
        rows = [
            (
                *(str(game.id), game.day, game.title, game.status),
                "-".join(map(str, game.scores)),
            )
            for game in self.games[:_REPORTED]
        ]
        shown = f"; here are {len(rows):,}" if len(rows) < self.total else ""
        return Report(
            f"{plural(self.total, 'game is', 'games are')} stored{shown}, the newest first.",
            [Table(("Game", "Date", "Players", "Status", "Score"), rows, labels=4)],
        )


def list_games(store: Store, limit: int | None, offset: int, unfinished: bool) -> Games:
    page = (
        -1 if limit is None else within("limit", limit, 1, _MOST_ROWS),
        within("offset", offset, 0, _MOST_ROWS),
    )
    games = f"games WHERE {_UNFINISHED}" if unfinished else "games"
    with store.reading() as database:
        query = f"SELECT * FROM {games} ORDER BY id DESC LIMIT ? OFFSET ?"
        rows = database.execute(query, page).fetchall()
        (total,) = database.execute(f"SELECT count(*) FROM {games}").fetchone()
    with store.parsing():
        return Games(tuple(map(_listed, rows)), total)


def _listed(row: sqlite3.Row) -> Listed:
    players, scores, rules = players_of(row), scores_of(row), rules_of(row)
    winner = rules.winner(scores)
    if winner is None or row["first_dealer"] is None:
        status = "playing" if row["record"] is None else "imported"
    else:
        status = "won" if winner == YOU else "lost"
    title = " vs ".join(rules.side_names(players))
    title += f", {rules.name}" * (rules.players == 2 and not rules.is_usual)
    return Listed(
        *(row["id"], row["day"], players[0], players[1], scores[0], scores[1], rules.target),
        *(status, rules.name, players, scores, row["opponent"], title),
    )
