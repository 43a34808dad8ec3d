"""Reviews of whole games, and of files of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import fsum
from os import PathLike
from typing import Any

from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.records.doubts import doubts
from cardodds.cribbage.records.model import Record, Scores
from cardodds.cribbage.records.reading import open_records
from cardodds.cribbage.reviewing.decisions import decisions_in
from cardodds.cribbage.reviewing.grading import LABELS, Decision
from cardodds.cribbage.reviewing.splitting import Course, Split, joined
from cardodds.errors import ImpossibleError, UnreadableError, items_of, quoted, read_flag
from cardodds.probability import Estimate, Run
from cardodds.probability.options import Progress
from cardodds.results import Fields, Report, Result


@dataclass(frozen=True)
class Chance(Fields):
    """The first player's chance to win, with every recorded card face up."""

    deal: int
    stage: str  # start, throws, cut, play or end
    win: float


@dataclass(frozen=True)
class DealReview(Fields):
    """`score`, before the deal, and `end` go by player."""

    number: int
    dealer: int
    score: Scores
    end: Scores | None
    split: Split


@dataclass(frozen=True)
class Note(Fields):
    """Something written that no game could produce. It stands all the same."""

    deal: int
    line: int | None
    text: str


@dataclass(frozen=True)
class Side(Fields):
    """One player's decisions in sum: `loss` in chance to win, and `cost` in points."""

    name: str
    decisions: int
    errors: int
    labels: dict[str, int]
    loss: float
    cost: float

    @classmethod
    def of(cls, name: str, decisions: Sequence[Decision]) -> Side:
        labels = Counter(decision.label for decision in decisions)
        return cls(
            name,
            len(decisions),
            sum(decision.is_error for decision in decisions),
            {label: labels[label] for label in LABELS},
            fsum(decision.loss for decision in decisions),
            fsum(decision.cost for decision in decisions),
        )


@dataclass(frozen=True)
class GameReview(Result):
    """One game. Its `split` is in the unit of its `aim`: `win` or `match points`."""

    table = "decisions"
    empty = (
        *("deal", "player", "kind", "played", "best", "loss", "cost", "label"),
        *("reason", "question"),
    )
    nullable = ("winner",)
    exported = (
        *("title", "tags", "players", "target", "score", "winner", "aim", "split", "sides"),
        *("notes", "deals", "chances", "decisions"),
    )

    record: Record = field(repr=False)
    aim: Aim
    split: Split
    deals: tuple[DealReview, ...] = field(repr=False)
    chances: tuple[Chance, ...] = field(repr=False)
    decisions: tuple[Decision, ...] = field(repr=False)
    notes: tuple[Note, ...]

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def tags(self) -> dict[str, str]:
        return dict(self.record.tags)

    @property
    def players(self) -> tuple[str, str]:
        return self.record.players

    @property
    def target(self) -> int:
        return self.record.target

    @property
    def score(self) -> Scores:
        return self.record.score

    @property
    def winner(self) -> int | None:
        return self.record.winner

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(Side.of(name, self.by(player)) for player, name in enumerate(self.players))

    def by(self, player: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.player == player]

    def rows(self) -> Iterator[dict[str, Any]]:
        for row, decision in zip(super().rows(), self.decisions, strict=True):
            yield {**row, "question": decision.position.question}

    def report(self) -> Report:
        """Every decision, deal by deal."""
        from cardodds.cribbage.reviewing.reports import game_report

        return game_report(self)

    def summary(self, player: int | None = None) -> Report:
        """Luck and skill and, for a `player`, their errors."""
        from cardodds.cribbage.reviewing.reports import game_summary

        return game_summary(self, player)


@dataclass(frozen=True)
class Review(Result):
    """Every game of a file. `luck` is the mean over them, for whoever is named first."""

    empty = ("game", "name", *GameReview.empty)
    exported = ("games", "sides", "luck")

    games: tuple[GameReview, ...]

    @property
    def sides(self) -> tuple[Side, ...]:
        """By name, over all the games."""
        decisions: dict[str, list[Decision]] = {}
        for game in self.games:
            for player, name in enumerate(game.players):
                decisions.setdefault(name, []).extend(game.by(player))
        return tuple(Side.of(name, theirs) for name, theirs in decisions.items())

    @property
    def luck(self) -> Estimate:
        lucks = [game.split.luck for game in self.games]
        return Estimate.of_mean(fsum(lucks), fsum(luck**2 for luck in lucks), len(lucks))

    def rows(self) -> Iterator[dict[str, Any]]:
        for number, game in enumerate(self.games, 1):
            for row in game.rows():
                yield {"game": number, "name": game.players[row["player"]], **row}

    def report(self) -> Report:
        from cardodds.cribbage.reviewing.reports import file_report

        return self.games[0].report() if len(self.games) == 1 else file_report(self)


def review(
    file: str | PathLike[str] | Record | Iterable[Record],
    *,
    match_points: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Grade every decision in a file of records, or in records from `read_records`.

    A string is always a file's name, never a record's text.
    """
    width, match_points = Run(jobs=jobs).jobs, read_flag("match_points", match_points)
    if isinstance(file, str) and "\n" in file:
        raise UnreadableError("Give a file's name, or pass a text through read_records.", "file")
    if isinstance(file, str | PathLike):
        file = open_records(file)
    records = items_of(file)
    for record in records:
        if not isinstance(record, Record):
            raise UnreadableError(f"{quoted(record)} is not a file's name or a record.", "file")
    if not records:
        raise ImpossibleError("There is no game to review.", "file")
    games = []
    with ThreadPoolExecutor(width) as pool:
        for game in pool.map(partial(review_game, match_points=match_points), records):
            games.append(game)
            if progress:
                progress(len(games), len(records))
    return Review(tuple(games))


def review_game(record: Record, match_points: bool = False) -> GameReview:
    aim: Aim = "match points" if match_points else "win"
    deals, chances, decisions, notes = [], [], [], []
    for deal in record.replayed:
        number, line = deal.deal.number, deal.deal.lines.get("deal")
        made = list(decisions_in(deal, match_points))
        course = Course(deal, made, aim)
        wins = Course(deal, made, "win") if match_points else course
        split = course.split()
        deals.append(DealReview(number, deal.deal.dealer, deal.start, deal.end, split))
        chances += [Chance(number, stage, win) for stage, win in wins.stages.items()]
        notes += [Note(number, line, text) for text in (*deal.notes, *doubts(deal))]
        decisions += made
    whole = joined([deal.split for deal in deals])
    return GameReview(
        record, aim, whole, tuple(deals), tuple(chances), tuple(decisions), tuple(notes)
    )
