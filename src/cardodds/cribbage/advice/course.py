"""The race as club players reckon it: who counts out first if every deal is an average one."""

from itertools import count
from typing import NamedTuple

from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.scores import Standing

# Skilled players' mean points, in the order scored: the dealer's pegging with heels, pone's
# pegging, pone's hand, and the dealer's hand and crib.
AVERAGES = {"six-card": (3.6, 2.1, 8.1, 12.6), "five-card": (1.8, 1.1, 4.7, 9.1)}
_SCORERS = (DEALER, PONE, PONE, DEALER)


class Course(NamedTuple):
    is_yours: bool  # whether you count out first
    deals: int  # until someone does, with this one
    short: int  # the holes that the other then still needs
    their_hole: int  # after this deal, as in a game to 121


def average_course(standing: Standing, game: str) -> Course:
    steps = [*zip(_SCORERS, AVERAGES[game], strict=True)]
    scores = [float(standing.score), float(standing.other_score)]
    their_hole = round(scores[1] + sum(gain for seat, gain in steps if seat != standing.dealer))
    for deal in count():
        for seat, gain in steps:
            side = (seat + standing.dealer + deal) % 2
            scores[side] += gain
            if round(scores[side]) >= HOME:
                return Course(side == 0, deal + 1, HOME - round(scores[1 - side]), their_hole)
    raise AssertionError
