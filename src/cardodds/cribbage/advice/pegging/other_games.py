"""What each card is worth in five-card cribbage, lowball and games for three or four."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.advice.pegging.options import Prospect
from cardodds.cribbage.engine.holdings import EMPTY, HOLDINGS, WITH
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.variants import habits

DEALS = 4000

type ByRank = dict[int, float] | list[float]


class Weighed(NamedTuple):
    chances: NDArray[np.float64]  # of each holding, for the next player; zeros if none can be
    nets: ByRank
    wins: ByRank | None = None
    matches: ByRank | None = None
    prospects: dict[int, Prospect] | None = None


def solved(known: SeatView, to_win: bool, match_points: bool) -> Weighed:
    """Five-card cribbage, by an exact best reply to the solved play."""
    from cardodds.cribbage.variants.five_card_chances import weigh_cards

    nets, plays = weigh_cards(known, None)
    wins = weigh_cards(known, "win")[0] if to_win else {}
    matches = weigh_cards(known, "match points")[0] if match_points else {}
    holdings = np.full(len(plays.chances), EMPTY)
    for ranks in plays.orders[:, 1 - known.seat, len(known.play.laid(1 - known.seat)) :].T:
        holdings = WITH[holdings, ranks]
    net, win, match = (
        {rank: each.worth for rank, each in aim.items()} for aim in (nets, wins, matches)
    )
    return Weighed(
        _shares(np.bincount(holdings, plays.chances, HOLDINGS)),
        *(net, win, match),
        {
            rank: Prospect(each.mine, each.theirs, each.out, each.lost)
            for rank, each in (matches or wins or nets).items()
        },
    )


def sampled(known: SeatView, seed: int) -> Weighed:
    from cardodds.cribbage.variants.search import try_each_card

    trials, rules = try_each_card(known, DEALS, seed), known.rules
    if not trials.pegged.shape[-1]:
        return Weighed(np.zeros(HOLDINGS), {})
    leads = habits.aim(rules) * trials.leads
    mine, theirs = trials.pegged[0].mean(1).tolist(), trials.pegged[1:].mean((0, 2)).tolist()
    return Weighed(
        _shares(trials.holdings[(known.seat + 1) % rules.players]),
        dict(zip(trials.ranks, leads.mean(1).tolist(), strict=True)),
        prospects={
            rank: Prospect(mine[at], theirs[at], leads=leads[at])
            for at, rank in enumerate(trials.ranks)
        },
    )


def _shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(weights / (weights.sum() or 1))
