"""What a player who trusts the networks keeps and throws at one score, over every deal."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK
from cardodds.compiled import inner, kernel
from cardodds.cribbage.engine import shows
from cardodds.cribbage.engine.endgame import keeps
from cardodds.cribbage.engine.endgame.cards import Hand
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.holdings import (
    COPIES,
    CRIB_POINTS,
    FIRST_KEEP,
    HAND_POINTS,
    HOLDINGS,
    KEEP_SETS,
    KEEPS,
)
from cardodds.cribbage.engine.model import Endgame, Habits
from cardodds.cribbage.engine.shows import SHOW_POINTS
from cardodds.cribbage.exact import throw_tables, throw_totals
from cardodds.cribbage.exact.rank_sets import copies, numbers_of, rank_sets, ways
from cardodds.cribbage.exact.show import HEELS, heels
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.layout import blank

type Floats = NDArray[np.float64]

_CLOSE = 0.005  # in the chance to win: suits and taste decide between throws this close
_ODD = 0.03  # the share of keeps and throws that no good player would make
_SUITED = 4.0**-3  # the chance that four cards of different ranks are a flush
_FULL = np.full(13, 4)
_THROWN = copies(2)
KEEP_WAYS, THROW_WAYS = ways(4, _FULL)[KEEP_SETS], ways(2, _FULL)


class Choices(NamedTuple):
    keep_rates: Floats
    throw_rates: Floats
    flush_share: float
    win: float  # the seat's own chance
    leverage: float  # what that gains for each unit of the logarithm of its odds


def crib_chances(habits: Habits, seat: int) -> Floats:
    """By the cut, the crib's count and this seat's throw."""
    return _cribs(habits.throw_rates[1 - seat] * THROW_WAYS)


def choices(endgame: Endgame, habits: Habits, needs: tuple[int, int], seat: int) -> Choices:
    chances, kept, thrown = _deals()
    by_cards = _wins(blank(Signals), endgame, crib_chances(habits, seat), needs, seat)
    plain, suited = (by_cards if seat == DEALER else 1 - by_cards)[:, kept, thrown]
    best = plain.max(1, keepdims=True)
    can_flush = COPIES[KEEPS].max(1) == 1
    flushes = (can_flush[kept] & (suited > best)) * _SUITED
    made = np.exp((plain - best) / _CLOSE)
    made *= (1 - flushes.sum(1, keepdims=True)) / made.sum(1, keepdims=True)
    made, flushes = (made + flushes) * chances, flushes * chances
    keep_rates, throw_rates = (
        (1 - _ODD) * np.bincount(which.ravel(), made.ravel()) * each.sum() / each + _ODD
        for which, each in ((kept, KEEP_WAYS), (thrown, THROW_WAYS))
    )
    by_luck = (made * can_flush[kept]).sum()
    win = (chances * best).sum() + (flushes * (suited - best)).sum()
    by_heels = (4 - copies(6)[:, JACK, None]).clip(0) / 46 * (needs[DEALER] <= HEELS)
    played = best - by_heels * (seat == DEALER)
    leverage = (chances * played * (1 - played / (1 - by_heels))).sum()
    flush_share = max(flushes.sum() / by_luck, _SUITED)
    return Choices(keep_rates, throw_rates, flush_share, float(win), float(leverage))


@cache
def _deals() -> tuple[Floats, NDArray[np.int64], NDArray[np.int64]]:
    """Each deal's chance, and the keep and the throw of each way to split it."""
    dealt = ways(6, _FULL)
    thrown = numbers_of(rank_sets(6)[:, np.array(throw_totals.splits(6))[:, 4:]])
    return (dealt / dealt.sum())[:, None], KEEP_SETS.argsort()[throw_tables.keeps()], thrown


@kernel
def _cribs(theirs: Floats) -> Floats:
    cribs, crib = np.zeros((13, SHOW_POINTS, len(theirs))), np.zeros(SHOW_POINTS)
    for cut in range(13):
        for mine in range(len(theirs)):
            crib[:], jacks = 0, 0.0
            for other, weight in enumerate(theirs):
                for rank in range(13):
                    gone = _THROWN[mine, rank] + (rank == cut)
                    for alike in range(_THROWN[other, rank]):
                        weight *= max(0, 4 - alike - gone) / (4 - alike)
                crib[CRIB_POINTS[mine, other, cut]] += weight
                jacks += weight * (_THROWN[mine, JACK] + _THROWN[other, JACK])
            nobs = jacks / crib.sum() / 4 * (cut != JACK)
            shows.normalise(crib)
            shows.nudge(crib, nobs)
            cribs[cut, :, mine] = crib
    return cribs


@kernel
def _wins(
    signals: Signals, endgame: Endgame, cribs: Floats, dealt: tuple[int, int], seat: int
) -> Floats:
    """The dealer's chance: by whether the keep is a flush, the keep and the throw."""
    wins, given = np.zeros((2, HOLDINGS - FIRST_KEEP, len(_THROWN))), np.zeros(len(_THROWN))
    for keep in range(FIRST_KEEP, HOLDINGS):
        for flush in range(1 + shows.all_different(keep)):
            for cut in range(13):
                needs = dealt[PONE], dealt[DEALER] - heels(cut)
                # A flush's fifth card and nobs are each a chance of one point more.
                more = min(1, flush * 9 / 46 + COPIES[keep, JACK] / 4 * (cut != JACK))
                given[:] = 1
                for extra, share in ((0, 1 - more), (1, more)):
                    if share and needs[DEALER] > 0:
                        hand = Hand(keep, cut, HAND_POINTS[keep, cut] + 4 * flush + extra)
                        _take_losses(given, signals, endgame, cribs[cut], needs, seat, hand, share)
                for throw in range(len(given)):
                    left = max(0, 4 - COPIES[keep, cut] - _THROWN[throw, cut])
                    wins[flush, keep - FIRST_KEEP, throw] += given[throw] * left / 46
    return wins


@inner
def _take_losses(
    wins: Floats,
    signals: Signals,
    endgame: Endgame,
    cribs: Floats,
    needs: tuple[int, int],
    seat: int,
    hand: Hand,
    share: float,
) -> None:
    play = keeps.foresee(signals, endgame, seat, needs, hand)
    lost = share * (play.pone_pegs_out + play.pone_counts_out)
    for throw in range(len(wins)):
        wins[throw] -= lost
    for crib in range(keeps.to_go(seat, needs, hand, 0) - 1 if play.dealer_counts else 0):
        out, later = keeps.dealer_show(signals, endgame, keeps.to_go(seat, needs, hand, crib))
        lost = share * play.dealer_counts * (1 - out - later)
        for throw in range(len(wins)):
            wins[throw] -= lost * cribs[crib, throw]
