"""A table with a row for each deal of a match, from which its figures and its rows both come."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.play.game import CRIB, HAND, HEELS, NOBODY, PEGGING, SKUNK, Game
from cardodds.cribbage.play.rules import Rules
from cardodds.probability.runner import Columns

type Ints = NDArray[np.int64]

KINDS = {"hand": HAND, "crib": CRIB, "pegging": PEGGING, "heels": HEELS}


class Deals(NamedTuple):
    """Dealers and winners are sides, and all but a game's last deal are won by `NOBODY`."""

    dealers: Ints
    winners: Ints
    scores: Ints  # by side, as the deal ended
    points: Ints  # by side and how they were scored, even past the target

    @classmethod
    def of(cls, rows: list[list[int]], sides: int) -> Self:
        """From rows that hold the four fields end to end."""
        table = np.array(rows, np.int64)
        points = table[:, 2 + sides :].reshape(-1, sides, len(KINDS))
        return cls(table[:, 0], table[:, 1], table[:, 2 : 2 + sides], points)

    @classmethod
    def of_compiled(cls, games: list[list[Game]]) -> Self:
        rows: list[list[Any]] = []
        for deals in games:
            gains = np.diff([deal.points.ravel() for deal in deals], axis=0, prepend=0).tolist()
            for deal, gain in zip(deals, gains, strict=True):
                rows.append([deal.dealer, deal.winner, *deal.scores, *gain])
        return cls.of(rows, 2)

    @property
    def lasts(self) -> Ints:
        """The row of each game's last deal."""
        return np.flatnonzero(self.winners != NOBODY)

    @property
    def firsts(self) -> Ints:
        return np.append(0, self.lasts[:-1] + 1)

    def sums(self, rules: Rules) -> Ints:
        """In the columns of `engine.referee`, a row for each set of games on the same cards."""
        firsts, lasts = self.firsts, self.lasts
        winners, is_skunk = self.winners[lasts], self.scores[lasts].min(1) <= rules.target - SKUNK
        counts = (
            *(np.ones_like(lasts), lasts + 1 - firsts, winners == 0),
            *(is_skunk & (winners == 0), is_skunk & (winners != 0)),
            winners == self.dealers[firsts],
        )
        points = np.add.reduceat(self.points, firsts).reshape(len(lasts), -1)
        sets = np.arange(0, len(lasts), rules.sides)
        return np.add.reduceat(np.column_stack([*counts, points]), sets)

    def by_game(self) -> Columns:
        firsts, lasts = self.firsts, self.lasts
        return {
            "game": np.arange(len(lasts)),
            "first_dealer": self.dealers[firsts] + 1,
            "winner": self.winners[lasts] + 1,
            "deals": lasts + 1 - firsts,
            **_by_side(self.scores[lasts], np.add.reduceat(self.points, firsts)),
        }

    def by_deal(self) -> Columns:
        rows = np.arange(len(self.dealers))
        games = self.lasts.searchsorted(rows)
        return {
            "game": games,
            "deal": rows - self.firsts[games] + 1,
            "dealer": self.dealers + 1,
            **_by_side(self.scores, self.points),
        }


def _by_side(scores: Ints, points: Ints) -> Columns:
    figures = {"score": scores} | {name: points[..., kind] for name, kind in KINDS.items()}
    return {
        f"{name}_{side}": column
        for name, by_side in figures.items()
        for side, column in enumerate(by_side.T, 1)
    }
