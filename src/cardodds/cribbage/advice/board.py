"""The board: your chances at the start of a deal, and whether to attack or defend."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.advice.course import Course, average_course
from cardodds.cribbage.advice.endings import MATTERS
from cardodds.cribbage.engine import stakes
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.play.scores import Score, Standing, read_standing
from cardodds.cribbage.variants import habits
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
        "game",
        "score",
        "dealer",
        "win",
        "skunk",
        "skunked",
        "match_points",
        "stance",
        "scoring",
        "denying",
        "on_course",
        "hole",
    )

    standing: Standing
    win: float
    skunk: float
    skunked: float
    match_points: float | None
    scoring: float
    denying: float
    game: str
    _chances: NDArray[np.float64] = field(repr=False, compare=False)  # the dealer's, at every score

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
        win: NDArray[np.float64] = chances_for(self.dealer, self._chances)[0]
        return win

    @cached_property
    def course(self) -> Course:
        return average_course(self.standing, self.game)

    @property
    def on_course(self) -> str:
        """Who counts out first if every deal is an average one: `you` or `they`."""
        return "you" if self.course.is_yours else "they"

    @property
    def hole(self) -> int | None:
        """The least that makes you the favourite after this deal, if theirs is an average one."""
        standing, theirs = self.standing, self.course.their_hole
        if theirs >= HOME:
            return None
        wins = chances_for(not self.dealer, self._chances)[0, standing.score + 1 :, theirs]
        return standing.score + 1 + int(np.append(wins > 0.5, True).argmax()) - standing.head_start

    def report(self) -> Report:
        headline = (
            f"At {self.standing} you win {percent(self.win)} of games, "
            f"skunk them in {percent(self.skunk)} and are skunked in {percent(self.skunked)}."
        )
        if self.skunk + self.skunked < MATTERS:
            headline = f"At {self.standing} you win {percent(self.win)} of games."
        aim: Aim = "win" if self.match_points is None else "match points"
        head_start, chances = self.standing.head_start, chances_for(self.dealer, self._chances)
        mine, theirs = (_around(score, head_start) for score in self.standing[:2])
        nearby = stakes.worth_of(chances, aim)[np.ix_(mine, theirs)].tolist()
        unit, figure = ("The chance to win", ".0%") if aim == "win" else ("Match points", ".2f")
        title = f"{unit} nearby: your score down, theirs across"
        down, across = ([str(score - head_start) for score in each] for each in (mine, theirs))
        grid = HeatMap(down, across, nearby, title, figure)
        return Report(headline, [*self._match_points(), self._position(), self._advice(), grid])

    def _position(self) -> str:
        course, head_start = self.course, self.standing.head_start
        when = "this deal" if course.deals == 1 else f"deal {course.deals}, counting this one"
        ahead = (
            f"On average cards, {self.on_course} are on course to count out first, in {when}, "
            f"with {'them' if course.is_yours else 'you'} {course.short} short."
        )
        if self.hole is None:
            return ahead if course.is_yours else f"{ahead} You must get home before they do."
        goal = "Count out" if self.hole + head_start == HOME else f"Reach hole {self.hole}"
        return (
            f"{ahead} {goal} this deal to be the favourite, if they get to their usual "
            f"{course.their_hole - head_start}."
        )

    def _match_points(self) -> list[Block]:
        if self.match_points is None:
            return []
        worth = f"That is {points(self.match_points)} match points on average."
        to_win = _stance(*_point_worths(self.standing, "win", self._chances))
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
    variant: str | None = None,
    target: int | None = None,
) -> Board:
    """Your chances at the start of a deal, between two experts. Your score comes first.

    >>> 0.55 < board("0*-0").win < 0.57
    True
    """
    rules = read_rules(variant, target=target)
    standing = read_standing(score, dealer, pone, rules.target)
    whole = stakes.chances() if rules.is_usual else habits.five_card_board()
    aim: Aim = "match points" if read_flag("match_points", match_points) else "win"
    chances = chances_for(standing.dealer, whole)[:, standing.score, standing.other_score]
    win, skunk, skunked = chances.tolist()
    worth = float(stakes.worth_of(chances, aim)) if match_points else None
    return Board(
        standing,
        win,
        skunk,
        skunked,
        worth,
        *_point_worths(standing, aim, whole),
        rules.name,
        whole,
    )


def chances_for(dealer: bool, whole: NDArray[np.float64]) -> NDArray[np.float64]:
    """To win, skunk and be skunked from a seat, by its score and the other's."""
    return whole if dealer else stakes.for_the_other(whole).mT


def _point_worths(standing: Standing, aim: Aim, whole: NDArray[np.float64]) -> tuple[float, float]:
    """What one more point of yours adds before this deal, and what one of theirs takes away."""
    seat = PONE if standing.dealer else DEALER  # in the deal before
    after = stakes.after_deal(whole)
    worths = stakes.worth_of(after if seat == DEALER else stakes.for_the_other(after), aim)
    by_scores, (mine, theirs) = worths.T if seat == DEALER else worths, standing[:2]
    now = by_scores[mine, theirs]
    return float(by_scores[mine + 1, theirs] - now), float(now - by_scores[mine, theirs + 1])


def _stance(scoring: float, denying: float) -> str:
    if scoring > _CLEARLY * denying + 1e-6:
        return "attack"
    return "defend" if denying > _CLEARLY * scoring + 1e-6 else "balance"


def _around(score: int, head_start: int) -> list[int]:
    return [score + holes for holes in _NEARBY if head_start <= score + holes < HOME]
