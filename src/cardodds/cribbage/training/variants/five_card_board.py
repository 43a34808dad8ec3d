"""Five-card cribbage's board, from many deals between two players who play for points."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import numbers_of
from cardodds.cribbage.exact.rank_tables import hand_points
from cardodds.cribbage.play.game import HOME, SKUNK
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.rules import FIVE_CARD
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.five_card_play import LOTS, Ints, played
from cardodds.cribbage.variants.habits import Floats

DEALS = 1_000_000
_BATCH = 50_000
_MOST = 80  # more points than a seat can score in a deal
_FLUSH = 3 + 10 / 47  # points, with the chance of a fourth card

type Lots = NDArray[np.uint8]


def build(worths: Floats, firsts: Lots, seconds: Lots, deals: int) -> dict[str, Any]:
    """`worths` prices each seat's throws by their ranks, and the lots are the solved play."""
    random = np.random.default_rng(0)
    totals, passing, suited = np.zeros((_MOST, _MOST)), np.zeros((2, HOME + 1, HOME)), np.zeros(2)
    for start in range(0, deals, _BATCH):
        packs = random.random((min(_BATCH, deals - start), 52)).argsort(1)
        hands = [_thrown(packs[:, 5 * seat : 5 * seat + 5], worths[seat]) for seat in (0, 1)]
        keeps = np.stack(hands, 1)[..., :3]
        paths = _paths(hands, packs[:, 10], played(_orders(keeps >> 2, firsts, seconds, random)))
        np.add.at(totals, tuple(paths[:, -1].T), 1)
        for seat in (PONE, DEALER):
            # Each step passes the needs above the score before it, up to the score after it.
            mine, theirs = paths[..., seat], paths[:, 1:, 1 - seat]
            np.add.at(passing[seat], (mine[:, :-1] + 1, theirs), 1)
            np.add.at(passing[seat], (mine[:, 1:] + 1, theirs), -1)
        suited += _is_flush(keeps).sum(), (np.diff(keeps >> 2) > 0).all(-1).sum()
    chances = _solve(totals / deals, passing.cumsum(1) / deals)
    return {"chances": chances.astype(np.float32), "flush_share": suited[0] / suited[1]}


def _thrown(dealt: Ints, worths: Floats) -> Ints:
    """Each deal's three cards to keep, and then its two to throw."""
    dealt = np.sort(dealt)
    splits = dealt[:, habits.places(FIVE_CARD)]
    best = (worths[numbers_of(dealt >> 2)] + _FLUSH * _is_flush(splits[..., :3])).argmax(1)
    return np.asarray(splits[np.arange(len(dealt)), best])


def _is_flush(cards: Ints) -> NDArray[np.bool_]:
    return np.asarray((cards & 3 == cards[..., :1] & 3).all(-1))


def _orders(ranks: Ints, firsts: Lots, seconds: Lots, random: np.random.Generator) -> Ints:
    """Put each seat's ranks, which start low first, in the order that the strategy draws."""
    pone, dealer = ranks[:, PONE], ranks[:, DEALER]
    for hand in pone, dealer:
        latest = 0 if hand is pone else pone[:, 0] + 1
        lot, (low, middle, high) = random.integers(LOTS, size=len(hand)), hand.T
        lows = firsts[latest, low, middle, high]
        middles = lows + firsts[latest, middle, low, high] * (middle != low)
        places = np.array([[0, 1, 2], [1, 0, 2], [2, 0, 1]])[1 * (lot >= lows) + (lot >= middles)]
        hand[:] = np.take_along_axis(hand, places, 1)
    for hand in pone, dealer:
        latest = 0 if hand is pone else pone[:, 1] + 1
        lots = seconds[pone[:, 0], dealer[:, 0], latest, hand[:, 1], hand[:, 2]]
        swapped = random.integers(LOTS, size=len(hand)) >= lots
        hand[swapped] = hand[swapped][:, [0, 2, 1]]
    return ranks


def _paths(hands: list[Ints], cut: Ints, pegged: Ints) -> Ints:
    """Each seat's points so far: at the deal, the cut, each card, pone's show and the dealer's."""
    paths = np.zeros((len(cut), 10, 2), np.int64)
    paths[:, 2:8], paths[:, 8:] = pegged, pegged[:, -1:]
    paths[:, 1:, DEALER] += show.HEELS * (cut[:, None] >> 2 == JACK)
    paths[:, 8:, PONE] += _shown(hands[PONE][:, :3], cut)[:, None]
    crib = np.hstack([hand[:, 3:] for hand in hands])
    paths[:, 9, DEALER] += _shown(hands[DEALER][:, :3], cut) + _shown(crib, cut)
    return paths


def _shown(cards: Ints, cut: Ints) -> Ints:
    size = cards.shape[1]
    points = hand_points(size)[(cards >> 2) @ 13 ** np.arange(size), cut >> 2].astype(np.int64)
    columns: list[Any] = [cut, *cards.T, cards[:, 0]]
    turned, a, b, c, d, *_ = columns  # three cards count as four, less one
    flush = show.flush(a, b, c, d, turned, size == 4)
    return np.asarray(points + show.nobs(a, b, c, d, turned) + (flush - (4 - size)).clip(0))


def _solve(totals: Floats, passing: Floats) -> Floats:
    """The dealer's chances to win, skunk and be skunked, by the dealer's score and pone's.

    `totals` is the chance of pone's points and the dealer's in a whole deal, and `passing[seat,
    need, points]` that of a seat's reaching a need while the other has those points.
    """
    chances = np.zeros((3, HOME, HOME))
    # Somebody always pegs, so a deal leads only to scores with a greater sum.
    for dealer, pone in sorted(product(range(HOME), repeat=2), key=sum, reverse=True):
        going_on = totals[: HOME - pone, : HOME - dealer]
        later = chances[:, pone : pone + _MOST, dealer : dealer + _MOST]
        loses, skunked, skunks = (later * going_on).sum((1, 2))
        wins, losses = passing[DEALER, HOME - dealer], passing[PONE, HOME - pone]
        chances[:, dealer, pone] = (
            going_on.sum() - loses + wins[: HOME - pone].sum(),
            skunks + wins[: max(0, HOME - SKUNK + 1 - pone)].sum(),
            skunked + losses[: max(0, HOME - SKUNK + 1 - dealer)].sum(),
        )
    return chances.clip(0, 1)
