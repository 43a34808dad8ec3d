"""A quick way to lay cards, learned by self-play. It sees only its own hand and the count.

A card's worth is what it pegs, and a sum of weights for the things that it leaves behind.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine.holdings import FIRST, FIRST_KEEP, RANKS_HELD, WITHOUT
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play import pegging
from cardodds.cribbage.variants.open_play import OVER, Position, holding_at, lay, points_for
from cardodds.layout import wide

SIDE_BITS = 8  # each side's points, or its need, are packed into one integer
NO_NEEDS = 0xFFFFFF
# Where each kind of weight starts. All but the last kind go by the number of cards left in hand.
_ON_PILE, _ON_COUNT, _BY_SEAT, _HELD_WITH_COUNT, _HELD_WITH_CARD, _HELD, WEIGHTS = np.cumsum(
    [0, 4 * 32 * 256, 4 * 32 * 16, 4 * 32 * 4, 4 * 32 * 16, 4 * 4 * 256, 4 * FIRST_KEEP]
).tolist()
_TWO, _THREE = int(FIRST[2, 0]), int(FIRST[3, 0])


class Policy(NamedTuple):
    players: int
    sides: int
    aim: int  # what a point of your own is worth: -1 in lowball
    weights: NDArray[np.float32]


@inner
def is_option(holding: int, place: int, total: int) -> bool:
    """Whether the card at this place fits, and is the first of its rank."""
    rank = RANKS_HELD[holding, place]
    fits = rank <= pegging.ceiling(total)
    return bool(fits and (place == 0 or rank != RANKS_HELD[holding, place - 1]))


@inner
def features(position: Position, holding: int, rank: int) -> tuple[int, ...]:
    """The places of the weights for laying a rank."""
    rest = wide(WITHOUT[holding, rank])
    left = (rest > 0) + (rest >= _TWO) + (rest >= _THREE)
    total = position.total + pips(rank)
    stage, top = 32 * left + total, (position.pile & 15) << 4 | rank
    a, b, c = wide(RANKS_HELD[rest, 0]), wide(RANKS_HELD[rest, 1]), wide(RANKS_HELD[rest, 2])
    with_count = _HELD_WITH_COUNT + 16 * stage
    with_card = _HELD_WITH_CARD + 256 * (stage >> 3) + 16 * rank
    return (
        *(_ON_PILE + 256 * stage + top, _ON_COUNT + 16 * stage + rank),
        *(_BY_SEAT + 4 * stage + position.seat, _HELD + 4 * rest + position.seat),
        *(with_count + a, with_count + b, with_count + c),
        *(with_card + a, with_card + b, with_card + c),
    )


@inner
def worth(policy: Policy, position: Position, holding: int, rank: int) -> float:
    found = float(policy.aim * points_for(rank, position.total, position.pile))
    for feature in features(position, holding, rank):
        found += policy.weights[feature]
    return found


@lean_kernel
def best_rank(policy: Policy, position: Position) -> int:
    holding = holding_at(position.hands, position.seat)
    best, most = wide(RANKS_HELD[holding, 0]), -np.inf
    if RANKS_HELD[holding, 1] <= pegging.ceiling(position.total):
        for place in range(4):
            if is_option(holding, place, position.total):
                rank = wide(RANKS_HELD[holding, place])
                found = worth(policy, position, holding, rank)
                if found > most:
                    best, most = rank, found
    return best


@lean_kernel
def play_out(policy: Policy, position: Position, rank: int, needs: int) -> int:
    """Each side's points from this card on, until the play ends or a side pegs what it needs."""
    pegged = 0
    while True:
        shift = SIDE_BITS * (position.seat % policy.sides)
        position, points = lay(policy.players, position, rank)
        pegged += points << shift
        if position.seat == OVER or pegged >> shift & 255 >= needs >> shift & 255:
            return pegged
        rank = best_rank(policy, position)


@inner
def lead_of(sides: int, pegged: int, seat: int) -> float:
    """A seat's side's points, less the mean of the other sides'."""
    mine = pegged >> SIDE_BITS * (seat % sides) & 255
    return mine - (pegged % 255 - mine) / (sides - 1)  # the remainder is the sum of the bytes
