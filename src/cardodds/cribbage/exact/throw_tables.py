"""What ranks alone give every throw from every deal, for kernels to look up."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage import tables
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.exact.rank_sets import numbers_of, rank_sets


class Factors(NamedTuple):
    """How much of each part a value holds."""

    hand: int
    crib: int
    pegging: int = 0


@cache
def against_random(size: int, factors: Factors) -> NDArray[np.int32]:
    """Totals over the draws, by the number of the deal's ranks and the throw from them in order."""
    hands, cribs = rank_totals(size)
    return np.asarray(factors.hand * hands + factors.crib * cribs, np.int32)


@cache
def against_skilled(seat: int, factors: Factors) -> NDArray[np.float64]:
    cribs = tables.read("throws", "crib")[seat] / tables.THOUSANDTHS
    pegging = tables.read("pegging", "by_keep")[seat, keeps()]
    means = factors.crib * cribs + factors.pegging * pegging
    totals: NDArray[np.float64] = factors.hand * rank_totals(6)[0] + means * throw_totals.draws(6)
    return totals


@cache
def keeps() -> NDArray[np.int64]:
    """The number of the four ranks that each throw from six leaves."""
    return numbers_of(rank_sets(6)[:, np.array(throw_totals.splits(6))[:, :4]])


@cache
def rank_totals(size: int, kept: int = 4) -> NDArray[Any]:
    """Hands and cribs against a random opponent."""
    deals = rank_sets(size)
    batches = np.array_split(deals, len(deals) // 16)  # small enough to stay in the cache
    return np.concatenate([throw_totals.rank_totals(batch, kept) for batch in batches], 1)
