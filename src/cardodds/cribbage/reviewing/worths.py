"""What a deal is worth, given some of its cards: a chance to win, or match points.

Cards that aren't known are those of a skilled player, and the play follows the engine's model.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, PACK, RANKS_ALONE, Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.engine import model, shows
from cardodds.cribbage.engine.endgame import plays
from cardodds.cribbage.engine.endgame.cards import Hand as Held
from cardodds.cribbage.engine.holdings import KEEP_SETS, KEEPS, holding_of
from cardodds.cribbage.engine.situation import endgame_needs
from cardodds.cribbage.engine.stakes import Stakes, Way
from cardodds.cribbage.engine.throwing import endgame, midgame
from cardodds.cribbage.engine.weighing import workspace
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import ways
from cardodds.cribbage.play.game import HOME, UNSEEN, View
from cardodds.cribbage.play.pegging import DEALER, PONE, opening
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.model import Hand

type Floats = NDArray[np.float64]


class Outlook:
    """A deal after both throws, from pone's score and the dealer's at its start.

    `hands` go by seat, and only whole keeps and throws are used.
    """

    def __init__(
        self, hands: Sequence[Hand], crib: Sequence[Card], start: Scores, stakes: Stakes
    ) -> None:
        self._start, self._stakes, self._work = start, stakes, workspace()
        self._keeps = [hand.kept if len(hand.kept) == 4 else () for hand in hands]
        throws = [hand.thrown if len(hand.thrown) == 2 else () for hand in hands]
        self._crib = tuple(crib) if len(crib) == 4 else ()
        self._seen = (*self._keeps[PONE], *self._keeps[DEALER], *(self._crib or sum(throws, ())))
        self._left = 4 - np.bincount([card.rank for card in self._seen], minlength=13)
        self._known = [seat for seat in (PONE, DEALER) if self._keeps[seat]]

        # The engine's own estimates of the unknown cards, from the seat that we know most of.
        seat = max((PONE, DEALER), key=lambda seat: len(self._keeps[seat]) + len(throws[seat]))
        a, b, c, d = map(int, self._keeps[seat] or [UNSEEN] * 4)
        e, f = map(int, throws[seat] or [UNSEEN] * 2)
        scores, hidden = (start[seat], start[1 - seat]), (UNSEEN, UNSEEN, UNSEEN, UNSEEN)
        view = View(seat, *scores, (a, b, c, d), (e, f), hidden, UNSEEN, opening(), 0)
        self._dealt = endgame_needs(view)
        self._habits = model.habits(any(self._dealt))[self._dealt]
        room, self._unknown = self._work.shows, {}
        shows.look(room, view)
        for other in {PONE, DEALER} - {*self._known}:
            shows.count_theirs(room, self._habits, 1 - other)
            self._unknown[other] = room.theirs.copy()
        if not self._crib:
            shows.count_crib(room, self._habits, seat, view.thrown)
        self._cribs, self._pegs = room.crib.copy(), self._usual_pegs()

    def cuts(self, suited: bool) -> dict[Card, float]:
        """The chance of each cut, with its suit or as a rank alone."""
        cards = [card for card in PACK if card not in self._seen] if suited else RANKS_ALONE
        alike = np.bincount([card.rank for card in cards], minlength=13)
        return {
            card: float(self._left[card.rank] / alike[card.rank] / self._left.sum())
            for card in cards
            if self._left[card.rank]
        }

    def worth(self, cut: Card) -> float:
        pone, dealer = self._start[PONE], self._start[DEALER] + show.heels(cut.rank)
        if not any(self._dealt) or not self._known or dealer >= HOME:
            return self._worth(self._pegs[0], (pone, dealer), cut)
        if len(self._known) == 1:
            return self._foreseen(self._known[0], cut)
        held = [
            Held(holding_of(card.rank for card in keep), cut.rank, Count((*keep, cut), False).total)
            for keep in self._keeps
        ]
        work, needs = self._work, (HOME - pone, HOME - dealer)
        pone, dealer = plays.needs_after_play(
            work.reading, work.signals, model.networks(), self._habits, needs, (held[0], held[1])
        )
        return self.worth_after_play((HOME - pone, HOME - dealer), cut)

    def worth_after_play(self, scores: Scores, cut: Card) -> float:
        nothing = np.zeros_like(self._pegs[0])
        nothing[0, 0] = 1
        return self._worth(nothing, scores, cut)

    def _worth(self, pegged: NDArray[Any], scores: Scores, cut: Card) -> float:
        sums = self._work.sums
        dealer_show = np.convolve(self._hand(DEALER, cut), self._crib_points(cut))
        sums.joint[:, :-1] = np.outer(self._hand(PONE, cut), dealer_show)
        sums.joint[:, -1] = 0
        return midgame.deal_worth(sums, pegged, self._pegs[1], self._stakes, *scores)

    def _foreseen(self, seat: int, cut: Card) -> float:
        """In an endgame, by one seat's keep."""
        room, keep = self._work.shows, holding_of(card.rank for card in self._keeps[seat])
        room.cuts[:] = np.arange(13) == cut.rank
        room.mine[cut.rank], room.crib[cut.rank] = self._hand(seat, cut), self._crib_points(cut)
        signals, networks = self._work.signals[0], model.networks()
        win = endgame.foresee(np.zeros(len(Way)), room, signals, networks, seat, self._dealt, keep)
        return endgame.worth_of(win, self._stakes)

    def _usual_pegs(self) -> list[NDArray[Any]]:
        """By whichever keeps are known, or else over all of pone's."""
        known = [
            (seat, holding_of(card.rank for card in self._keeps[seat]) - KEEPS.start)
            for seat in self._known
        ]
        if known:
            return [np.mean([table[at] for at in known], 0) for table in model.pegs()]
        weights = self._habits.keep_rates[PONE, KEEPS] * ways(4, self._left)[KEEP_SETS]
        return [np.average(table[PONE], 0, weights).astype(np.float32) for table in model.pegs()]

    def _hand(self, seat: int, cut: Card) -> Floats:
        if self._keeps[seat]:
            return _counted(Count((*self._keeps[seat], cut), False))
        return np.asarray(self._unknown[seat][cut.rank])

    def _crib_points(self, cut: Card) -> Floats:
        return _counted(Count((*self._crib, cut), True)) if self._crib else self._cribs[cut.rank]


def _counted(count: Count) -> Floats:
    """Where suits leave nobs undecided, each jack has one chance in four."""
    nobs = count.nobs_undecided * sum(card.rank == JACK for card in count.cards) / 4
    chances = np.zeros(shows.SHOW_POINTS)
    chances[count.total : count.total + 2] = 1 - nobs, nobs
    return chances
