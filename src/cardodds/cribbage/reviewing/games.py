"""Reviews of whole games, and of files of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import fsum
from os import PathLike
from typing import Any

from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.records.doubts import doubts
from cardodds.cribbage.records.reading import open_records
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.decisions import decisions_in
from cardodds.cribbage.reviewing.findings import Chance, DealReview, Findings, Note, Side
from cardodds.cribbage.reviewing.grading import Decision, read_aim
from cardodds.cribbage.reviewing.reports import file_report, game_report, game_summary
from cardodds.cribbage.reviewing.splitting import DealStages, joined
from cardodds.errors import ImpossibleError, UnreadableError, items_of, quoted, read_flag
from cardodds.probability import Estimate, Run
from cardodds.probability.options import Progress
from cardodds.results import Report, Result

_A_CHUNK = 25  # games, which take longer than starting a process does


@dataclass(frozen=True)
class GameReview(Findings, Result):
    """One game. Its `split` is in the unit of its `aim`: `win` or `match points`.

    Only six-card cribbage for two has a `split` and `chances`.
    """

    table = "decisions"
    empty = (
        *("deal", "player", "kind", "played", "best", "loss", "cost", "label"),
        *("reason", "question"),
    )
    nullable = ("winner",)
    exported = (
        *("title", "tags", "players", "target", "score", "winner", "aim", "split", "sides"),
        *("notes", "deals", "chances", "decisions", "game"),
    )

    def rows(self) -> Iterator[dict[str, Any]]:
        for row, decision in zip(super().rows(), self.decisions, strict=True):
            yield {**row, "question": decision.position.question}

    def report(self) -> Report:
        """Every decision, deal by deal."""
        return game_report(self)

    def summary(self, player: int | None = None) -> Report:
        """Luck and skill and, for a `player`, their errors."""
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
    def luck(self) -> Estimate | None:
        if not (lucks := [game.split.luck for game in self.games if game.split]):
            return None
        return Estimate.of_mean(fsum(lucks), fsum(luck**2 for luck in lucks), len(lucks))

    def rows(self) -> Iterator[dict[str, Any]]:
        for number, game in enumerate(self.games, 1):
            for row in game.rows():
                yield {"game": number, "name": game.players[row["player"]], **row}

    def report(self) -> Report:
        if len(self.games) == 1:
            return self.games[0].report()
        return file_report(self.games, self.sides, self.luck)


def review(
    file: str | PathLike[str] | Record | Iterable[Record],
    *,
    match_points: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Review:
    """Grade every decision in a file of records, or in records from `read_records`.

    A string is always a file's name, never a record's text.
    """
    run = Run(None, jobs, scheduler, progress)
    match_points = read_flag("match_points", match_points)
    if isinstance(file, str) and "\n" in file:
        raise UnreadableError("Give a file's name, or pass a text through read_records.", "file")
    if isinstance(file, str | PathLike):
        file = open_records(file)
    records = items_of(file)
    for record in records:
        if not isinstance(record, Record):
            raise UnreadableError(f"{quoted(record)} is not a file's name or a record.", "file")
        read_aim(match_points, record.rules)
    if not records:
        raise ImpossibleError("There is no game to review.", "file")
    many = len(records) > _A_CHUNK
    task = partial(review_game, match_points=match_points)
    return Review(tuple(run.map(task, records, _A_CHUNK if many else 1, python=many)))


def review_game(record: Record, match_points: bool = False) -> GameReview:
    match_points = match_points or record.match_points
    aim: Aim = "match points" if match_points else "win"
    deals, chances, decisions, notes = [], [], [], []
    for deal in record.replayed:
        number, line = deal.deal.number, deal.deal.lines.get("deal")
        made = list(decisions_in(deal, match_points))
        split = None
        if record.rules.is_usual:
            stages = DealStages(deal, made, aim)
            wins = DealStages(deal, made, "win") if match_points else stages
            split = stages.split()
            chances += [Chance(number, stage, win) for stage, win in wins.stages.items()]
        deals.append(DealReview(number, deal.deal.dealer, deal.start, deal.end, split))
        notes += [Note(number, line, text) for text in (*deal.notes, *doubts(deal))]
        decisions += made
    whole = joined(splits) if (splits := [deal.split for deal in deals if deal.split]) else None
    return GameReview(
        record, aim, whole, tuple(deals), tuple(chances), tuple(decisions), tuple(notes)
    )
