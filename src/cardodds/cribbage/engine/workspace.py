"""The memory that one thread's searches work in. Kernels make no arrays, so all of it is here."""

from typing import Annotated, NamedTuple

import numpy as np

from cardodds.cribbage.engine.endgame.cards import Reading
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.holdings import HOLDINGS
from cardodds.cribbage.engine.shows import SHOW_POINTS, Shows
from cardodds.cribbage.engine.stakes import STAKES_SHAPE, Way
from cardodds.cribbage.engine.throwing.midgame import Sums
from cardodds.cribbage.engine.throwing.options import THROWS, Throws
from cardodds.cribbage.play.pegging import GO
from cardodds.layout import Floats, Indices, Int, Ints, Records, Seed, blank, blanks

MOST_HANDS = 40_000  # every keep with every cut, and again with a flush and with nobs
_TURNS = 8  # of the other seat's, goes included
_ENTRIES = MOST_HANDS * (1 + 4 + 3 + 2 + 3)  # a list is split by card, and copied by a go
_PEGGED = 32  # by one player in one play


class Range:
    """The hands that the other seat may have, as linked lists of entries.

    The first entries are the hands themselves. Each turn of theirs splits a list by the move made.
    """

    chances: Annotated[Floats, HOLDINGS]  # of each holding, where the search began
    next_moves: Annotated[Floats, GO + 1]  # and of each move, if it was their turn
    # By hand.
    cut: Annotated[Indices, MOST_HANDS]
    points: Annotated[Indices, MOST_HANDS]  # in the show
    shares: Annotated[Floats, MOST_HANDS, 4]  # of each card, by number in the list being split
    # By entry.
    hand: Annotated[Indices, _ENTRIES]
    holding: Annotated[Indices, _ENTRIES]
    weight: Annotated[Floats, _ENTRIES]
    following: Annotated[Indices, _ENTRIES]
    heads: Annotated[Ints, _TURNS, GO + 1]  # of the list for each move


class ShowWorths:
    """What the show was found to be worth: by cut, each seat's pegging and the other's hand."""

    worths: Annotated[Floats, 13, _PEGGED, _PEGGED, SHOW_POINTS]
    stamps: Annotated[Indices, 13, _PEGGED, _PEGGED, SHOW_POINTS]  # which search found it
    stamp: Int


class Trace:
    """Where `tracing` adds up a `Sequel`, which describes the fields."""

    worths: Annotated[Floats, HOLDINGS]
    chances: Annotated[Floats, HOLDINGS]
    ways: Annotated[Floats, len(Way)]
    cards: Annotated[Floats, 2, 4, 13, 13, 16]
    goes: Annotated[Floats, 2]
    going_out: Annotated[Floats, 2, *STAKES_SHAPE]  # the caller copies `stakes.going_out` here


class Choosing:
    generator: Seed
    pricing: Annotated[Ints, 4, THROWS]
    worths: Annotated[Floats, 13]  # of laying each rank


class Workspace(NamedTuple):
    choosing: Choosing
    shows: Shows
    throws: Throws
    sums: Sums
    range: Range
    show_worths: ShowWorths
    reading: Reading
    signals: Records[Signals]  # one for each card held
    trace: Trace


def new_workspace(seed: np.uint64 | int = 0) -> Workspace:
    work = Workspace(
        *(blank(Choosing), blank(Shows), blank(Throws), blank(Sums), blank(Range)),
        *(blank(ShowWorths), blank(Reading), blanks(Signals, 4), blank(Trace)),
    )
    work.choosing.generator = np.uint64(seed)
    return work
