"""The chances of each score in the show, from one seat's view and given the rank cut."""

from typing import Annotated

import numpy as np

from cardodds.cards import JACK
from cardodds.compiled import inner, lean_kernel, share
from cardodds.cribbage.engine import situation
from cardodds.cribbage.engine.holdings import (
    COPIES,
    CRIB_POINTS,
    EMPTY,
    FIRST_KEEP,
    HAND_POINTS,
    HOLDINGS,
    RANKS_HELD,
    WITH,
)
from cardodds.cribbage.engine.model import Habits
from cardodds.cribbage.engine.situation import rank_of
from cardodds.cribbage.engine.stakes import Stakes
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import joined, rank_sets
from cardodds.cribbage.play.game import HOME, UNSEEN, Four, View
from cardodds.cribbage.play.pegging import DEALER
from cardodds.layout import Floats, Ints, wide

SHOW_POINTS = 32  # in a hand or crib, with room for a chance of nobs on any of them
SOME_JACK = 52 + JACK  # the card whose suit is unknown
_PAIRS, _PAIR_OF = rank_sets(2), joined(1, 1)

share(show.flush, *situation.RULES)


class Shows:
    left: Annotated[Ints, 13]  # unseen cards of each rank, with those that the other seat laid
    suits: Annotated[Floats, 13, 4]  # the chances for a card of that rank whose suit is unknown
    cuts: Annotated[Floats, 13]
    cut_suits: Annotated[Floats, 13, 4]
    jack_nobs: Annotated[Floats, 13]  # by cut: the chance that an unseen jack is nobs
    pairs: Annotated[Floats, 13, 91]  # by cut: the ways to throw each set of two ranks
    mine: Annotated[Floats, 13, SHOW_POINTS]
    theirs: Annotated[Floats, 13, SHOW_POINTS]  # before they have laid a card
    crib: Annotated[Floats, 13, SHOW_POINTS]


@inner
def holding_in(cards: Four, count: int) -> int:
    """The holding that the first `count` cards make."""
    holding = EMPTY
    for place in range(count):
        holding = WITH[holding, rank_of(cards[place])]
    return holding


@lean_kernel
def look(shows: Shows, view: View) -> None:
    """Take the cards seen out of the pack, and find the chances of each cut."""
    for rank in range(13):
        shows.left[rank] = 4
        for suit in range(4):
            shows.suits[rank, suit] = 1
    # From Python 3.14, a starred tuple that is looped over at once is built as a list.
    mine = (*view.kept, *view.thrown, view.cut)
    for card in mine:
        if card != UNSEEN:
            shows.left[rank_of(card)] -= 1
    for card in mine + view.shown:
        if 0 <= card < 52:
            shows.suits[card >> 2, card & 3] = 0
    for rank in range(13):
        normalise(shows.suits[rank])
        shows.cuts[rank] = shows.left[rank] if view.cut == UNSEEN else rank == rank_of(view.cut)
        for suit in range(4):
            known = 0 <= view.cut < 52
            shows.cut_suits[rank, suit] = suit == view.cut & 3 if known else shows.suits[rank, suit]
    for card in view.shown:
        if card != UNSEEN and view.cut == UNSEEN:
            shows.cuts[rank_of(card)] -= 1
    normalise(shows.cuts)
    for cut in range(13):
        shows.jack_nobs[cut] = nobs_chance(shows, SOME_JACK, cut)
        if shows.cuts[cut]:
            _count_pairs(shows, cut, view.cut != UNSEEN)


@inner
def normalise(weights: Floats) -> None:
    total = 0.0
    for weight in weights:
        total += weight
    for place in range(len(weights)):
        weights[place] = weights[place] / total if total else 0


@inner
def mean(chances: Floats) -> float:
    total = 0.0
    for points in range(len(chances)):
        total += points * chances[points]
    return total


@inner
def nobs_chance(shows: Shows, card: int, cut: int) -> float:
    chance = 0.0
    for suit in range(4):
        chance += shows.cut_suits[cut, suit] * _is_nobs(shows, card, cut, suit)
    return chance


@inner
def _is_nobs(shows: Shows, card: int, cut: int, suit: int) -> float:
    if card == UNSEEN or rank_of(card) != JACK or cut == JACK:
        return 0.0
    return shows.suits[JACK, suit] if card == SOME_JACK else 1.0 * (card & 3 == suit)


@inner
def keep_chance(shows: Shows, habits: Habits, seat: int, keep: int) -> float:
    """In proportion to how likely the other seat is to have kept these four."""
    chance, alike = np.float64(habits.keep_rates[1 - seat, keep]), 0
    for place in range(4):
        rank = RANKS_HELD[keep, place]
        alike = alike + 1 if place and rank == RANKS_HELD[keep, place - 1] else 0
        chance *= max(0, shows.left[rank] - alike) / (alike + 1)
    return float(chance)


@inner
def all_different(keep: int) -> bool:
    return bool(
        RANKS_HELD[keep, 0] < RANKS_HELD[keep, 1] < RANKS_HELD[keep, 2] < RANKS_HELD[keep, 3]
    )


@lean_kernel
def count_mine(shows: Shows, kept: Four) -> None:
    a, b, c, d = kept
    keep = holding_in(kept, 4)
    for cut in range(13):
        for points in range(SHOW_POINTS):
            shows.mine[cut, points] = 0
        for suit in range(4 if shows.cuts[cut] else 0):
            points = wide(HAND_POINTS[keep, cut])
            if max(a, b, c, d) < 52:
                points += show.flush(a, b, c, d, suit, False)
            nobs = 0.0
            for card in kept:
                nobs += _is_nobs(shows, card, cut, suit)
            shows.mine[cut, points] += shows.cut_suits[cut, suit] * (1 - nobs)
            shows.mine[cut, points + 1] += shows.cut_suits[cut, suit] * nobs


@inner
def suit_points(nobs: float, flush: float) -> tuple[tuple[int, float], ...]:
    """What suits may add to an unseen hand, each with its chance."""
    return (0, (1 - nobs) * (1 - flush)), (1, nobs * (1 - flush)), (4, flush)


@lean_kernel
def count_theirs(shows: Shows, habits: Habits, seat: int) -> None:
    for cut in range(13):
        for points in range(SHOW_POINTS):
            shows.theirs[cut, points] = 0
    for keep in range(FIRST_KEEP, HOLDINGS):
        chance = keep_chance(shows, habits, seat, keep)
        flush, jacks = habits.flush_share[1 - seat] * all_different(keep), COPIES[keep, JACK]
        for cut in range(13 if chance else 0):
            weight, points = chance * (shows.left[cut] - COPIES[keep, cut]), HAND_POINTS[keep, cut]
            if jacks or flush:
                for extra, part in suit_points(jacks * shows.jack_nobs[cut], np.float64(flush)):
                    shows.theirs[cut, min(points + extra, SHOW_POINTS - 1)] += weight * part
            else:
                shows.theirs[cut, points] += weight
    for cut in range(13):
        normalise(shows.theirs[cut])


@lean_kernel
def count_crib(shows: Shows, habits: Habits, seat: int, thrown: tuple[int, int]) -> None:
    """With nobs as a chance of one point more, and without the rare flush."""
    known = thrown[0] != UNSEEN
    first = _PAIR_OF[rank_of(thrown[0]), rank_of(thrown[1])] if known else 0
    for cut in range(13):
        if not shows.cuts[cut]:
            continue
        crib = shows.crib[cut]
        for points in range(SHOW_POINTS):
            crib[points] = 0
        for mine in range(first, first + 1 if known else len(_PAIRS)):
            weight = 1.0 if known else habits.throw_rates[seat, mine] * shows.pairs[cut, mine]
            for theirs in range(len(_PAIRS)):
                both = weight * habits.throw_rates[1 - seat, theirs] * shows.pairs[cut, theirs]
                crib[CRIB_POINTS[mine, theirs, cut]] += both
        normalise(crib)
        jacks = shows.left[JACK] * (2 if known else 4) / 45
        nobs = nobs_chance(shows, thrown[0], cut) + nobs_chance(shows, thrown[1], cut)
        nudge(crib, nobs + jacks * shows.jack_nobs[cut])


@inner
def _count_pairs(shows: Shows, cut: int, cut_seen: bool) -> None:
    for pair in range(len(_PAIRS)):
        low, high = _PAIRS[pair, 0], _PAIRS[pair, 1]
        lows = shows.left[low] - (0 if cut_seen or low != cut else 1)
        highs = shows.left[high] - (0 if cut_seen or high != cut else 1)
        shows.pairs[cut, pair] = lows * ((lows - 1) / 2 if low == high else highs)


@inner
def nudge(chances: Floats, points: float) -> None:
    """Move a share of every chance one point up, or down, so that the mean shifts by `points`."""
    moved, carried = min(abs(points), 1.0), 0.0
    last, way = (len(chances) - 1, 1) if points > 0 else (0, -1)
    for place in range(len(chances) - 1 - last, last, way):
        leaving = chances[place] * moved
        chances[place] += carried - leaving
        carried = leaving
    chances[last] += carried


@lean_kernel
def show_worth(
    shows: Shows, stakes: Stakes, seat: int, cut: int, scores: tuple[int, int], theirs: int
) -> float:
    """From pone's score and the dealer's after the play, if the other hand counts `theirs`."""
    (pone, dealer), worth = scores, 0.0
    for mine in range(SHOW_POINTS):
        chance = shows.mine[cut, mine]
        if chance:
            pone_hand, dealer_hand = (theirs, mine) if seat == DEALER else (mine, theirs)
            if pone + pone_hand >= HOME:
                worth += chance * stakes[HOME, dealer]
                continue
            for crib in range(SHOW_POINTS):
                end = stakes[pone + pone_hand, dealer + dealer_hand + crib]
                worth += chance * shows.crib[cut, crib] * end
    return worth
