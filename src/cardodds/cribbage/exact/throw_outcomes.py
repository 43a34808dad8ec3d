"""How each throw's hand and crib turn out together, under any model of the opponent."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, Card
from cardodds.cribbage.exact.rank_sets import copies
from cardodds.cribbage.exact.rank_tables import crib_points, hand_points
from cardodds.cribbage.exact.show import MOST_POINTS
from cardodds.cribbage.exact.throw_totals import base_13, splits
from cardodds.cribbage.exact.unseen import Unseen, Weights

SCORES = MOST_POINTS + 1
_POINTS = np.arange(SCORES)
_FLUSH_CHANGE = np.eye(SCORES, k=5) - np.eye(SCORES)
_SUIT_OF = np.eye(5, 4)  # the last row is for a card without one
# [the cut extends a flush in hand; hand's extra points, crib's nobs; nobs for nobody, hand or crib]
_EXTRAS = np.eye(6)[[[0, 2, 1], [2, 4, 3]]].swapaxes(1, 2).copy()


class Outcomes:
    """`weights` is a model as `unseen` describes; without one, the opponent throws at random.

    Every array here has a row for each throw, in the order of `throw_totals.splits`. Those of
    weights hold whole numbers, and so are exact, for the random opponent.
    """

    def __init__(
        self, deal: Sequence[Card], ours: bool, weights: Weights | None = None, kept: int = 4
    ) -> None:
        self._deal, self._sign = deal, 1 if ours else -1
        self._others = 4 + kept - len(deal)
        self._unseen, self._exact = Unseen(deal), weights is None
        self._weights = self._unseen.random_weights(self._others) if weights is None else weights

        ranks = np.array([card.rank for card in deal])
        keeps, throws = base_13(len(deal), kept)
        self._keeps, self._throws = _places(len(deal), kept)
        suits = _SUIT_OF[[4 if card.suit is None else card.suit for card in deal]]
        self._hand_flush = self._keeps @ suits == kept  # [throw, suit]
        self._crib_flush = self._throws @ suits == len(deal) - kept
        self._crib_points = crib_points(len(deal) - kept).take(ranks @ throws, 0)
        least = hand_points(kept).take(ranks @ keeps, 0)
        least = least + kept * self._hand_flush.sum(1, keepdims=True)
        # [throw, cut rank, extra]: the cut's suit may add a flush card, nobs or both.
        self.hand_points: NDArray[np.int64] = np.minimum(least[..., None] + (0, 1, 2), MOST_POINTS)

    @cached_property
    def joint(self) -> NDArray[np.float64]:
        """The weight of `[throw, cut rank, extra, crib points]`, to go with `hand_points`."""
        with_nobs = self._extra_chances() @ self._cribs_before_nobs()
        joint: NDArray[np.float64] = with_nobs[:, :, 0::2].copy()
        joint[..., 1:] += with_nobs[:, :, 1::2, :-1]
        return joint

    @cached_property
    def hand(self) -> NDArray[Any]:
        """The weight of each hand score from 0 up."""
        return self._tally(_in_rows(self.hand_points, SCORES), self.joint @ np.ones(SCORES), SCORES)

    @cached_property
    def crib(self) -> NDArray[Any]:
        """The weight of each crib score from 0 up."""
        return self._tidy(np.ones(13 * 3) @ self.joint.reshape(-1, 13 * 3, SCORES))

    @property
    def lowest_net(self) -> int:
        return min(0, self._sign * MOST_POINTS)

    @cached_property
    def net(self) -> NDArray[Any]:
        """The weight of each net score from `lowest_net` up."""
        nets = _in_rows(self.hand_points, 2 * SCORES - 1)[..., None]
        nets = nets + (self._sign * _POINTS - self.lowest_net)
        return self._tally(nets, self.joint, 2 * SCORES - 1)

    @cached_property
    def by_cut(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """For `[throw, cut rank]`: total hand points, total crib points and their divisor."""
        weights = self.joint.sum(-1)
        hand, crib = (weights * self.hand_points).sum(-1), (self.joint @ _POINTS).sum(-1)
        return self._tidy(hand), self._tidy(crib), self._tidy(weights.sum(-1))

    def totals(self) -> tuple[list[float], list[float], float]:
        """Each throw's hand and crib, and their divisor."""
        hand, crib, weight = (part.sum(1).tolist() for part in self.by_cut)
        return hand, crib, weight[0]

    def _cribs_before_nobs(self) -> NDArray[np.float64]:
        """The weight of `[throw, cut rank, case, crib points]`.

        The first cases are how many jacks the crib's other cards hold. The last two are the change
        made by a flush, without a jack and with one, should the cut match the throw's suit.
        """
        cases, points = self._others + 3, self._crib_points
        shape = (len(points), 13, cases, SCORES)
        cells = _cells(len(points), self._others) + points
        weights = np.broadcast_to(self._weights, cells.shape).astype(np.float64, order="C")
        cribs = np.bincount(cells.ravel(), weights.ravel(), prod(shape)).reshape(shape)
        suited, suit = self._crib_flush.nonzero()
        if len(suited):
            weights = (self._unseen.flush_chances(self._others) * self._weights)[suit]
            cells = _cells(len(points), self._others)[: len(suited)] + points[suited]
            flushes = np.bincount(cells.ravel(), weights.ravel(), cribs[: len(suited)].size)
            flushes = flushes.reshape(-1, *shape[1:])[:, :, :2]
            cribs[suited, :, -2:] = flushes @ _FLUSH_CHANGE
        return cribs

    def _extra_chances(self) -> NDArray[np.float64]:
        """The chance of `[throw, cut rank, the extras as in _EXTRAS, case]`."""
        suits, jacks = self._unseen.suits, self._unseen.nobs_chances(self._deal)
        # [throw, whether the cut is a jack, its suit, who has nobs, case]
        nobs = np.zeros((len(self._keeps), 2, 4, 3, self._others + 3))
        nobs[:, 0, :, 1, :-1] = (self._keeps @ jacks)[..., None]
        nobs[:, 0, :, 2, :-1] = (self._throws @ jacks)[..., None]
        nobs[:, 0, :, 2, :-2] += suits[JACK, :, None] * np.arange(self._others + 1)
        nobs[:, 0, :, 2, -1] = 1  # a jack in a flush is of the cut's suit
        nobs[..., 0, :] = 1 - nobs[..., 1, :] - nobs[..., 2, :]
        nobs[..., -2:] *= self._crib_flush[:, None, :, None, None]
        extras = _EXTRAS[self._hand_flush[:, None].astype(int)] @ nobs
        cuts = np.zeros((13, 2, 4))
        cuts[:, 0], cuts[JACK] = suits, ((0, 0, 0, 0), suits[JACK])
        by_rank: NDArray[np.float64] = cuts.reshape(13, 8) @ extras.reshape(len(nobs), 8, -1)
        return by_rank.reshape(len(nobs), 13, 6, -1)

    def _tally(self, cells: NDArray[np.int64], weights: Weights, width: int) -> NDArray[Any]:
        tally = np.bincount(cells.ravel(), weights.ravel(), len(cells) * width)
        return self._tidy(tally.reshape(-1, width))

    def _tidy(self, weights: Weights) -> NDArray[Any]:
        """Undo rounding. Exact weights count equally likely cases, so they are whole numbers."""
        if not self._exact:
            return np.where(weights > 1e-13 * self._weights.sum(), weights, 0.0)
        whole: NDArray[np.int64] = np.rint(weights * self._unseen.suitings).astype(np.int64)
        return whole


def _in_rows(scores: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    """Each throw's scores, as places in a flat table that gives each throw `width` cells."""
    return scores + np.arange(0, len(scores) * width, width)[:, None, None]


@cache
def _places(size: int, kept: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """`[throw, place]`: whether that card is kept, and whether it is thrown."""
    keeps = np.eye(size)[np.array(splits(size, kept))[:, :kept]].sum(1)
    return keeps, 1 - keeps


@cache
def _cells(throws: int, others: int) -> NDArray[np.int64]:
    """Where `[throw, other ranks, cut rank]` starts in `_cribs_before_nobs`."""
    by_cut = np.arange(throws * 13).reshape(throws, 1, 13)
    cells: NDArray[np.int64] = (by_cut * (others + 3) + copies(others)[:, JACK, None]) * SCORES
    return cells
