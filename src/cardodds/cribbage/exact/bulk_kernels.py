"""The compiled loops behind `score_many` and `discard_many`.

Each checks its rows as it goes, and returns how many it did before meeting a faulty one.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK
from cardodds.compiled import inner, kernel, share
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import PLACE_VALUES
from cardodds.cribbage.exact.throw_tables import Factors
from cardodds.cribbage.exact.throw_totals import Splits, add_suit_totals, draws, nobs_cuts, orders

share(add_suit_totals, draws, nobs_cuts, orders)

# What each card adds to a hand's key, by its place. The low half is the hand's index in
# `points_by_ranks`, and the high half its index in `suit_points`.
_CARDS = np.arange(52)
_KINDS = (_CARDS & 3) + 4 * (_CARDS >> 2 == JACK)
_KEYS = np.array(
    [(_CARDS >> 2) * 13**place + (_KINDS << 32 + 3 * place) for place in range(5)], np.uint64
)


@cache
def suit_points(crib: bool) -> NDArray[np.uint8]:
    """Flush and nobs for five cards, of which only the suit and being a jack matter."""
    kinds = np.array([0, 1, 2, 3, *range(4 * JACK, 4 * JACK + 4)])
    cut, *hand = np.ix_(*[kinds] * 5)
    points: Any = show.flush(*hand, cut, crib) + show.nobs(*hand, cut)  # type: ignore[call-arg]
    return np.ravel(points).astype(np.uint8)


@kernel
def score_rows(
    hands: NDArray[Any], out: NDArray[np.int16], ranks: NDArray[np.uint8], suits: NDArray[np.uint8]
) -> int:
    for row in range(len(hands)):
        a, b, c, d, e = hands[row, 0], hands[row, 1], hands[row, 2], hands[row, 3], hands[row, 4]
        if (a > 51) | (b > 51) | (c > 51) | (d > 51) | (e > 51):
            return row
        if (a == b) | (a == c) | (a == d) | (a == e) | (b == c):
            return row
        if (b == d) | (b == e) | (c == d) | (c == e) | (d == e):
            return row
        key = _KEYS[0, a] + _KEYS[1, b] + _KEYS[2, c] + _KEYS[3, d] + _KEYS[4, e]
        out[row] = ranks[np.uint32(key)] + suits[key >> np.uint64(32)]
    return len(hands)


@kernel
def discard_rows(
    deals: NDArray[Any],
    out: NDArray[np.float64],
    splits: Splits,
    options: NDArray[np.int64],
    by_ranks: NDArray[Any],
    factors: Factors,
) -> int:
    work = np.empty((4, len(splits) + 1), np.int64)
    for row in range(len(deals)):
        held = 0
        for at in range(len(splits[0])):
            if deals[row, at] > 51:
                return row
            work[0, at] = deals[row, at]
            if held >> work[0, at] & 1:
                return row
            held |= 1 << work[0, at]
        price_deal(work, out[row], splits, options, by_ranks, factors)
    return len(deals)


@inner
def price_deal(
    work: NDArray[np.int64],
    out: NDArray[np.float64],
    splits: Splits,
    options: NDArray[np.int64],
    by_ranks: NDArray[Any],
    factors: Factors,
) -> None:
    """Each throw's value, for the deal in the first of four rows of `work`.

    `by_ranks` is for deals in order of rank, so each card's place in that order is needed.
    """
    deal, places, hand, crib = work[0], work[1], work[2], work[3]
    size, number = len(splits[0]), 0
    for at in range(size):
        place = 0
        for other in range(size):
            place += deal[other] < deal[at]
        places[at] = place
        number += PLACE_VALUES[place, deal[at] >> 2]
    for option in range(len(splits)):
        hand[option] = crib[option] = 0
    add_suit_totals(deal, splits, hand, crib)
    for option in range(len(splits)):
        first, last = places[splits[option][4]], places[splits[option][-1]]
        suits = factors.hand * hand[option] + factors.crib * crib[option]
        out[option] = (by_ranks[number, options[first, last]] + suits) / draws(size)
