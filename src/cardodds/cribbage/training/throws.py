"""Skilled throws: price the crib against the other seat's throws, choose again, and repeat."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK
from cardodds.cribbage.engine.holdings import KEEP_SETS
from cardodds.cribbage.engine.throwing.opponent import Opponent
from cardodds.cribbage.exact import throw_tables, throw_totals
from cardodds.cribbage.exact.rank_sets import copies, joined, numbers_of, rank_sets, ways
from cardodds.cribbage.exact.rank_tables import points_by_set
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.tables import THOUSANDTHS

ROUNDS = 5
_CLOSE = 0.1  # points: suits and taste decide between throws that are about this close
# Good players differ in how far they keep cards for the play. Pricing the crib against one who is
# halfway costs little against either kind.
_HEED = 0.5
_ODD_KEEPS = 0.03  # the share of keeps that no good player would make
_FLUSH = 4 + 9 / 46  # points, with the chance of a fifth card
_CHUNK = 512

Floats = NDArray[np.float64]


def build(
    pegging: Floats, rounds: int = ROUNDS, done: Callable[[], None] = lambda: None
) -> dict[str, NDArray[Any]]:
    """The `throws` table, given each seat's net pegging with each set of four ranks."""
    deals, full = rank_sets(6), np.full(13, 4)
    chances = ways(6, full) / ways(6, full).sum()
    left = (4 - copies(6)).clip(0)
    keeps, throws = (
        throw_tables.keeps(),
        numbers_of(deals[:, np.array(throw_totals.splits(6))[:, 4:]]),
    )
    hand, crib = throw_tables.rank_totals(6) / throw_totals.draws(6)

    plain_cuts = (1 - left[:, JACK] / left.sum(1))[:, None]
    hand += copies(4)[keeps, JACK] * plain_cuts / 4
    their_nobs = 2 * left[:, JACK, None] / 45 * plain_cuts / 4
    nobs = copies(2)[throws, JACK] * plain_cuts / 4 + their_nobs
    cribs = np.stack([crib, crib])

    def worth(seat: int, heed: float = 1) -> Floats:
        values: Floats = hand + (2 * seat - 1) * (cribs[seat] + nobs) + heed * pegging[seat][keeps]
        return values

    thrown = np.zeros((2, len(deals)), np.uint8)
    for _ in range(rounds):
        for seat in (PONE, DEALER):
            thrown[1 - seat] = throws[np.arange(len(deals)), worth(1 - seat, _HEED).argmax(1)]
            # The suit terms that are added later already hold a random opponent's nobs.
            cribs[seat] = _cribs(Opponent(thrown[1 - seat]), left, throws) - their_nobs
        done()

    rates, (means, throw_rates) = np.zeros((2, len(KEEP_SETS))), np.zeros((2, 2, len(copies(2))))
    flush_share = 0.0
    for seat in (PONE, DEALER):
        made = np.exp((worth(seat) - worth(seat).max(1, keepdims=True)) / _CLOSE)
        made *= (chances / made.sum(1))[:, None]
        kept = np.bincount(keeps.ravel(), made.ravel()) * ways(4, full).sum() / ways(4, full)
        rates[seat] = ((1 - _ODD_KEEPS) * kept + _ODD_KEEPS)[KEEP_SETS]
        means[seat] = np.bincount(throws.ravel(), (made * (cribs[seat] + nobs)).ravel())
        throw_chances = np.bincount(throws.ravel(), made.ravel())
        means[seat] /= throw_chances
        throw_rates[seat] = throw_chances * ways(2, full).sum() / ways(2, full)
        flush_share += _flush_share(worth(seat), keeps, chances, made) / 2
    return {
        "crib": np.rint(cribs * THOUSANDTHS * (chances > 0)[:, None]).astype(np.int16),
        "thrown": thrown,
        "keep_rates": rates,
        "throw_rates": throw_rates,
        "flush_share": np.array(flush_share),
        "mean_crib": means,
    }


def _flush_share(worths: Floats, keeps: NDArray[np.int64], chances: Floats, made: Floats) -> float:
    """How many keeps of four different ranks are flushes: those dealt, where a flush pays."""
    different = copies(4).max(1)[keeps] == 1
    pays = worths + _FLUSH > worths.max(1, keepdims=True)
    flushes = (chances * (different & pays).sum(1)).sum() / 4**3
    return float(flushes / (made * different).sum())


def _cribs(opponent: Opponent, left: NDArray[np.int64], throws: NDArray[np.int64]) -> Floats:
    """Each throw's mean crib from its ranks and the opponent's nobs."""
    their_nobs = copies(2)[:, JACK, None] * (np.arange(13) != JACK) / 4
    points = (points_by_set()[joined(4, 1)][joined(2, 2)] + their_nobs).reshape(len(their_nobs), -1)
    means = []
    for start in range(0, len(left), _CHUNK):
        weights = opponent.weights(left[start : start + _CHUNK]).reshape(-1, points.shape[1])
        means.append(weights @ points.T / weights.sum(1, keepdims=True))
    return np.take_along_axis(np.concatenate(means), throws, 1)
