"""The shipped tables, gathered in the forms that kernels take."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage import tables
from cardodds.cribbage.engine.holdings import HOLDINGS, KEEPS
from cardodds.layout import Ints, Records, Singles, blank, blanks

REACH = 24  # a deal is an endgame when neither player needs more than this as it starts
NETWORKS, INPUTS, WIDTH, MIDDLE, OUTPUTS = 8, 3400, 64, 16, 3 + 2 * REACH
PILES = 16**3  # by their last three cards
RATE_STEPS = 8  # a shipped rate is rounded to this many steps for each doubling
USUAL_RATE = 128  # the code of a rate of 1


class Habits:
    """What skilled players keep and throw, by seat. Rates are against chance."""

    # An endgame also has the rate of a part of a keep: the mean over its other cards.
    keep_rates: Annotated[Singles, 2, HOLDINGS]
    throw_rates: Annotated[Singles, 2, 91]  # by set of two ranks
    flush_share: Annotated[Singles, 2]  # of the keeps with four different ranks


class Endgame:
    """The weights of the endgame's networks."""

    rows: Annotated[Singles, NETWORKS, INPUTS, WIDTH]
    middle: Annotated[Singles, NETWORKS, MIDDLE, WIDTH]
    outputs: Annotated[Singles, NETWORKS, OUTPUTS, MIDDLE]
    # A seat's best keep is a best reply, and flatters itself. This is the share of its odds that is
    # true, by pone's need, the dealer's and the seat.
    true_odds: Annotated[Singles, REACH + 1, REACH + 1, 2]
    # What each rank would peg, in four bits each. One table's entry is added to the other's.
    on_pile: Annotated[Ints, PILES]
    on_count: Annotated[Ints, 32]


class Strategy(NamedTuple):
    """The play, solved for points."""

    first_child: NDArray[np.int32]
    first_lot: NDArray[np.int32]
    lots: NDArray[np.uint8]


class Pegs(NamedTuple):
    """How the solved play turns out, by seat and keep."""

    chances: NDArray[np.float32]  # of pone's points and the dealer's
    pone_first: NDArray[np.float32]  # when both peg what they need, by those needs less one


class Model(NamedTuple):
    """How a skilled player keeps and lays cards: for points, or in an endgame for the game."""

    habits: Records[Habits]  # in an endgame by pone's need and the dealer's, otherwise at [0, 0]
    strategy: Strategy
    pegs: Pegs
    endgame: Endgame


@cache
def shipped(*, endgame: bool = False, play: bool = False, outcomes: bool = False) -> Model:
    """With the parts that are asked for. The others are left empty, and their files unread."""
    nodes = np.zeros(0, np.int32)
    return Model(
        habits(endgame),
        strategy() if play else Strategy(nodes, nodes, np.zeros(0, np.uint8)),
        pegs() if outcomes else Pegs(*np.zeros((2, 0, 0, 0, 0), np.float32)),
        networks() if endgame else blank(Endgame),
    )


@cache
def habits(endgame: bool = False) -> Records[Habits]:
    found = endgame_habits(partial(tables.load, "endgame")) if endgame else blanks(Habits, 1, 1)
    for_points = found[0, 0]
    for_points.keep_rates[:, KEEPS] = tables.read("throws", "keep_rates")
    for_points.throw_rates[:] = tables.read("throws", "throw_rates")
    for_points.flush_share[:] = tables.read("throws", "flush_share")
    return found


def rates_from(codes: NDArray[np.uint8]) -> NDArray[np.float32]:
    rates = 2 ** ((np.arange(256) - USUAL_RATE) / RATE_STEPS)
    return rates.astype(np.float32)[codes]


def endgame_habits(array: Callable[[str], NDArray[Any]]) -> Records[Habits]:
    found = blanks(Habits, REACH + 1, REACH + 1)
    for name in Habits.__annotations__:
        getattr(found, name)[:] = rates_from(array(name))
    return found


@cache
def networks() -> Endgame:
    return endgame_networks(partial(tables.load, "endgame"))


def endgame_networks(array: Callable[[str], NDArray[Any]]) -> Endgame:
    endgame = blank(Endgame)
    for name in Endgame.__annotations__:
        getattr(endgame, name)[:] = array(name)
    return endgame


@cache
def strategy() -> Strategy:
    # Steps between offsets compress far better than the offsets themselves.
    first_child, first_lot = (
        tables.load("pegging", steps).cumsum(dtype=np.int32) for steps in ("children", "widths")
    )
    return Strategy(first_child, first_lot, tables.load("pegging", "lots"))


@cache
def pegs() -> Pegs:
    plays, pone_first = (tables.load("outcomes", name).astype(np.float32) for name in Pegs._fields)
    return Pegs(plays / plays.sum((2, 3), keepdims=True), pone_first)
