"""The engine's searches, called from Python. Each thread has a workspace of its own."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.engine import model, stakes
from cardodds.cribbage.engine.pegging import search
from cardodds.cribbage.engine.sequel import Sequel
from cardodds.cribbage.engine.situation import in_endgame, pegged_so_far
from cardodds.cribbage.engine.stakes import Aim, Way
from cardodds.cribbage.engine.throwing import endgame, midgame
from cardodds.cribbage.engine.throwing.options import THROWS
from cardodds.cribbage.engine.workspace import MOST_HANDS, Workspace, new_workspace
from cardodds.cribbage.play.game import View

type Floats = NDArray[np.float64]

_ENDGAME_HANDS = 1500  # each costs far more there, so beyond this many the rarest are sampled
_threads = threading.local()


class WeighedThrows(NamedTuple):
    worths: list[float]
    ways: list[list[float]] | None  # in an endgame: the chance of each `Way`, by throw


class WeighedCards(NamedTuple):
    worths: list[float]  # by rank
    range: Floats  # the chance of each holding for the other seat


def weigh_throws(view: View, points: Sequence[float], aim: Aim) -> WeighedThrows:
    """For each throw, given its mean total: the chance to win, or the match points."""
    work, worths = workspace(), stakes.stakes(aim, view.seat)
    throws = work.throws
    if in_endgame(view):
        known = model.shipped(endgame=True)
        endgame.weigh_throws(throws, work.shows, work.signals[0], known, worths, view)
        return WeighedThrows(_rounded(throws.worths, endgame.PLACES), throws.ways.tolist())
    throws.points[:], known = points, model.shipped(outcomes=True)
    midgame.weigh_throws(throws, work.sums, work.shows, known, worths, view, 2**THROWS - 1)
    return WeighedThrows(_rounded(throws.worths), None)


def weigh_cards(view: View, aim: Aim | None) -> WeighedCards:
    """The same for each rank that can be laid. With no aim, it is the net points of the play."""
    work = _search(view, aim, search.EVERY_RANK)
    return WeighedCards(_rounded(work.choosing.worths - _net(view, aim)), work.range.chances.copy())


def follow_card(view: View, aim: Aim | None, rank: int) -> Sequel:
    trace = workspace().trace
    for name in Sequel._fields:
        getattr(trace, name)[:] = 0
    trace.going_out[:] = stakes.going_out()
    _search(view, aim, rank)
    trace.worths[:] -= _net(view, aim) * trace.chances
    trace.ways[Way.ANOTHER_DEAL] = max(0, 1 - trace.ways.sum())
    return Sequel(*(getattr(trace, name).copy() for name in Sequel._fields))


def their_next_card(view: View) -> Floats:
    """The chance of each rank, where it is the other seat's turn."""
    return _search(view, "win", search.EVERY_RANK).range.next_moves.copy()


def workspace() -> Workspace:
    if not hasattr(_threads, "workspace"):
        _threads.workspace = new_workspace()
    work: Workspace = _threads.workspace
    return work


def _search(view: View, aim: Aim | None, traced: int) -> Workspace:
    work, near_home = workspace(), aim is not None and in_endgame(view)
    known = model.shipped(endgame=near_home, play=not near_home)
    worths = stakes.stakes(aim, view.seat) if aim else stakes.lead(view.seat)
    hands = _ENDGAME_HANDS if near_home else MOST_HANDS
    search.weigh_cards(work, known, worths, view, search.Task(not aim, hands, True, traced))
    return work


def _net(view: View, aim: Aim | None) -> int:
    """A search for points counts them from the lead, and this many are already pegged."""
    pone, dealer = pegged_so_far(view)
    return 0 if aim else (dealer - pone) * (2 * view.seat - 1)


def _rounded(worths: Floats, places: int = 6) -> list[float]:
    # Rounding makes ties of the differences that are only noise, so that points can break them.
    return [round(worth, places) + 0.0 for worth in worths.tolist()]
