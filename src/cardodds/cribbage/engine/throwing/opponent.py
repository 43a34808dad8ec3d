"""What a skilled opponent throws, given the cards that they can't hold."""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage import tables
from cardodds.cribbage.exact.rank_sets import copies

# Logarithms turn the product over ranks into a matrix product; e to the -200 is as good as none.
_LOG_WAYS = np.log([[comb(left, taken) or np.exp(-200) for taken in range(7)] for left in range(5)])


class Opponent:
    """`throws` gives the set of two ranks thrown from each set of six."""

    def __init__(self, throws: NDArray[np.uint8]) -> None:
        order = np.argsort(throws)
        held = copies(6)[order]
        self._starts = np.searchsorted(throws[order], np.arange(1, len(copies(2))))
        self._log_ways = _LOG_WAYS.astype(np.float32)[:, held.T].reshape(5 * 13, -1)
        self._held = np.split(held.astype(np.float32), self._starts)

    def weights(self, left: NDArray[np.int64]) -> NDArray[np.float64]:
        """The weight of `[..., their throw, cut rank]`, with `left[..., rank]` cards unseen."""
        chosen = (left[..., None, :] == np.arange(5)[:, None]).reshape(*left.shape[:-1], -1)
        # For one deal, adding 13 rows beats a product that wakes every core.
        logs = self._log_ways[chosen].sum(0) if left.ndim == 1 else chosen @ self._log_ways
        # Whole numbers add up to the same in any order, and so on any number of threads.
        deals = np.split(np.rint(np.exp(logs)), self._starts, -1)
        gone = np.stack([ways @ held for ways, held in zip(deals, self._held, strict=True)], -2)
        cuts = gone.sum(-1, keepdims=True, dtype=float) / 6 * left[..., None, :] - gone
        possible = left[..., None, :] > copies(2)
        return np.where(possible, cuts.clip(0), 0.0)


@cache
def skilled(seat: int) -> Opponent:
    return Opponent(tables.read("throws", "thrown")[seat])
