"""What a deal is worth to its dealer, given some of its cards: a chance to win, or match points.

Cards that aren't known are those of a skilled player, and the play goes as it usually does.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, PACK, RANKS_ALONE, Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.engine import model
from cardodds.cribbage.engine.holdings import KEEP_SETS, KEEPS, holding_of
from cardodds.cribbage.engine.stakes import Aim, stakes
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import number_of, rank_sets, ways
from cardodds.cribbage.play.layout import blank
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.model import Hand

type Floats = NDArray[np.float64]

_SCORES = 32


def between_deals(scores: Scores, aim: Aim) -> float:
    """As a deal ends, at pone's score and the dealer's in a game to 121."""
    return _reported(float(stakes(aim)[scores]), aim)


def for_the_other(worth: float, aim: Aim) -> float:
    return 1 - worth if aim == "win" else -worth


def _reported(worth: float, aim: Aim) -> float:
    return min(max((worth + 1) / 2, 0.0), 1.0) if aim == "win" else worth


class Outlook:
    """A deal after both throws. `hands` go by seat, and only whole keeps and throws are used."""

    def __init__(self, hands: Sequence[Hand], crib: Sequence[Card]) -> None:
        from cardodds.cribbage.engine.throwing import Throwing

        self._keeps = [hand.kept if len(hand.kept) == 4 else () for hand in hands]
        self._throws = [hand.thrown if len(hand.thrown) == 2 else () for hand in hands]
        self._crib = tuple(crib) if len(crib) == 4 else ()
        thrown = self._crib or (*self._throws[PONE], *self._throws[DEALER])
        self._seen = (*self._keeps[PONE], *self._keeps[DEALER], *thrown)
        self._left = 4 - np.bincount([card.rank for card in self._seen], minlength=13)
        self._work = blank(Throwing)
        self._pegs = self._usual_pegs()

    def cuts(self, suited: bool) -> dict[Card, float]:
        """The chance of each cut, with its suit or as a rank alone."""
        cards = [card for card in PACK if card not in self._seen] if suited else RANKS_ALONE
        alike = np.bincount([card.rank for card in cards], minlength=13)
        return {
            card: float(self._left[card.rank] / alike[card.rank] / self._left.sum())
            for card in cards
            if self._left[card.rank]
        }

    def worth(self, scores: Scores, cut: Card, aim: Aim, played: bool = False) -> float:
        """From the scores before the cut or, if `played`, from those after the play."""
        from cardodds.cribbage.engine.throwing import deal_worth

        (pegs, pone_first), heels = self._pegs, show.heels(cut.rank)
        if played:
            pegs, heels = np.zeros_like(pegs), 0
            pegs[0, 0] = 1
        dealer_show = np.convolve(self._hand(DEALER, cut), self._crib_points(cut))
        self._work.joint[:, :-1] = np.outer(self._hand(PONE, cut), dealer_show)
        worth = deal_worth(self._work, pegs, pone_first, stakes(aim), scores[0], scores[1] + heels)
        return _reported(worth, aim)

    def _usual_pegs(self) -> list[NDArray[Any]]:
        """By whichever keeps are known, or else over all of pone's."""
        known = [
            (seat, holding_of(card.rank for card in keep) - KEEPS.start)
            for seat, keep in enumerate(self._keeps)
            if keep
        ]
        if known:
            return [np.mean([table[at] for at in known], 0) for table in model.pegs()]
        weights = self._keep_weights(PONE, self._left)
        return [np.average(table[PONE], 0, weights).astype(np.float32) for table in model.pegs()]

    def _hand(self, seat: int, cut: Card) -> Floats:
        if self._keeps[seat]:
            return _counted(Count((*self._keeps[seat], cut), False))
        weights = self._keep_weights(seat, self._left_after(cut))
        return _chances(model.habits().hand_points[:, cut.rank], weights)

    def _crib_points(self, cut: Card) -> Floats:
        if self._crib:
            return _counted(Count((*self._crib, cut), True))
        habits, left = model.habits(), self._left_after(cut)
        pone, dealer = (
            np.arange(len(rank_sets(2))) == number_of(card.rank for card in throw)
            if throw
            else habits.throw_rates[seat] * ways(2, left)
            for seat, throw in enumerate(self._throws)
        )
        return _chances(habits.crib_points[:, :, cut.rank], np.outer(pone, dealer))

    def _left_after(self, cut: Card) -> NDArray[np.int64]:
        left: NDArray[np.int64] = self._left - (np.arange(13) == cut.rank)
        return left

    @staticmethod
    def _keep_weights(seat: int, left: NDArray[np.int64]) -> Floats:
        weights: Floats = model.habits().keep_rates[seat] * ways(4, left)[KEEP_SETS]
        return weights


def _chances(points: NDArray[np.uint8], weights: Floats) -> Floats:
    chances: Floats = np.bincount(points.ravel(), weights.ravel(), _SCORES) / weights.sum()
    return chances[:_SCORES]  # five of a rank would score more, but has no weight


def _counted(count: Count) -> Floats:
    """Where suits leave nobs undecided, each jack has one chance in four."""
    nobs = count.nobs_undecided * sum(card.rank == JACK for card in count.cards) / 4
    chances = np.zeros(_SCORES)
    chances[count.total : count.total + 2] = 1 - nobs, nobs
    return chances
