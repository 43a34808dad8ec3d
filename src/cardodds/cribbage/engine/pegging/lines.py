"""What a search of the play is about, and the lines of play that it follows."""

from typing import NamedTuple

from cardodds.compiled import inner
from cardodds.cribbage.engine.holdings import WITHOUT
from cardodds.cribbage.engine.model import Endgame, Habits, Strategy
from cardodds.cribbage.engine.stakes import Stakes
from cardodds.cribbage.engine.strategy import child
from cardodds.cribbage.engine.workspace import Workspace
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, GO
from cardodds.layout import wide


class Line(NamedTuple):
    """A play as far as it has gone."""

    position: int
    moves: int
    node: int  # of the solved strategy
    mine: int  # the holding of the seat that searches
    pone: int  # the scores
    dealer: int


class Search(NamedTuple):
    """What stays the same all through one search."""

    seat: int
    for_points: bool  # then the stakes are of the pegging alone, from no score
    in_endgame: bool
    opening: Line  # before the lead
    moves_made: int  # since then
    habits: Habits
    strategy: Strategy
    endgame: Endgame
    stakes: Stakes
    work: Workspace


@inner
def after(search: Search, line: Line, move: int) -> Line:
    """The line with one more move."""
    tree = search.strategy.first_child
    node = 0 if search.in_endgame else child(tree, line.node, line.position, move)
    lays = move != GO and pegging.turn(line.position) == search.seat
    mine = wide(WITHOUT[line.mine, move]) if lays else line.mine
    position, points = pegging.step(line.position, move)
    to_dealer = points * pegging.last(position)
    pone, dealer = line.pone + points - to_dealer, line.dealer + to_dealer
    return Line(position, pegging.with_move(line.moves, move), node, mine, pone, dealer)


@inner
def is_won(line: Line) -> bool:
    return max(line.pone, line.dealer) >= HOME


@inner
def mover_needs(line: Line) -> int:
    return HOME - (line.dealer if pegging.turn(line.position) == DEALER else line.pone)
