"""The list of stored games."""

from dataclasses import dataclass

from cardodds.coach.store import Store
from cardodds.errors import within
from cardodds.results import Fields, Report, Result, Table, plural

_MOST_ROWS = 2**62
_REPORTED = 100  # JSON and CSV have them all
_UNFINISHED = "record IS NULL AND max(first_score, second_score) < target"


@dataclass(frozen=True)
class Listed(Fields):
    """`status` is playing, won or lost (by `first`, who is you), or else imported."""

    id: int
    day: str
    first: str
    second: str
    first_score: int
    second_score: int
    target: int
    status: str


@dataclass(frozen=True)
class Games(Result):
    """`total` also counts the games left off this page."""

    table = "games"
    empty = tuple(Listed.__annotations__)

    games: tuple[Listed, ...]
    total: int

    def report(self) -> Report:
        if not self.total:
            return Report("No games are stored. Start one with: cardodds cribbage play")
        rows = [
            (
                *(str(game.id), game.day, f"{game.first} vs {game.second}", game.status),
                f"{game.first_score}-{game.second_score}",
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
        rows = database.execute(
            "SELECT id, day, first, second, first_score, second_score, target, CASE"
            f" WHEN {_UNFINISHED} THEN 'playing'"
            " WHEN seed IS NULL OR max(first_score, second_score) < target THEN 'imported'"
            " WHEN first_score = target THEN 'won' ELSE 'lost' END"
            f" FROM {games} ORDER BY id DESC LIMIT ? OFFSET ?",
            page,
        ).fetchall()
        (total,) = database.execute(f"SELECT count(*) FROM {games}").fetchone()
    return Games(tuple(Listed(*row) for row in rows), total)
