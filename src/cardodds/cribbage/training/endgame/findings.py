"""What `measure endgame` finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardodds.probability import Estimate
from cardodds.results import Fields, Report, Result, Table, percent, points

_ERRORS_IN_MARGIN = NormalDist().inv_cdf(0.975)


def mean_of(samples: ArrayLike) -> Estimate:
    found = np.asarray(samples, np.float64)
    return Estimate.of_mean(float(found.sum()), float((found**2).sum()), len(found))


@dataclass(frozen=True)
class Figure(Fields):
    """A stated chance to win, and the share of games that were won."""

    score: str
    choice: str
    stated: float
    won: Estimate

    @classmethod
    def of(cls, score: str, choice: str, stated: ArrayLike, wins: NDArray[np.float64]) -> Self:
        """Where each game has its own stated chance, the luck of the deal leaves the interval."""
        mean = float(np.asarray(stated).mean())
        return cls(score, choice, mean, mean_of(wins - np.asarray(stated) + mean))

    @property
    def error(self) -> float:
        return self.stated - self.won.value


@dataclass(frozen=True)
class BestReply(Fields):
    """What an exact best reply adds to its chance to win, against the model's cards."""

    score: str
    pone: Estimate
    dealer: Estimate
    both: Estimate


@dataclass(frozen=True)
class EndgameCheck(Result):
    table = "best_throws"

    deals: int
    seed: int
    best_throws: tuple[Figure, ...]  # at each score and in each seat
    replayed: tuple[Figure, ...]  # the worst of those, again
    throws: tuple[Figure, ...]  # single figures
    cards: tuple[Figure, ...]
    given_up: Estimate  # by the advised throw, to its best rival
    best_replies: tuple[BestReply, ...]

    def report(self) -> Report:
        worst = max(abs(figure.error) for figure in self.replayed)
        kinds = {
            "Best throws, by score and seat": self.best_throws,
            "Single throws": self.throws,
            "Single cards": self.cards,
        }
        errors = [
            (kind, str(len(figures)), *(_in_points(each(figures)) for each in (_bias, _typical)))
            for kind, figures in kinds.items()
            if figures
        ]
        replays = [(each.score, percent(each.stated), percent(each.won)) for each in self.replayed]
        replies = [
            (each.score, *map(_in_points, (each.pone, each.dealer, each.both)))
            for each in self.best_replies
        ]
        return Report(
            f"The best throw's stated chance is typically {_in_points(_typical(self.best_throws))} "
            f"points from the result, and {_in_points(worst)} at worst. The advised throw gives up "
            f"{_in_points(self.given_up)} to its best rival.",
            [
                Table(("Stated chances", "Figures", "Too high by", "Typical error"), errors),
                Table(("Score", "Stated", "Won"), replays, "The worst scores, played again"),
                Table(("Score", "Pone", "Dealer", "Both"), replies, "What a best reply gains"),
                "Points are percentage points. A typical error is the root of the mean square, "
                f"less sampling noise. {self.deals:,} deals a score. Seed {self.seed}.",
            ],
        )


def _bias(figures: Sequence[Figure]) -> float:
    return float(np.mean([figure.error for figure in figures]))


def _typical(figures: Sequence[Figure]) -> float:
    squares = [each.error**2 - (each.won.margin / _ERRORS_IN_MARGIN) ** 2 for each in figures]
    return float(np.sqrt(max(np.mean(squares), 0)))


def _in_points(chance: float | Estimate) -> str:
    if isinstance(chance, Estimate):
        return points(Estimate(100 * chance.value, 100 * chance.low, 100 * chance.high))
    return points(100 * chance)
