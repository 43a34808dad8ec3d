"""The fifteen ways to throw from six cards, and the figures found for each."""

from typing import Annotated

import numpy as np

from cardodds.compiled import inner
from cardodds.cribbage.engine.stakes import Way
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.play.game import Four, View
from cardodds.layout import Floats

SPLITS = np.array(throw_totals.splits(6))
THROWS = len(SPLITS)


class Throws:
    points: Annotated[Floats, THROWS]  # each one's mean total, which the caller fills in
    worths: Annotated[Floats, THROWS]
    ways: Annotated[Floats, THROWS, len(Way)]  # in an endgame, the chance of each


@inner
def split_deal(view: View, option: int) -> tuple[Four, tuple[int, int]]:
    """The cards kept and thrown."""
    cards, at = (*view.kept, *view.thrown), SPLITS[option]
    return (cards[at[0]], cards[at[1]], cards[at[2]], cards[at[3]]), (cards[at[4]], cards[at[5]])
