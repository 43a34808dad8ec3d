"""What each throw from a deal is worth: at random, against a skilled opponent, and at a score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cardodds.cards import Card
from cardodds.cribbage import tables
from cardodds.cribbage.engine.throwing import opponent
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.exact.rank_sets import number_of, numbers_of
from cardodds.cribbage.exact.throw_outcomes import Outcomes
from cardodds.cribbage.exact.unseen import Unseen, Weights
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.rules import FIVE_CARD, Rules
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.variants import habits


@dataclass(frozen=True, slots=True)
class Prices:
    """What a model makes of each throw, in the order of `throw_totals.splits`.

    `hand` and `crib` are totals, to be divided by `per`; whole numbers give exact fractions.
    """

    hand: Sequence[float]
    crib: Sequence[float]
    per: float = 1
    weigh: Callable[[], Weights] | None = None  # for the distributions; None is at random
    pegging: Sequence[float] | None = None
    win: Sequence[float] | None = None
    match_points: Sequence[float] | None = None
    ways: Sequence[Sequence[float]] | None = None  # in an endgame: the chance of each `Way`

    def nets(self, sign: float) -> list[float]:
        """Totals, like `hand` and `crib`; `sign` is the crib's."""
        return [hand + sign * crib for hand, crib in zip(self.hand, self.crib, strict=True)]

    def points(self, sign: float) -> list[float]:
        """Means, with pegging where it is priced."""
        pegging = self.pegging or [0] * len(self.hand)
        return [net / self.per + more for net, more in zip(self.nets(sign), pegging, strict=True)]


def random_prices(deal: Sequence[Card], kept: int = 4) -> Prices:
    if min(deal) < 52 <= max(deal):
        # With only some suits named there is no short formula, so take the distributions' means.
        return Prices(*Outcomes(deal, ours=True, kept=kept).totals())
    return Prices(*throw_totals.totals(deal, kept))


def skilled_prices(deal: Sequence[Card], dealer: bool) -> Prices:
    """The crib's ranks come from the skilled table; its suits are as they are at random."""
    seat, exact = int(dealer), random_prices(deal)
    ranks = np.array([card.rank for card in deal])
    splits = np.array(throw_totals.splits(6))
    places = ranks.argsort().argsort()[splits[:, 4:]]
    in_order = throw_totals.options(6)[places[:, 0], places[:, 1]]
    skilled = (
        tables.read("throws", "crib")[seat, number_of(ranks.tolist()), in_order]
        / tables.THOUSANDTHS
    )
    change = skilled - throw_totals.rank_totals(ranks)[1] / throw_totals.draws(6)
    return replace(
        exact,
        crib=(exact.crib + change * exact.per).tolist(),
        weigh=lambda: opponent.skilled(1 - seat).weights(Unseen(deal).left),
        pegging=tables.read("pegging", "by_keep")[seat, numbers_of(ranks[splits[:, :4]])].tolist(),
    )


def variant_prices(deal: Sequence[Card], rules: Rules, seat: int) -> Prices:
    """Against skilled players, a partner included, in any game but six-card for two."""
    exact, rates = random_prices(deal, rules.kept), habits.skilled_rates(rules, seat)
    return replace(
        exact,
        crib=(exact.crib + habits.skilled_cribs(rules, seat, deal) * exact.per).tolist(),
        weigh=lambda: habits.crib_weights(rules, habits.unseen(deal), rates),
        pegging=habits.pegging(rules, seat, deal).tolist(),
    )


def at_five_card_score(
    prices: Prices, deal: Sequence[Card], standing: Standing, match_points: bool
) -> Prices:
    from cardodds.cribbage.variants.five_card_chances import weigh_throws

    view = SeatView.at_throw(
        int(standing.dealer), deal, standing[:2], replace(FIVE_CARD, target=HOME)
    )
    matches = weigh_throws(view, "match points") if match_points else None
    return replace(prices, win=weigh_throws(view, "win"), match_points=matches)


def at_score(
    prices: Prices, deal: Sequence[Card], standing: Standing, match_points: bool
) -> Prices:
    """With each throw's chance to win, which always takes the opponent to be skilled."""
    from cardodds.cribbage.engine.weighing import weigh_throws

    seat = int(standing.dealer)
    skilled = prices if prices.pegging else skilled_prices(deal, standing.dealer)
    view = packed_view(SeatView.at_throw(seat, deal, standing[:2]))
    points = skilled.points(2 * seat - 1)
    wins, ways = weigh_throws(view, points, "win")
    matches = weigh_throws(view, points, "match points").worths if match_points else None
    return replace(prices, win=wins, match_points=matches, ways=ways)
