"""The rest of the pack, from which the crib's other cards and the cut are drawn.

A model of the opponent is an array of weights, `[set of the crib's other ranks, cut rank]`, that is
zero wherever `random_weights` is. Suits are left to chance: given the ranks, every suit that hasn't
been named is equally likely.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import perm, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, Card
from cardodds.cribbage.exact.rank_sets import copies, rank_sets, ways
from cardodds.probability.distribution import Value

type Weights = NDArray[Any]


def ratio(total: float, weight: float) -> Value:
    """A mean or a chance: exact from whole numbers."""
    if isinstance(total, int) and isinstance(weight, int):
        return Fraction(total, weight)
    return total / weight


class Unseen:
    def __init__(self, seen: Sequence[Card]) -> None:
        left, unnamed = [4] * 13, [4] * 13
        free = np.ones((13, 4))
        for card in seen:
            left[card.rank] -= 1
            if card.suit is not None:
                unnamed[card.rank] -= 1
                free[card.rank, card.suit] = 0
        self.left = np.array(left)
        # [rank, suit]: the chance of that suit, for any card of the rank whose suit isn't named.
        self.suits: NDArray[np.float64] = free / np.maximum(unnamed, 1)[:, None]
        # In how many ways the cards seen as ranks alone can have suits.
        self.suitings = prod(
            perm(suits, suits - cards) for suits, cards in zip(unnamed, left, strict=True)
        )

    def random_weights(self, others: int) -> Weights:
        """The model in which `others` crib cards and the cut are any unseen cards."""
        weights: Weights = ways(others, self.left)[:, None] * (self.left - copies(others))
        return weights

    def nobs_chances(self, cards: Sequence[Card]) -> NDArray[np.float64]:
        """`[card, suit]`: the chance that it is the jack of that suit."""
        chances = np.zeros((len(cards), 4))
        for place, card in enumerate(cards):
            if card.rank == JACK and card.suit is None:
                chances[place] = self.suits[JACK]
            elif card.rank == JACK:
                chances[place, card.suit] = 1
        return chances

    def flush_chances(self, others: int) -> NDArray[np.float64]:
        """`[cut's suit, other ranks, cut rank]`: the chance that the others all match the cut."""
        chances: NDArray[np.float64] = self.suits.T[:, rank_sets(others)].prod(-1)
        return chances[:, :, None] * _all_different(others)


@cache
def _all_different(others: int) -> NDArray[np.bool_]:
    held = copies(others)
    different: NDArray[np.bool_] = (held.max(1, keepdims=True) == 1) & (held == 0)
    return different
