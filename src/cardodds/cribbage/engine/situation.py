"""Where a deal began, worked back from what a seat sees now. It decides how both seats play."""

from cardodds.cribbage.engine.model import REACH
from cardodds.cribbage.exact.show import heels
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, UNSEEN, View


def rank_of(card: int) -> int:
    return card >> 2 if card < 52 else card - 52


def pegged_so_far(view: View) -> tuple[int, int]:
    """By pone and by the dealer, in this deal's play."""
    position, pone, dealer = pegging.opening(0), 0, 0
    for age in range(pegging.moves_in(view.moves) - 1, -1, -1):
        position, points = pegging.step(position, pegging.move_in(view.moves, age))
        to_dealer = points * pegging.last(position)
        pone, dealer = pone + points - to_dealer, dealer + to_dealer
    return pone, dealer


def scores_at_lead(view: View) -> tuple[int, int]:
    """Pone's score and the dealer's, before this deal's pegging."""
    scores, (pone, dealer) = (view.score, view.other_score), pegged_so_far(view)
    return scores[view.seat] - pone, scores[1 - view.seat] - dealer


def endgame_needs(view: View) -> tuple[int, int]:
    """What pone and the dealer needed when the cards were dealt; both are 0 outside an endgame."""
    pone, dealer = scores_at_lead(view)
    dealer -= 0 if view.cut == UNSEEN else heels(rank_of(view.cut))
    return (HOME - pone, HOME - dealer) if HOME - min(pone, dealer) <= REACH else (0, 0)


def in_endgame(view: View) -> bool:
    return endgame_needs(view)[0] > 0


RULES = (*pegging.RULES, heels, rank_of, pegged_so_far, scores_at_lead, endgame_needs, in_endgame)
