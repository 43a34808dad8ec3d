"""What all the states add up to, gathered in one pass."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from cardodds.acey_deucey.rules.deal import HIGH_ACE
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.acey_deucey.states.arrays import States
from cardodds.results import Fields

STEPS = 50  # values are drawn to the nearest fiftieth
_SPREADS = HIGH_ACE + 1


@dataclass(frozen=True)
class Example(Fields):
    cards: str
    aces: int
    twos: int
    cards_left: int
    ev: Fraction


class Survey:
    """Arrays are indexed by spread first.

    A state's weight is its chance when that many cards are left, with a first ace called as on a
    fresh deck. Every number of cards left weighs the same.
    """

    def __init__(self, rules: HouseRules, every: Iterable[States]) -> None:
        self.lowest = -max(rules.sting, rules.pair_sting or 0)
        self.values = np.zeros((_SPREADS, (1 - self.lowest) * STEPS + 1), np.int64)  # a histogram
        self.favourable = np.zeros(_SPREADS, np.int64)
        self.examples: dict[int, Example] = {}  # the favourable state with most cards left
        # By cards left: the weight, and its products with the value, with 1 if that is positive,
        # and with the value if it is positive.
        self.weight, self.value, self.betting, self.worth = np.zeros((4, _SPREADS, rules.cards - 1))
        for states in every:
            self._count(states)
            self._weigh(states)

    def _count(self, states: States) -> None:
        deal, good = states.deal, states.edge > 0
        steps = (states.ev - self.lowest) * STEPS
        # Away from zero, so that no state is drawn on the wrong side of the line, or on it.
        zero = -self.lowest * STEPS
        nearest = np.rint(steps).astype(np.int64)
        nearest += (nearest == zero) * np.sign(states.edge)
        self.values[deal.spread] += np.bincount(nearest, minlength=self.values.shape[1])
        self.favourable[deal.spread] += np.count_nonzero(good)
        if good.any():
            at = np.argmax(states.cards_left * good)
            counts = (int(array[at]) for array in (states.aces, states.twos, states.cards_left))
            aces, twos, cards_left = counts
            best = self.examples.get(deal.spread)
            if best is None or cards_left > best.cards_left:
                ev = Fraction(int(states.edge[at]), int(states.total[at]))
                self.examples[deal.spread] = Example(deal.posts, aces, twos, cards_left, ev)

    def _weigh(self, states: States) -> None:
        weight, ev = states.weight, states.ev
        for sums, amount in (
            (self.weight, weight),
            (self.value, weight * ev),
            (self.betting, weight * (ev > 0)),
            (self.worth, weight * np.maximum(ev, 0)),
        ):
            sums[states.deal.spread] += np.bincount(states.cards_left, amount, sums.shape[1])
