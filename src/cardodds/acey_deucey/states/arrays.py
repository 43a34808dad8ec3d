"""Every state that a counter of aces and twos can meet, as arrays, one deal at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.betting.fresh_deck import usual_first_heights
from cardodds.acey_deucey.betting.knowledge import TWO, chances_of, deal_chance, fresh, weigh
from cardodds.acey_deucey.betting.staking import edge
from cardodds.acey_deucey.rules.deal import WIN, Deal, every_deal
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import ACE

type Integers = NDArray[np.int32]


@dataclass(frozen=True)
class States:
    """The states of one deal. Outcomes and the edge are weights out of `total`."""

    deal: Deal
    unseen: tuple[int, int, int]  # aces, twos and other cards in a fresh deck, less the two showing
    deal_chance: float  # from a shuffled deck; 0 for the call of a first ace that is not the usual
    aces: Integers
    twos: Integers
    cards_left: Integers
    side: Integers  # among the deal's sides
    win: Integers
    outside: Integers
    sting: Integers
    edge: Integers
    total: Integers

    def __len__(self) -> int:
        return len(self.edge)

    def where(self, chosen: NDArray[np.bool_]) -> States:
        deal, unseen, chance, *arrays = vars(self).values()
        return States(deal, unseen, chance, *(array[chosen] for array in arrays))

    @property
    def ev(self) -> NDArray[np.float64]:
        return self.edge / self.total

    @property
    def chance(self) -> NDArray[np.float64]:
        """Of these counts, given the deal and the number of cards left: hypergeometric."""
        aces, twos, others = map(_choose, self.unseen)
        ways = aces[self.aces] * twos[self.twos] * others[self.cards_left - self.aces - self.twos]
        return ways / _choose(sum(self.unseen))[self.cards_left]

    @property
    def weight(self) -> NDArray[np.float64]:
        """Each state's chance, given the number of cards left."""
        return self.chance * self.deal_chance


def every_state(rules: HouseRules) -> Iterator[States]:
    called = usual_first_heights(rules)
    for deal in every_deal(rules):
        unseen, others = _unseen(rules, deal)
        aces, twos, rest, cards_left = _counts(unseen, rules.fewest - 2)
        weights = [
            [
                weigh(
                    aces * (outcomes[ACE] == it) + twos * (outcomes[TWO] == it),
                    some,
                    rest,
                    unseen[2],
                )
                for it, some in enumerate(chances_of(outcomes, others))
            ]
            for outcomes in deal.sides.values()
        ]
        side = np.zeros_like(aces)
        win, outside, sting = weights[0]
        if len(weights) > 1:
            side += weights[1][WIN] > win
            win, outside, sting = np.where(side, weights[1], weights[0])
        gain, total = edge(win, outside, sting, deal.sting), win + outside + sting
        chance = float(deal_chance(rules, deal)) if deal.first in called else 0.0
        counts = aces, twos, cards_left
        yield States(deal, unseen, chance, *counts, side, win, outside, sting, gain, total)


def count_states(rules: HouseRules) -> int:
    unseen = (_unseen(rules, deal)[0] for deal in every_deal(rules))
    return sum(len(_counts(each, rules.fewest - 2)[0]) for each in unseen)


def _unseen(rules: HouseRules, deal: Deal) -> tuple[tuple[int, int, int], tuple[int, ...]]:
    """Aces, twos and others in all; then the others by rank."""
    aces, twos, *others = fresh(rules, deal.ranks).unseen
    return (aces, twos, sum(others)), (0, 0, *others)


@lru_cache(maxsize=6)  # the ways that two cards can be aces, twos or neither
def _counts(unseen: tuple[int, int, int], fewest: int) -> Integers:
    """Aces, twos, other cards and all cards left, in every way that can be."""
    counts = np.indices([most + 1 for most in unseen], np.int32).reshape(3, -1)
    counts = np.vstack([counts, counts.sum(axis=0, dtype=np.int32)])
    return np.ascontiguousarray(counts[:, counts[-1] >= fewest])


@cache
def _choose(cards: int) -> NDArray[np.float64]:
    return np.array([float(comb(cards, left)) for left in range(cards + 1)])
