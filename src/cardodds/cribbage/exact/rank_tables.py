"""The points that depend on ranks alone, for every five cards, ready to look up.

The 6,188 sets are shipped, since scoring them would double a command's start-up time.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage import tables
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import joined, rank_sets

FILE = tables.FOLDER / "rank_points.bin"
PARTS = ("fifteens", "pairs", "runs")


@cache
def parts_by_set() -> NDArray[np.int64]:
    """Each of `PARTS`, by the number of a set of five ranks."""
    return np.fromfile(FILE, np.uint8).reshape(len(PARTS), -1).astype(np.int64)


@cache
def points_by_set() -> NDArray[np.int64]:
    """Fifteens, pairs and runs together, by the number of a set of five ranks."""
    points: NDArray[np.int64] = parts_by_set().sum(0)
    return points


@cache
def points_by_ranks() -> NDArray[np.uint8]:
    """The same points as `[a, b, c, d, e]`, with the five ranks in any order."""
    four = joined(3, 1)[joined(2, 1)[joined(1, 1)]]
    points: NDArray[np.uint8] = points_by_set().astype(np.uint8)[joined(4, 1)].take(four, 0)
    return points


@cache
def hand_points(kept: int) -> NDArray[np.uint8]:
    """The same points as `[ranks kept, in base 13; cut]`, for a hand of four cards or of three."""
    if kept == 4:
        return points_by_ranks().reshape(-1, 13)
    by_set = np.array([*map(show.rank_points, rank_sets(4).tolist())], np.uint8)
    return by_set[joined(3, 1)[joined(2, 1)[joined(1, 1)]]].reshape(-1, 13)


@cache
def crib_points(thrown: int) -> NDArray[np.uint8]:
    """The same points as `[ranks thrown, in base 13; set of the crib's other ranks; cut]`."""
    others = 4 - thrown
    by_throw = points_by_ranks().reshape(13**thrown, 13**others, 13)
    return by_throw.take(rank_sets(others) @ 13 ** np.arange(others), 1)
