"""Reading the solved pegging strategy.

Every card and go is public, so the play is one tree, and a node's children lie side by side: the
go first, then the ranks. Where the mover has a choice, each of their holdings has a row that
shares 15 lots among its cards. The row keeps the running totals but the last, in half a byte each.
"""

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import KING
from cardodds.compiled import inner, share
from cardodds.cribbage.engine.holdings import FIRST, RANKS_HELD
from cardodds.cribbage.engine.model import Strategy
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.layout import wide

share(*pegging.RULES)

LOTS = 15


@inner
def is_ending(position: int) -> bool:
    """With at most a card each the rest is forced, and the tree stops."""
    return max(pegging.held(position, PONE), pegging.held(position, DEALER)) <= 1


@inner
def choosers(position: int) -> tuple[int, int]:
    """The range of holdings that have a row here; empty where nobody could have a choice."""
    seat = pegging.turn(position)
    size, floor, ceiling = (
        pegging.held(position, seat),
        pegging.floor(position, seat),
        pegging.ceiling(position),
    )
    first = FIRST[size, floor]
    return first, FIRST[size, ceiling + 1] if size > 1 and ceiling > floor else first


@inner
def child(first_child: NDArray[np.int32], node: int, position: int, move: int) -> int:
    """The node after a move. From an ending on, nodes mean nothing."""
    if is_ending(position):
        return 0
    if move == GO:
        return wide(first_child[node])
    can_go = pegging.ceiling(position) < KING
    return int(first_child[node] + can_go + move - pegging.floor(position, pegging.turn(position)))


@inner
def node_after(first_child: NDArray[np.int32], moves: int) -> int:
    position, node = pegging.opening(0), 0
    for age in range(pegging.moves_in(moves) - 1, -1, -1):
        move = pegging.move_in(moves, age)
        node, position = child(first_child, node, position, move), pegging.step(position, move)[0]
    return node


@inner
def has_choice(position: int, holding: int) -> bool:
    """Whether two different ranks fit."""
    lowest, ceiling = RANKS_HELD[holding, 0], pegging.ceiling(position)
    found = False
    for place in range(1, 4):
        found |= (RANKS_HELD[holding, place] > lowest) & (RANKS_HELD[holding, place] <= ceiling)
    return found


@inner
def forced_move(position: int, holding: int) -> int:
    """The lowest card, or a go if even that doesn't fit."""
    lowest = wide(RANKS_HELD[holding, 0])
    return lowest if lowest <= pegging.ceiling(position) else GO


@inner
def sure_move(position: int, holding: int, need: int) -> int:
    """A forced move, or a rank that pegs out at once, which nobody passes up; otherwise -1."""
    if not has_choice(position, holding):
        return forced_move(position, holding)
    for place in range(4 if need <= pegging.MOST_AT_ONCE else 0):
        rank = wide(RANKS_HELD[holding, place])
        if rank <= pegging.ceiling(position) and pegging.step(position, rank)[1] >= need:
            return rank
    return -1


@inner
def is_option(position: int, holding: int, place: int) -> bool:
    """Whether the card at this place fits, and is the first of its rank."""
    rank = RANKS_HELD[holding, place]
    return bool(
        rank <= pegging.ceiling(position) and (place == 0 or rank != RANKS_HELD[holding, place - 1])
    )


@inner
def lots_through(strategy: Strategy, node: int, position: int, holding: int, place: int) -> int:
    """The lots of a holding's cards, from its lowest up to `place`. It must have a choice."""
    stored = pegging.held(position, pegging.turn(position)) - 1
    if place < 0:
        return 0
    if place >= stored:
        return LOTS
    at = strategy.first_lot[node] + (holding - choosers(position)[0]) * stored + place
    return wide(strategy.lots[at >> 1] >> 4 * (at & 1) & 15)


@inner
def chance_of(strategy: Strategy, node: int, position: int, holding: int, place: int) -> float:
    """How often the strategy lays the card at this place."""
    through = lots_through(strategy, node, position, holding, place)
    return (through - lots_through(strategy, node, position, holding, place - 1)) / LOTS


@inner
def solved_move(strategy: Strategy, node: int, position: int, holding: int, lot: int) -> int:
    """The strategy's move, for a lot drawn from 0 to 14."""
    if not has_choice(position, holding):
        return forced_move(position, holding)
    place = 0
    while lots_through(strategy, node, position, holding, place) <= lot:
        place += 1
    return wide(RANKS_HELD[holding, place])
