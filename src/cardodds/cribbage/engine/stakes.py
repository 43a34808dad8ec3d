"""What the end of a deal is worth to a seat, at every pair of scores."""

from enum import IntEnum
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage import tables
from cardodds.cribbage.play.game import HOME, skunks
from cardodds.cribbage.play.pegging import DEALER

# [pone's score, the dealer's]. Row 121 is pone's win; the dealer's wins go on for a full count.
type Stakes = NDArray[np.float64]
type Aim = Literal["win", "match points"]
WIN_POINTS, SKUNK_POINTS = 2, 3  # in a tournament, where any loss is 0
TIE_BREAK = 1e-8  # what a point is worth once the game is all but decided
STAKES_SHAPE = HOME + 1, HOME + 80


class Way(IntEnum):
    """How a deal can end, in the order that the chances come."""

    HEELS = 0
    PONE_PEGS_OUT = 1
    DEALER_PEGS_OUT = 2
    PONE_COUNTS_OUT = 3
    DEALER_COUNTS_OUT = 4
    ANOTHER_DEAL = 5


def chances() -> NDArray[np.float64]:
    """The dealer's chances to win, skunk and be skunked, by the dealer's score and pone's."""
    return tables.read("board", "chances").astype(np.float64)


def for_the_other(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    win, skunk, skunked = chances
    return np.array([1 - win, skunked, skunk])


def worth_of(chances: NDArray[np.float64], aim: Aim) -> NDArray[np.float64]:
    """A player's chance to win, or their own match points, from their three chances."""
    win, skunk, _ = chances
    return np.asarray(win if aim == "win" else WIN_POINTS * (win - skunk) + SKUNK_POINTS * skunk)


def after_deal(board: NDArray[np.float64]) -> NDArray[np.float64]:
    """The three chances for a deal's dealer as it ends, from those as the next one starts."""
    after = np.zeros((3, *STAKES_SHAPE))
    after[:, :HOME, :HOME] = for_the_other(board)
    is_skunked = np.array([skunks(score, HOME) > 0 for score in range(HOME)])
    after[0, :HOME, HOME:] = 1
    after[1, :HOME, HOME:] = is_skunked[:, None]
    after[2, HOME, :HOME] = is_skunked
    return after


@cache
def stakes(aim: Aim, seat: int) -> Stakes:
    return _for_seat(chances(), aim, seat)


@cache
def lead(seat: int) -> Stakes:
    """The stakes of playing for points: a seat's own, less the other's."""
    pone, dealer = np.indices(STAKES_SHAPE, np.float64)
    ahead: Stakes = dealer - pone if seat == DEALER else pone - dealer
    return ahead


@cache
def going_out() -> Stakes:
    """Stakes whose worth is the chance that a seat goes out in this deal, by that seat."""
    pone, dealer = np.indices(STAKES_SHAPE)
    return np.array([pone == HOME, (pone < HOME) & (dealer >= HOME)], np.float64)


def for_playing(board: NDArray[np.float64], aim: Aim = "win") -> Stakes:
    """Each seat's stakes, in which points break ties."""
    ends = np.s_[:, np.arange(STAKES_SHAPE[1]).clip(max=HOME)]
    return np.array([_for_seat(board, aim, seat) + TIE_BREAK * lead(seat)[ends] for seat in (0, 1)])


def _for_seat(board: NDArray[np.float64], aim: Aim, seat: int) -> Stakes:
    after = after_deal(board)
    return worth_of(after if seat == DEALER else for_the_other(after), aim)
