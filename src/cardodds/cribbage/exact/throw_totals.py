"""Every throw's mean hand and crib against a random opponent, in closed form.

Points are totalled over all `draws`, the orders in which the cut and the crib's other cards can
leave the pack, so that they stay whole numbers.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, Card
from cardodds.cribbage.exact.rank_sets import rank_sets
from cardodds.cribbage.exact.rank_tables import hand_points, points_by_ranks

# The places of the cards kept, then of those thrown.
type Splits = tuple[tuple[int, ...], ...]

_ONE_OF_RANK = np.eye(13)


@cache
def splits(size: int, kept: int = 4) -> Splits:
    """Each way to throw from a deal, in the order of `combinations` over the places thrown."""
    throws = combinations(range(size), size - kept)
    return tuple((*(at for at in range(size) if at not in throw), *throw) for throw in throws)


@cache
def options(size: int) -> NDArray[np.int64]:
    """Which of `splits` throws the cards at two places, in either order; or twice the one place."""
    found, places = np.zeros((size, size), np.int64), np.array(splits(size))
    found[places[:, 4], places[:, -1]] = found[places[:, -1], places[:, 4]] = range(len(places))
    return found


def orders(cards: int, drawn: int) -> int:
    """`math.perm`, which kernels lack."""
    found = 1
    for gone in range(drawn):
        found *= cards - gone
    return found


def draws(size: int, kept: int = 4) -> int:
    return orders(52 - size, 5 + kept - size)


def totals(deal: Sequence[Card], kept: int = 4) -> tuple[list[int], list[int], int]:
    """Each throw's hand and crib, and their divisor. The deal has all of its suits, or none."""
    ranks = [card.rank for card in deal]
    hand, crib = (part.tolist() for part in rank_totals(np.array(ranks), kept))
    if deal[0].suit is not None:
        add_suit_totals([*map(int, deal)], splits(len(deal), kept), hand, crib, kept)
        return hand, crib, draws(len(deal), kept)
    return *_with_average_nobs(ranks, hand, crib, kept), 4 * draws(len(deal), kept)


def rank_totals(
    ranks: NDArray[np.int64], kept: int = 4
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Fifteens, pairs and runs in each throw's hand and crib, for the deals along the last axis."""
    size = ranks.shape[-1]
    others, (keeps, throws) = 4 + kept - size, base_13(size, kept)
    drawn, earlier, crib_points = _crib_draws(others + 1)
    left = 4 - np.add.reduce(_ONE_OF_RANK.take(ranks, 0), -2)
    chances = np.multiply.reduce(left.take(drawn, -1) - earlier, -2)
    hand = hand_points(kept).take(ranks @ keeps, 0) @ left[..., None]
    crib = crib_points.take(ranks @ throws, 0) @ chances[..., None]
    return hand[..., 0].astype(np.int64) * orders(51 - size, others), crib[..., 0].astype(np.int64)


def add_suit_totals(deal: Any, splits: Splits, hand: Any, crib: Any, kept: int = 4) -> None:
    """Add flushes and nobs to each throw's totals. This runs on lists, and in kernels on arrays."""
    size = len(splits[0])
    others = 4 + kept - size
    # Four counts, a byte for each suit: the cards unseen, and those of them that aren't jacks.
    unseen, plain = 0x0D0D0D0D, 0x0C0C0C0C
    for place in range(size):
        unseen -= 1 << 8 * (deal[place] & 3)
        plain -= (deal[place] >> 2 != JACK) << 8 * (deal[place] & 3)
    my_nobs = 0
    for place in range(size):
        my_nobs += nobs_cuts(deal[place], plain)
    # Every cut but a jack gives some jack nobs; 255 leaves the sum of the bytes as its remainder.
    their_nobs = (plain % 255 - my_nobs) * others * orders(50 - size, others - 1)
    per_cut = orders(51 - size, others)
    for option in range(len(splits)):
        split = splits[option]
        first, last = deal[split[kept]], deal[split[-1]]
        thrown_nobs = nobs_cuts(first, plain) + (others == 2) * nobs_cuts(last, plain)
        hand[option] += (my_nobs - thrown_nobs) * per_cut
        crib[option] += thrown_nobs * per_cut + their_nobs
        suit = deal[split[0]] & 3
        if suit == deal[split[1]] & 3 == deal[split[2]] & 3 == deal[split[kept - 1]] & 3:
            hand[option] += (kept * (52 - size) + (unseen >> 8 * suit & 255)) * per_cut
        flushes = orders(unseen >> 8 * (first & 3) & 255, others + 1)
        crib[option] += 5 * flushes * (first & 3 == last & 3)


def nobs_cuts(card: int, plain: int) -> int:
    """How many cuts give this card nobs."""
    return (card >> 2 == JACK) * (plain >> 8 * (card & 3) & 255)


@cache
def base_13(size: int, kept: int = 4) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Matrices that turn a deal's ranks into each keep's and each throw's row of a table."""
    keeps, throws = np.zeros((2, size, len(splits(size, kept))), np.int64)
    for option, split in enumerate(splits(size, kept)):
        keeps[split[:kept], option] = 13 ** np.arange(kept)
        throws[split[kept:], option] = 13 ** np.arange(size - kept)
    return keeps, throws


def _with_average_nobs(
    ranks: list[int], hand: list[int], crib: list[int], kept: int
) -> tuple[list[int], list[int]]:
    """In quarter points, since a jack of unknown suit matches one cut in four."""
    size, jacks = len(ranks), ranks.count(JACK)
    others, cuts = 4 + kept - size, 48 - (size - jacks)
    per_jack = cuts * orders(51 - size, others)
    theirs = cuts * (4 - jacks) * others * orders(50 - size, others - 1)
    thrown = [throw.count(JACK) for throw in combinations(ranks, size - kept)]
    return (
        [4 * total + (jacks - gone) * per_jack for total, gone in zip(hand, thrown, strict=True)],
        [4 * total + gone * per_jack + theirs for total, gone in zip(crib, thrown, strict=True)],
    )


@cache
def _crib_draws(size: int) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """For every set of ranks that completes a crib: its ranks, how many of the same rank come
    before each, and its points with each throw, times the number of ways to arrange it."""
    sets = rank_sets(size)
    earlier = np.tril(sets[:, :, None] == sets[:, None, :], -1).sum(-1)
    arrangements = factorial(size) / (earlier + 1).prod(1)
    points = points_by_ranks().reshape(-1, 13**size).take(sets @ 13 ** np.arange(size), 1)
    return sets.T.copy(), earlier.T.astype(np.float64, order="C"), points * arrangements
