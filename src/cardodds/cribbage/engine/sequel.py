"""What follows one card of the play, if its player goes on choosing the best."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Sequel(NamedTuple):
    worths: NDArray[np.float64]  # by the other seat's holding, each times its chance
    chances: NDArray[np.float64]  # of each holding
    ways: NDArray[np.float64]  # the chance of each `Way` for the deal to end
    # The chance of each card still to come. It goes by seat, by how many that seat had laid,
    # by the rank before it, by its own rank, and by what it pegs short of a go.
    cards: NDArray[np.float64]
    goes: NDArray[np.float64]  # each seat's mean points to come for goes and the last card
