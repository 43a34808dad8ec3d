"""Dealing the hidden hands as the play so far makes them likely, and trying each card on them."""

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine.holdings import FIRST, FIRST_KEEP, NO_RANK, RANKS_HELD, WITH
from cardodds.cribbage.variants.open_play import HAND_BITS, Position
from cardodds.cribbage.variants.policy import Policy, is_option, play_out, worth
from cardodds.layout import wide
from cardodds.probability.splitmix import uniform

type Ints = NDArray[np.int64]
type Floats = NDArray[np.float64]

_DOUBT = 0.6  # points: a card that is this much worse is taken to be laid e times less often
_WHIM = 0.1  # how often a player is taken to lay any card at all


@lean_kernel
def weigh_holdings(
    policy: Policy, rates: Floats, left: Ints, laid: Ints, seat: int, floor: int, weights: Floats
) -> None:
    """How likely a seat is to hold each holding now, up to a factor.

    `laid` has the count, the pile and the rank for each card that it laid, the latest first.
    """
    size = 4 - len(laid)
    for holding in range(FIRST[size, floor], FIRST[size, 13]):
        weight, alike, keep = 1.0, 0, wide(holding)
        for place in range(size):
            rank = RANKS_HELD[holding, place]
            alike = alike + 1 if place and rank == RANKS_HELD[holding, place - 1] else 0
            weight *= max(left[rank] - alike, 0) / (alike + 1)
        for card in range(len(laid)):
            keep = wide(WITH[keep, laid[card, 2]])
            position = Position(wide(0), seat, laid[card, 0], laid[card, 1])
            weight *= _chance_to_lay(policy, position, keep, laid[card, 2])
        weights[holding] = weight * rates[keep - FIRST_KEEP]


@inner
def _chance_to_lay(policy: Policy, position: Position, holding: int, rank: int) -> float:
    chosen, whole, options = worth(policy, position, holding, rank), 0.0, 0
    for place in range(4):
        if is_option(holding, place, position.total):
            other = worth(policy, position, holding, wide(RANKS_HELD[holding, place]))
            whole, options = whole + np.exp((other - chosen) / _DOUBT), options + 1
    return (1 - _WHIM) / whole + _WHIM / options


@lean_kernel
def deal_hands(running: Floats, left: Ints, state: np.uint64, hands: Ints) -> int:
    """Fill `hands` with deals, from the running totals of each seat's weights. It gives how many.

    A seat with no weights gets no cards. Each other seat draws from the whole of `left`, and a deal
    is then kept in proportion to the ways in which those hands can be held at once.
    """
    dealt = 0
    for _ in range(200 * len(hands)):
        drawn, taken, chance = wide(0), wide(0), 1.0
        for seat in range(len(running)):
            state, lot = uniform(state)
            holding = _drawn(running[seat], lot)
            before = taken
            drawn |= holding << HAND_BITS * seat
            for place in range(4):
                rank = wide(RANKS_HELD[holding, place])
                if rank != NO_RANK:
                    gone, others = taken >> 4 * rank & 15, before >> 4 * rank & 15
                    chance *= max(left[rank] - gone, 0) / (left[rank] - gone + others)
                    taken += 1 << 4 * rank
        state, lot = uniform(state)
        if lot < chance:
            hands[dealt] = drawn
            dealt += 1
            if dealt == len(hands):
                break
    return dealt


@inner
def _drawn(running: Floats, lot: float) -> int:
    low, high, wanted = 0, len(running) - 1, lot * running[-1]
    while low < high and running[-1] > 0:
        middle = (low + high) // 2
        low, high = (low, middle) if running[middle] > wanted else (middle + 1, high)
    return low


@lean_kernel
def try_cards(
    policy: Policy, position: Position, hands: Ints, ranks: Ints, needs: int, pegged: Ints
) -> None:
    """Fill `pegged[card, deal]`, with the other seats holding each deal of `hands`."""
    known, seat, total, pile = position
    for deal in range(len(hands)):
        dealt = Position(known | hands[deal], seat, total, pile)
        for card in range(len(ranks)):
            pegged[card, deal] = play_out(policy, dealt, ranks[card], needs)
