"""Five-card pegging: the solved strategy, and the exact best reply to it.

Each seat chooses only twice, so a whole play is the order in which each would lay three ranks.
The strategy shares `LOTS` among a hand's ranks: `firsts[0 or the lead + 1, rank, other, other]`,
and `seconds[lead, reply, 0 or the third card + 1, rank, other]`.
"""

from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.exact.rank_sets import numbers_of, ways
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.rules import FIVE_CARD
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.habits import Floats
from cardodds.cribbage.variants.open_play import play_one_count

type Ints = NDArray[np.int64]

LOTS = 15
_TREMBLE = 0.05  # lots: a card that the strategy never lays still says something of the hand


class Plays(NamedTuple):
    """Every way in which the play can go on, for each order of your own cards."""

    seat: int
    orders: Ints  # by play and seat: three ranks
    chances: Floats  # of their order, given yours, up to a factor
    pegged: Ints  # by play, card and seat: the points so far

    def best_reply(self, measures: Floats, laid: int) -> dict[int, Floats]:
        """The mean of each row of `measures`, by your next rank, when you play for the first row.

        `laid` is how many cards you have laid.
        """
        totals = self._totals(measures, laid)
        return {rank: sums[:-1].sum(1) / sums[-1].sum() for rank, sums in totals.items()}

    def worth(self, values: Floats) -> float:
        """The mean under your best play, before the lead."""
        totals = np.array([*self._totals(values[None], 0).values()])
        by_lead = totals if self.seat == DEALER else totals.sum(2, keepdims=True)
        return float(by_lead[:, 0].max(0).sum() / totals[0, 1].sum())

    def _totals(self, measures: Floats, laid: int) -> dict[int, Floats]:
        """By your next rank: each measure's total, and then the weight, by their first rank."""
        mine, theirs = self.orders[:, self.seat], self.orders[:, 1 - self.seat]
        orders, order = np.unique(mine @ (169, 13, 1), return_inverse=True)
        # What you have seen when you choose your second card.
        seen = theirs[:, 0] * 13 + theirs[:, 1] * (self.seat == DEALER)
        cells, size = order * 169 + seen, len(orders) * 169
        totals = [np.bincount(cells, self.chances * row, size) for row in (*measures, 1)]
        by_order = np.reshape(totals, (len(totals), -1, 169))
        ranks, found = orders // (169, 13, 1)[laid] % 13, {}
        for rank in dict.fromkeys(ranks.tolist()):
            choices = by_order[:, ranks == rank]
            best = choices[:, choices[0].argmax(0), np.arange(169)]
            found[rank] = best.reshape(-1, 13, 13).sum(2)
        return found


def lots_for(known: SeatView, rank: int) -> int:
    """The strategy's lots for a rank, where there is a choice."""
    laid = [turn.card.rank for turn in known.turns if turn.card]
    rest = [card.rank for card in known.hand]
    rest.remove(rank)
    latest = laid[-1] + 1 if known.seat == DEALER else 0
    if len(rest) == 2:
        return int(habits.shipped(FIVE_CARD, "firsts")[latest, rank, *rest])
    return int(habits.shipped(FIVE_CARD, "seconds")[*laid[:2], latest, rank, *rest])


def plays_from(
    seat: int, hand: list[int], laid: tuple[list[int], list[int]], left: Ints, floor: int = 0
) -> Plays:
    """With the ranks of your `hand`, after those `laid` by each seat and their goes' `floor`."""
    mine = np.array([(*laid[seat], *rest) for rest in dict.fromkeys(permutations(hand))], np.int64)
    shown = laid[1 - seat]
    hidden, sets, keeps = _hidden(tuple(shown))
    likely = habits.shipped(FIVE_CARD, "keep_rates")[1 - seat, keeps] * (hidden >= floor).all(1)
    likely = likely * ways(3 - len(shown), left)[sets] if len(shown) < 3 else likely
    theirs = np.hstack([np.full((len(hidden), len(shown)), shown, np.int64), hidden])
    first, second, third = theirs.T
    my_first, my_second = mine[:, :1], mine[:, 1:2]
    firsts, seconds = (habits.shipped(FIVE_CARD, name) for name in ("firsts", "seconds"))
    if seat == PONE:
        lots = [
            firsts[my_first + 1, *theirs.T],
            seconds[my_first, first, my_second + 1, second, third],
        ]
    else:
        lots = [firsts[0, *theirs.T], seconds[first, my_first, 0, second, third]]
    for choice, lot in enumerate(lots):
        likely = likely * (lot + _TREMBLE * (choice < len(shown)))
    my_order, their_order = likely.nonzero()
    by_seat = (mine[my_order], theirs[their_order])[:: 1 if seat == PONE else -1]
    orders = np.stack(by_seat, 1)
    return Plays(seat, orders, likely[my_order, their_order], played(orders))


def played(orders: Ints) -> Ints:
    pegged = np.zeros((len(orders), 6, 2), np.int64)
    play_one_count(np.ascontiguousarray(orders, np.int64), pegged)
    return pegged


@cache
def _hidden(shown: tuple[int, ...]) -> tuple[NDArray[Any], ...]:
    """Each order of their hidden ranks, the number of their set, and that of the whole keep."""
    size = 3 - len(shown)
    hidden = np.indices((13,) * size, np.int64).reshape(size, 13**size).T
    whole = np.hstack([np.full((len(hidden), len(shown)), shown, np.int64), hidden])
    return hidden, numbers_of(hidden), numbers_of(whole)
