"""The built-in strategies, compiled."""

from inspect import isfunction

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.betting.knowledge import weigh
from cardodds.acey_deucey.betting.staking import Terms
from cardodds.acey_deucey.rules.deal import HIGH_ACE, LOW_ACE
from cardodds.acey_deucey.simulation.packing import BITS, ENDLESS, House, Integers
from cardodds.cards import ACE
from cardodds.compiled import inner, share

share(weigh)
# Inlined, so that a chip of 1 divides nothing.
for rule in filter(isfunction, vars(staking).values()):
    inner(rule)

_MASK = 2**BITS - 1


@inner
def _unpack(packed: int) -> tuple[int, int, int]:
    return packed & _MASK, packed >> BITS & _MASK, packed >> 2 * BITS


@inner
def _best_side(
    deal: np.void, counted: int, left: Integers, cards_left: int
) -> tuple[int, int, int, int]:
    """The side to bet on and its weights, for a player who counts the lowest `counted` ranks."""
    best = (0, 0, 0, 0)
    for side in range(deal["sides"]):
        known, unseen = 0, deal["unseen"][side, counted]
        for rank in range(counted):
            known += left[rank] * deal["packed"][side, rank]
        rest = cards_left - sum(_unpack(known))
        win, outside, stung = _unpack(weigh(known, unseen, rest, sum(_unpack(unseen))))
        if side == 0 or win > best[1]:  # both sides have the same stings
            best = (side, win, outside, stung)
    return best


@inner
def terms_of(house: House, deal: np.void, bankroll: int, pot: int) -> Terms:
    forced, fee = house.forced and deal["can_win"] > 0, house.fee * deal["can_win"]
    smallest, largest = house.smallest, house.largest
    return Terms(bankroll, pot, 1, smallest, largest, deal["sting"], house.pot_sting, forced, fee)


@inner
def _worth(
    house: House, deal: np.void, counted: int, left: Integers, cards_left: int, pot: int
) -> float:
    _, win, outside, stung = _best_side(deal, counted, left, cards_left)
    terms = terms_of(house, deal, ENDLESS, pot)
    total: float = staking.total_worth((win, outside, stung), deal["payment"], float(pot), terms)
    return total / (float(pot) * (win + outside + stung))


@inner
def _ace_worth(
    house: House, deals: NDArray[np.void], counted: int, left: Integers, cards_left: int, pot: int
) -> tuple[float, float, float]:
    """Of an ace called low and high, splits apart, with the chance that another ace is next."""
    rest, all_unseen = cards_left, (13 - counted) * house.copies - (counted == 0)
    for rank in range(counted):
        rest -= left[rank]
    low = high = total = aces = 0.0
    for rank in range(13):
        known, unseen = (left[rank], 0) if rank < counted else (0, house.copies - (rank == ACE))
        weight = weigh(known, unseen, rest, all_unseen)
        if weight:
            left[rank] -= 1
            low += weight * _worth(house, deals[LOW_ACE, rank], counted, left, cards_left - 1, pot)
            high += weight * _worth(
                house, deals[HIGH_ACE, rank], counted, left, cards_left - 1, pot
            )
            left[rank] += 1
            total += weight
            aces += weight * (rank == ACE)
    return low / total, high / total, aces / total


@inner
def call_ace(
    house: House, deals: NDArray[np.void], counted: int, left: Integers, cards_left: int, pot: int
) -> int:
    """The better height for a first ace, weighing fees, forfeits and payouts against the pot."""
    low, high, paired = _ace_worth(house, deals, counted, left, cards_left, pot)
    if paired and deals[HIGH_ACE, ACE]["splits"]:
        left[ACE] -= 1
        high += paired * 2 * _ace_worth(house, deals, counted, left, cards_left - 1, pot)[1]
        left[ACE] += 1
    return staking.better_call(low, high)


@inner
def choose_bet(
    strategy: np.void, deal: np.void, left: Integers, cards_left: int, terms: Terms
) -> tuple[int, int]:
    """The side and the bet."""
    narrow = deal["spread"] < strategy["spread"]
    if narrow and not terms.forced:
        return 0, 0
    side, win, outside, stung = _best_side(deal, strategy["counted"], left, cards_left)
    chances, losing = (win, outside, stung), staking.edge(win, outside, stung, terms.sting) < 0
    if strategy["spread"]:
        if not (narrow or (losing and strategy["counted"] > 0)):
            return side, staking.allowed_bet(chances, terms.pot, terms)
        return side, staking.allowed_bet(chances, 0, terms) if terms.forced else 0
    if losing and not (terms.forced or terms.fee):  # most deals, so they skip the sums below
        return 0, 0
    if strategy["fraction"]:
        return side, staking.bet_for_growth(chances, strategy["fraction"], terms)
    return side, staking.bet_for_profit(chances, strategy["flat"] or terms.pot, terms)
