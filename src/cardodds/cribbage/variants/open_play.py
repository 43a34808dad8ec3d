"""The play with every hand face up, for two to four players, as kernels take it.

Nobody needs to say go here: the turn passes to the next player who has a card that fits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel, share
from cardodds.cribbage.engine.holdings import RANKS_HELD, WITH, WITHOUT
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play import pegging
from cardodds.layout import wide

share(*pegging.RULES)

OVER = -1  # in place of a seat
HAND_BITS = 12


class Position(NamedTuple):
    hands: int  # each seat's holding, in `HAND_BITS`
    seat: int
    total: int  # the count
    pile: int


@inner
def holding_at(hands: int, seat: int) -> int:
    return hands >> HAND_BITS * seat & (1 << HAND_BITS) - 1


@inner
def points_for(rank: int, total: int, pile: int) -> int:
    """What a rank pegs on a count and its pile, short of a go."""
    total, pile = total + pips(rank), pile << 4 | rank + 1
    return pegging.count_points(total) + pegging.pair_points(pile) + pegging.run_points(pile)


@inner
def lay(players: int, position: Position, rank: int) -> tuple[Position, int]:
    """The position after a card, and its points, with any go that it earns."""
    hands, seat, total, pile = position
    holding = holding_at(hands, seat)
    hands ^= (holding ^ wide(WITHOUT[holding, rank])) << HAND_BITS * seat
    points = points_for(rank, total, pile)
    total, pile = total + pips(rank), pile << 4 | rank + 1
    following = _next_to_lay(players, hands, seat, total)
    if following != OVER:
        return Position(hands, following, total, pile), points
    leader = _next_to_lay(players, hands, seat, wide(0))
    return Position(hands, leader, wide(0), wide(0)), points + (total < pegging.MOST)


@inner
def _next_to_lay(players: int, hands: int, seat: int, total: int) -> int:
    for _ in range(players):
        seat = seat + 1 if seat + 1 < players else 0
        if RANKS_HELD[holding_at(hands, seat), 0] <= pegging.ceiling(total):
            return seat
    return OVER


@lean_kernel
def play_one_count(orders: NDArray[np.int64], pegged: NDArray[np.int64]) -> None:
    """Five-card plays, in which each seat lays the first of `orders[play, seat]` that fits.

    `pegged[play, card, seat]` is the points so far, after each of six cards.
    """
    for play in range(len(orders)):
        hands, laid = wide(0), 0
        for seat in range(2):
            a, b, c = orders[play, seat, 0], orders[play, seat, 1], orders[play, seat, 2]
            hands |= wide(WITH[WITH[a + 1, b], c]) << HAND_BITS * seat
        position, pone, dealer = Position(hands, wide(0), wide(0), wide(0)), 0, 0
        for card in range(6):
            if position.total or not card:
                seat, place = position.seat, 0
                room = pegging.ceiling(position.total)
                while laid >> 3 * seat + place & 1 or orders[play, seat, place] > room:
                    place += 1
                laid |= 1 << 3 * seat + place
                position, points = lay(wide(2), position, orders[play, seat, place])
                pone, dealer = pone + points * (1 - seat), dealer + points * seat
            pegged[play, card, 0], pegged[play, card, 1] = pone, dealer
