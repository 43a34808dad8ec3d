"""What a player holds during the play: up to four ranks, numbered from 0 to 2,379.

They run by size and then from low cards to high, so the holdings that a go leaves possible are
one unbroken range, and so are those with a card that fits.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.exact.rank_sets import joined, numbers_of
from cardodds.cribbage.exact.rank_tables import points_by_set
from cardodds.cribbage.exact.show import MOST_POINTS

_ALL = [ranks for size in range(5) for ranks in combinations_with_replacement(range(13), size)]
_NUMBERS = {ranks: number for number, ranks in enumerate(_ALL)}

HOLDINGS = len(_ALL)
EMPTY = 0
NO_RANK = 15
# Each holding's ranks, low first.
RANKS_HELD = np.array([ranks + (NO_RANK,) * (4 - len(ranks)) for ranks in _ALL], np.int16)
_SIZES = (RANKS_HELD != NO_RANK).sum(1)
# [size, rank]: the first holding with nothing under that rank. Rank 13 ends the size.
FIRST = np.searchsorted(_SIZES * 16 + RANKS_HELD[:, 0], np.arange(5)[:, None] * 16 + np.arange(14))
FIRST[0] = [EMPTY] * 13 + [EMPTY + 1]
FIRST_KEEP = int(FIRST[4, 0])
KEEPS = slice(FIRST_KEEP, HOLDINGS)
# Each keep's number among the sets of four ranks.
KEEP_SETS = numbers_of(RANKS_HELD[KEEPS].astype(np.int64))


def _links() -> tuple[np.ndarray, np.ndarray]:
    without, added = np.full((2, HOLDINGS, 13), -1, np.int16)
    codes = _SIZES << 16 | RANKS_HELD @ 16 ** np.arange(3, -1, -1)
    smaller = np.arange(KEEPS.start)
    for rank in range(13):
        ranks = RANKS_HELD[smaller]
        ranks[:, 3] = rank
        larger = codes.searchsorted(
            _SIZES[smaller] + 1 << 16 | np.sort(ranks) @ 16 ** np.arange(3, -1, -1)
        )
        added[smaller, rank], without[larger, rank] = larger, smaller
    return without, added


# The holding less or plus a card of each rank, or -1 where there is none.
WITHOUT, WITH = _links()
COPIES = (RANKS_HELD[:, :, None] == np.arange(13)).sum(1, dtype=np.int8)  # of each rank


def with_parts(by_holding: NDArray[Any]) -> NDArray[Any]:
    """Give each part of a keep, along the first axis, the mean of the keeps that it could be."""
    for size in (3, 2, 1, 0):
        parts = slice(FIRST[size, 0], FIRST[size, 13])
        shares = (4 - COPIES[parts]) / (52 - size)
        by_holding[parts] = np.einsum("pr,pr...->p...", shares, by_holding[WITH[parts]])
    return by_holding


def _points() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    by_set, hands = points_by_set()[joined(4, 1)], np.zeros((HOLDINGS, 13))
    hands[KEEPS] = by_set[KEEP_SETS]
    hands, cribs = np.rint(with_parts(hands)), by_set[joined(2, 2)]
    # Only five of a rank would score more, and no pack holds them.
    return hands.clip(max=MOST_POINTS).astype(np.uint8), cribs.clip(max=MOST_POINTS).astype(
        np.uint8
    )


# What ranks score by the cut: for each holding, and for a crib by one throw and the other.
HAND_POINTS, CRIB_POINTS = _points()


def holding_of(ranks: Iterable[int]) -> int:
    return _NUMBERS[tuple(sorted(ranks))]
