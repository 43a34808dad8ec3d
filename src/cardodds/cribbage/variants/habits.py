"""What skilled players keep and throw in each game, and so what a throw is worth."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK, Card
from cardodds.cribbage import tables
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.exact.rank_sets import copies, numbers_of, rank_sets, ways
from cardodds.cribbage.exact.rank_tables import crib_points
from cardodds.cribbage.exact.unseen import Weights
from cardodds.cribbage.play.rules import CRIB_CARDS, FIVE_CARD, Rules

type Floats = NDArray[np.float64]


def shipped(rules: Rules, array: str) -> NDArray[Any]:
    """An array of this game's table. Those by seat and cards go by the number of a set of ranks."""
    return tables.read(f"variants/{rules.name}", array)


def five_card_board() -> Floats:
    """As `stakes.chances` gives the six-card one."""
    return shipped(FIVE_CARD, "chances").astype(np.float64)


def aim(rules: Rules) -> int:
    """What a point of your own is worth."""
    return -1 if rules.lowball else 1


def crib_share(rules: Rules, seat: int) -> float:
    """What a point in the crib adds to a seat's lead over the mean of the other sides."""
    ours = (rules.players - 1 - seat) % rules.sides == 0
    return 1 if ours else -1 / (rules.sides - 1)


def unseen(seen: Sequence[Card]) -> NDArray[np.int64]:
    """How many of each rank are left."""
    return 4 - np.bincount([card.rank for card in seen], minlength=13).astype(np.int64)


def others_rates(rules: Rules, seat: int, throw_rates: Floats) -> Floats:
    """How much likelier than by chance each set of ranks is to be the rest of the crib."""
    others = [rates for each, rates in enumerate(throw_rates) if each != seat]
    if rules.players == 2:
        return np.asarray(others[0])
    sources = np.array([*others, *[np.ones(13)] * rules.from_the_pack])
    orders = rank_sets(3)[:, [*permutations(range(3))]]
    return np.asarray(sources[np.arange(3), orders].prod(-1).mean(-1))


@cache
def skilled_rates(rules: Rules, seat: int) -> Floats:
    return others_rates(rules, seat, shipped(rules, "throw_rates"))


def crib_weights(rules: Rules, left: NDArray[np.int64], rates: Floats | float) -> Weights:
    """A model of the other players, as `exact.unseen` describes."""
    others = CRIB_CARDS - rules.thrown
    weights: Weights = (ways(others, left) * rates)[:, None] * (left - copies(others))
    return weights


def crib_changes(
    rules: Rules, left: NDArray[np.int64], rates: Floats, throws: NDArray[np.int64]
) -> Floats:
    """What others' skill adds to the mean crib from each throw, given as its ranks in base 13."""
    at_random = crib_weights(rules, left, 1)
    skilled = at_random * rates[:, None]
    change = skilled / skilled.sum() - at_random / at_random.sum()
    jacks = copies(CRIB_CARDS - rules.thrown)[:, JACK]
    nobs = ((change.sum(1) - change[:, JACK]) * jacks).sum() / 4
    return np.asarray((crib_points(rules.thrown)[throws] * change).sum((1, 2)) + nobs)


def skilled_cribs(rules: Rules, seat: int, deal: Sequence[Card]) -> Floats:
    """`crib_changes` for each throw from a deal."""
    ranks = np.array([card.rank for card in deal])
    throws = ranks @ throw_totals.base_13(rules.dealt, rules.kept)[1]
    return crib_changes(rules, unseen(deal), skilled_rates(rules, seat), throws)


def pegging(rules: Rules, seat: int, deal: Sequence[Card]) -> Floats:
    """For each throw from a deal: your side's pegging, less the mean of the other sides'."""
    ranks = np.array([card.rank for card in deal])
    keeps = numbers_of(ranks[places(rules)[:, : rules.kept]])
    return np.asarray(shipped(rules, "by_keep")[seat, keeps], np.float64)


@cache
def places(rules: Rules) -> NDArray[np.int64]:
    return np.array(throw_totals.splits(rules.dealt, rules.kept), np.int64)
