"""The board: your chances at the start of a deal, and whether to attack or defend."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.advice.endings import MATTERS
from cardodds.cribbage.engine import stakes
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.scores import Score, Standing, read_standing
from cardodds.errors import read_flag
from cardodds.results import Block, HeatMap, Report, Result, percent, points

_CLEARLY = 1.08  # times as valuable, before one kind of point is worth playing for
_NEARBY = (-8, -4, -2, -1, 0, 1, 2, 4, 8)  # holes
_STANCES = {
    "attack": "Attack: a point for you is worth more than a point denied to them.",
    "defend": "Defend: a point denied to them is worth more than a point for you.",
    "balance": "Play for points: yours and theirs are worth about the same.",
}


@dataclass(frozen=True)
class Board(Result):
    """`scoring` and `denying` are what one point is worth, in chance to win or in match points."""

    exported = (
        "score",
        "dealer",
        "win",
        "skunk",
        "skunked",
        "match_points",
        "stance",
        "scoring",
        "denying",
    )

    standing: Standing
    win: float
    skunk: float
    skunked: float
    match_points: float | None
    scoring: float
    denying: float

    @property
    def score(self) -> str:
        return str(self.standing)

    @property
    def dealer(self) -> bool:
        return self.standing.dealer

    @property
    def stance(self) -> str:
        return _stance(self.scoring, self.denying)

    @property
    def wins(self) -> NDArray[np.float64]:
        """The chance to win from this seat, by your score and theirs."""
        win: NDArray[np.float64] = chances_for(self.dealer)[0]
        return win

    def report(self) -> Report:
        headline = (
            f"At {self.standing} you win {percent(self.win)} of games, "
            f"skunk them in {percent(self.skunk)} and are skunked in {percent(self.skunked)}."
        )
        if self.skunk + self.skunked < MATTERS:
            headline = f"At {self.standing} you win {percent(self.win)} of games."
        aim: Aim = "win" if self.match_points is None else "match points"
        mine, theirs = (_around(score) for score in self.standing[:2])
        nearby = stakes.worth_of(chances_for(self.dealer), aim)[np.ix_(mine, theirs)].tolist()
        unit, figure = ("The chance to win", ".0%") if aim == "win" else ("Match points", ".2f")
        title = f"{unit} nearby: your score down, theirs across"
        grid = HeatMap([*map(str, mine)], [*map(str, theirs)], nearby, title, figure)
        return Report(headline, [*self._match_points(), self._advice(), grid])

    def _match_points(self) -> list[Block]:
        if self.match_points is None:
            return []
        worth = f"That is {points(self.match_points)} match points on average."
        to_win = _stance(*_point_worths(self.standing, "win"))
        if to_win == self.stance:
            return [worth]
        usual = "play for points" if to_win == "balance" else to_win
        return [
            f"{worth} The chance of a skunk decides the advice: just to win, you would {usual}."
        ]

    def _advice(self) -> str:
        adds, takes = f"{self.scoring:.2%} to your chance", f"{self.denying:.2%}"
        if self.match_points is not None:
            adds, takes = f"{self.scoring:.3f} match points", f"{self.denying:.3f}"
        mine = "wins you the game" if self.standing.need == 1 else f"adds {adds}"
        theirs = "loses it" if self.standing.their_need == 1 else f"takes away {takes}"
        return (
            f"{_STANCES[self.stance]} One more point of yours {mine}; one more of theirs {theirs}."
        )


def board(
    score: Score,
    dealer: bool | None = None,
    *,
    pone: bool | None = None,
    match_points: bool = False,
) -> Board:
    """Your chances at the start of a deal, between two experts. Your score comes first.

    >>> 0.55 < board("0*-0").win < 0.57
    True
    """
    standing = read_standing(score, dealer, pone)
    aim: Aim = "match points" if read_flag("match_points", match_points) else "win"
    chances = chances_for(standing.dealer)[:, standing.score, standing.other_score]
    win, skunk, skunked = chances.tolist()
    worth = float(stakes.worth_of(chances, aim)) if match_points else None
    return Board(standing, win, skunk, skunked, worth, *_point_worths(standing, aim))


def chances_for(dealer: bool) -> NDArray[np.float64]:
    """To win, skunk and be skunked from a seat, by its score and the other's."""
    return stakes.chances() if dealer else stakes.for_the_other(stakes.chances()).mT


def _point_worths(standing: Standing, aim: Aim) -> tuple[float, float]:
    """What one more point of yours adds before this deal, and what one of theirs takes away."""
    seat = PONE if standing.dealer else DEALER  # in the deal before
    worths = stakes.stakes(aim, seat)
    by_scores, (mine, theirs) = worths.T if seat == DEALER else worths, standing[:2]
    now = by_scores[mine, theirs]
    return float(by_scores[mine + 1, theirs] - now), float(now - by_scores[mine, theirs + 1])


def _stance(scoring: float, denying: float) -> str:
    if scoring > _CLEARLY * denying + 1e-6:
        return "attack"
    return "defend" if denying > _CLEARLY * scoring + 1e-6 else "balance"


def _around(score: int) -> list[int]:
    return [score + holes for holes in _NEARBY if 0 <= score + holes < HOME]
