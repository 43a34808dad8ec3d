"""The compiled loop that deals random cribs."""

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import kernel, share
from cardodds.cribbage.exact.show import flush, nobs
from cardodds.probability.splitmix import below

share(flush, nobs)


@kernel
def deal_cribs(
    generator: np.uint64, cribs: int, throws: NDArray[np.int64], points: NDArray[np.uint8]
) -> NDArray[np.int64]:
    """For each throw, the sum of its cribs' scores and the sum of their squares."""
    sums = np.empty((len(throws), 2), np.int64)
    pack = np.empty(50, np.int64)
    for row in range(len(throws)):
        a, b = throws[row, 0], throws[row, 1]
        for place in range(50):
            pack[place] = place + (place >= a) + (place + 1 >= b)
        total = squares = 0
        for _ in range(cribs):
            for place in range(3):
                generator, skip = below(generator, 50 - place)
                pack[place], pack[place + skip] = pack[place + skip], pack[place]
            c, d, cut = pack[0], pack[1], pack[2]
            score = flush(a, b, c, d, cut, True) + nobs(a, b, c, d, cut)
            score += points[a >> 2, b >> 2, c >> 2, d >> 2, cut >> 2]
            total, squares = total + score, squares + score * score
        sums[row, 0], sums[row, 1] = total, squares
    return sums
