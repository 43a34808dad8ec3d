"""What each throw is worth before the endgame, as a deal's points arrive in their order."""

from typing import Annotated

import numpy as np

from cardodds.compiled import inner, lean_kernel, share
from cardodds.cribbage.engine import shows as showing
from cardodds.cribbage.engine.holdings import FIRST_KEEP
from cardodds.cribbage.engine.model import Model
from cardodds.cribbage.engine.shows import SHOW_POINTS, Shows
from cardodds.cribbage.engine.situation import scores_at_lead
from cardodds.cribbage.engine.stakes import Stakes
from cardodds.cribbage.engine.throwing.options import THROWS, Throws, split_deal
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.game import HOME, View
from cardodds.cribbage.play.pegging import PONE
from cardodds.layout import Floats

PEGGED = 16  # points in one play; more are rare, and count as fifteen

share(show.heels)


class Sums:
    dealer_show: Annotated[Floats, 2 * SHOW_POINTS]  # hand and crib together
    joint: Annotated[Floats, SHOW_POINTS, 2 * SHOW_POINTS]  # pone's hand, and the dealer's show
    by_pegging: Annotated[Floats, PEGGED, PEGGED]


@lean_kernel
def weigh_throws(
    throws: Throws, sums: Sums, shows: Shows, model: Model, stakes: Stakes, view: View, wanted: int
) -> None:
    """Fill `throws.worths` for each throw that has its bit in `wanted`."""
    seat, habits, pegs = view.seat, model.habits[0, 0], model.pegs
    pone, dealer = scores_at_lead(view)
    showing.look(shows, view)
    showing.count_theirs(shows, habits, seat)
    for option in range(THROWS):
        throws.worths[option] = 0 if wanted >> option & 1 else -np.inf
        if not wanted >> option & 1:
            continue
        kept, thrown = split_deal(view, option)
        keep = showing.holding_in(kept, 4) - FIRST_KEEP
        pegged, pone_first = pegs.chances[seat, keep], pegs.pone_first[seat, keep]
        showing.count_mine(shows, kept)
        showing.count_crib(shows, habits, seat, thrown)
        _match_mean(shows, pegged, 2 * seat - 1, throws.points[option])
        for heels in (0, show.HEELS):
            _join(sums, shows, seat, heels)
            throws.worths[option] += deal_worth(
                sums, pegged, pone_first, stakes, pone, dealer + heels
            )


@inner
def pone_pegs_out(
    pone_first: Floats, pone: int, dealer: int, pone_pegs: int, dealer_pegs: int
) -> float:
    """The chance that pone wins in the play, given that somebody does."""
    if dealer >= HOME or pone + pone_pegs < HOME:
        return 0.0
    if dealer + dealer_pegs < HOME:
        return 1.0
    most = len(pone_first)
    return float(pone_first[min(HOME - pone, most) - 1, min(HOME - dealer, most) - 1])


@inner
def _match_mean(shows: Shows, pegged: Floats, sign: int, total: float) -> None:
    """Nudge the crib so that this rougher model agrees with the throw's known mean."""
    modelled = 0.0
    for cut in range(13):
        if shows.cuts[cut]:
            modelled += shows.cuts[cut] * (
                showing.mean(shows.mine[cut]) + sign * showing.mean(shows.crib[cut])
            )
    for pone in range(PEGGED):
        for dealer in range(PEGGED):
            modelled += sign * pegged[pone, dealer] * (dealer - pone)
    for cut in range(13):
        showing.nudge(shows.crib[cut], sign * (total - modelled))


@lean_kernel
def _join(sums: Sums, shows: Shows, seat: int, heels: int) -> None:
    """The three hands together, over the cuts that give these heels. They share the cut."""
    joint, dealer_show = sums.joint, sums.dealer_show
    for pone in range(SHOW_POINTS):
        for dealer in range(2 * SHOW_POINTS):
            joint[pone, dealer] = 0
    for cut in range(13):
        if show.heels(cut) != heels or not shows.cuts[cut]:
            continue
        pone_hand = shows.mine[cut] if seat == PONE else shows.theirs[cut]
        dealer_hand = shows.theirs[cut] if seat == PONE else shows.mine[cut]
        for dealer in range(2 * SHOW_POINTS):
            dealer_show[dealer] = 0
        for hand in range(SHOW_POINTS):
            chance = dealer_hand[hand]
            if chance:
                for crib in range(SHOW_POINTS):
                    dealer_show[hand + crib] += chance * shows.crib[cut, crib]
        for pone in range(SHOW_POINTS):
            chance = shows.cuts[cut] * pone_hand[pone]
            if chance:
                for dealer in range(2 * SHOW_POINTS):
                    joint[pone, dealer] += chance * dealer_show[dealer]


@lean_kernel
def deal_worth(
    sums: Sums, pegged: Floats, pone_first: Floats, stakes: Stakes, pone: int, dealer: int
) -> float:
    """The worth of the play and then of `sums.joint`."""
    whole, worth, by_pegging = 0.0, 0.0, sums.by_pegging
    for pone_pegs in range(PEGGED):
        for dealer_pegs in range(PEGGED):
            by_pegging[pone_pegs, dealer_pegs] = 0
    for pone_hand in range(SHOW_POINTS):
        for dealer_show in range(2 * SHOW_POINTS):
            chance = sums.joint[pone_hand, dealer_show]
            whole += chance
            for pone_pegs in range(PEGGED if chance else 0):
                # Pone counts first, and if that is enough the dealer never does.
                row = np.uint64(min(pone + pone_pegs + pone_hand, HOME))
                first = np.uint64(dealer + dealer_show * (row < HOME))
                for dealer_pegs in range(PEGGED):
                    by_pegging[pone_pegs, dealer_pegs] += (
                        chance * stakes[row, first + np.uint64(dealer_pegs)]
                    )
    for pone_pegs in range(PEGGED):
        for dealer_pegs in range(PEGGED):
            if max(pone + pone_pegs, dealer + dealer_pegs) >= HOME:
                first_out = pone_pegs_out(pone_first, pone, dealer, pone_pegs, dealer_pegs)
                pone_wins = stakes[HOME, min(dealer + dealer_pegs, HOME - 1)]
                dealer_wins = stakes[min(pone + pone_pegs * (dealer < HOME), HOME - 1), HOME]
                by_pegging[pone_pegs, dealer_pegs] = whole * (
                    first_out * pone_wins + (1 - first_out) * dealer_wins
                )
            worth += pegged[pone_pegs, dealer_pegs] * by_pegging[pone_pegs, dealer_pegs]
    return worth
