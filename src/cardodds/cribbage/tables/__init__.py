"""The shipped tables, each read on first use. `cardodds cribbage train` rebuilds them."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent
THOUSANDTHS = 1000  # mean cribs are stored as whole numbers of these


def load(table: str, array: str) -> NDArray[Any]:
    with np.load(FOLDER / f"{table}.npz") as arrays:
        found: NDArray[Any] = arrays[array]
    return found


read = cache(load)  # for arrays that are used as they are stored
