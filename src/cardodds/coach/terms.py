"""What is settled before a game's first deal, and how a row of `games` holds it."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from cardodds.cribbage.play.rules import Rules, Scores, read_rules
from cardodds.cribbage.play.state import State

YOU = 0
# The other seats, from your left. With two players the opponent goes by its own name.
OTHER_SEATS = {3: ("West", "East"), 4: ("West", "Partner", "East")}


@dataclass(frozen=True)
class Terms:
    """A game with `real_cards` is dealt at a table, and has neither a seed nor an opponent."""

    players: tuple[str, ...]
    rules: Rules
    first_dealer: int
    start: Scores | None = None  # by side, if the game starts part-way
    match_points: bool = False
    opponent: str | None = None  # in every other seat
    seed: int | None = None
    real_cards: bool = False
    advice: bool = True

    @classmethod
    def of(cls, row: sqlite3.Row) -> Terms:
        muggins = {name: bool(row[name]) for name in ("muggins", "overclaims")}
        return cls(
            *(players_of(row), replace(rules_of(row), **muggins), row["first_dealer"]),
            row["start"] and tuple(json.loads(row["start"])),
            *(bool(row["match_points"]), row["opponent"], row["seed"]),
            *(bool(row["real_cards"]), bool(row["advice"])),
        )

    def opening(self) -> State:
        return State(self.rules, self.first_dealer, self.start)

    def add_to(self, database: sqlite3.Connection) -> int:
        """Store a new game, and give its number."""
        plain = ("first_dealer", "match_points", "opponent", "seed", "real_cards", "advice")
        row = {
            **columns(date.today(), self.players, self.rules, self.opening().scores),
            **{name: getattr(self.rules, name) for name in ("muggins", "overclaims")},
            **{name: getattr(self, name) for name in plain},
            "start": self.start and as_json(self.start),
        }
        return put_game(database, None, row)


def columns(day: date, players: Sequence[str], rules: Rules, scores: Scores) -> dict[str, Any]:
    """Those that every game has, played or imported."""
    return rules.options | {"day": str(day), "players": as_json(players), "scores": as_json(scores)}


def put_game(database: sqlite3.Connection, id: int | None, row: dict[str, Any]) -> int:
    """Change these columns of a game, or add one, and give its number."""
    names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
    (number,) = database.execute(
        f"INSERT INTO games (id, {names}) VALUES (:id, {values})"
        f" ON CONFLICT (id) DO UPDATE SET ({names}) = ({values}) RETURNING id",
        {"id": id, **row},
    ).fetchone()
    return int(number)


def as_json(items: Sequence[object]) -> str:
    return json.dumps(items, separators=(",", ":"))


def players_of(row: sqlite3.Row) -> tuple[str, ...]:
    return tuple(json.loads(row["players"]))


def scores_of(row: sqlite3.Row) -> Scores:
    return tuple(json.loads(row["scores"]))


def rules_of(row: sqlite3.Row) -> Rules:
    return read_rules(row["variant"], len(players_of(row)), row["lowball"], row["target"])
