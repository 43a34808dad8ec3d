"""The engine's searches, called from Python. Each thread has its own room to think."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.engine import model
from cardodds.cribbage.engine.shows import Shows
from cardodds.cribbage.engine.stakes import Aim, stakes
from cardodds.cribbage.play.game import View
from cardodds.cribbage.play.layout import blank

_rooms = threading.local()


class Weighed(NamedTuple):
    worths: list[float]  # by rank
    range: NDArray[np.float64]  # the chance of each holding for the other seat


def throw_worths(view: View, points: Sequence[float], aim: Aim) -> list[float]:
    """For each throw, given its mean total: the chance to win, or the net match points."""
    from cardodds.cribbage.engine import throwing

    work = _room(throwing.Throwing)
    work.points[:] = points
    every = 2**throwing.THROWS - 1
    throwing.weigh_throws(
        work, _room(Shows), model.habits(), model.pegs(), stakes(aim), view, every
    )
    return _reported(work.worths, aim)


def card_worths(view: View, aim: Aim | None, ignoring: int | None = None) -> Weighed:
    """The same for each rank that can be laid.

    With no aim, it is the net points still to be pegged, `ignoring` those of one seat if given.
    """
    from cardodds.cribbage.engine import search, search_state, strategy

    work = _room(search_state.Search)
    work.ignored[:] = np.arange(2) == ignoring
    tables = strategy.shipped(), model.habits(), stakes(aim or "win")
    search.weigh_cards(work, _room(Shows), *tables, view, aim is None)
    return Weighed(_reported(work.worths, aim), work.range.copy())


def _reported(worths: NDArray[np.float64], aim: Aim | None) -> list[float]:
    # Rounding makes ties of the differences that are only noise, so that points can break them.
    figures = ((worths + 1) / 2).clip(0, 1) if aim == "win" else worths
    return [round(figure, 6) + 0.0 for figure in figures.tolist()]


def _room[State](kind: type[State]) -> State:
    rooms: dict[str, State] = vars(_rooms)
    if kind.__name__ not in rooms:
        rooms[kind.__name__] = blank(kind)
    return rooms[kind.__name__]
