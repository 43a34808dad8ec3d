"""Each card's worth with three or four players, or in lowball, by a search over sampled hands."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardodds.cribbage import tables
from cardodds.cribbage.engine.holdings import HOLDINGS, KEEP_SETS, holding_of
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.open_play import HAND_BITS, Position
from cardodds.cribbage.variants.policy import NO_NEEDS, SIDE_BITS, Policy
from cardodds.cribbage.variants.sampling import Floats, Ints, deal_hands, try_cards, weigh_holdings


class Trials(NamedTuple):
    """There are no deals if no unseen cards fit the goes."""

    ranks: list[int]
    pegged: Ints  # by side, starting with your own; by rank tried; and by deal
    holdings: Floats  # by seat: how likely each is, up to a factor

    @property
    def leads(self) -> Floats:
        """Your side's points less the mean of the others', by rank tried and by deal."""
        return np.asarray(self.pegged[0] - self.pegged[1:].mean(0))


@cache
def policy_for(rules: Rules) -> Policy:
    weights = habits.shipped(rules, "policy") / tables.THOUSANDTHS
    return Policy(rules.players, rules.sides, habits.aim(rules), weights.astype(np.float32))


def position_of(known: SeatView) -> Position:
    hand = holding_of(card.rank for card in known.hand) << HAND_BITS * known.seat
    return Position(hand, known.seat, known.count, known.turns[-1].pile if known.count else 0)


def try_each_card(known: SeatView, deals: int, seed: int, *, to_the_target: bool = False) -> Trials:
    """Play every legal rank out on the same deals, and stop at the target if asked to."""
    rules, policy = known.rules, policy_for(known.rules)
    theirs = [turn.card for turn in known.turns if turn.card and turn.seat != known.seat]
    left = habits.unseen([*known.kept, *known.thrown, *theirs, *filter(None, [known.cut])])
    weights, floors = np.zeros((rules.players, HOLDINGS)), known.play.floors
    rates = habits.shipped(rules, "keep_rates")
    others = [seat for seat in range(rules.players) if seat != known.seat]
    for seat in others:
        keeps, laid = rates[seat, KEEP_SETS].astype(np.float64), _laid_by(seat, known)
        weigh_holdings(policy, keeps, left, laid, seat, floors[seat], weights[seat])
    hands = np.zeros(deals if weights[others].any(1).all() else 0, np.int64)
    hands = hands[: deal_hands(weights.cumsum(1), left, np.uint64(seed), hands)]

    shifts = [SIDE_BITS * ((known.seat + side) % rules.sides) for side in range(rules.sides)]
    needs = sum(rules.target - score << at for score, at in zip(known.scores, shifts, strict=True))
    ranks = [*dict.fromkeys(card.rank for card in known.legal)]
    pegged, needs = (
        np.zeros((len(ranks), len(hands)), np.int64),
        needs if to_the_target else NO_NEEDS,
    )
    try_cards(policy, position_of(known), hands, np.array(ranks, np.int64), needs, pegged)
    return Trials(ranks, np.array([pegged >> at & 255 for at in shifts]), weights)


def _laid_by(seat: int, known: SeatView) -> Ints:
    laid = [
        (turn.total - pips(turn.card.rank), turn.pile >> 4, turn.card.rank)
        for turn in reversed(known.turns)
        if turn.card and turn.seat == seat
    ]
    return np.array(laid, np.int64).reshape(-1, 3)
