"""Learning the quick way to lay cards: try every choice, and move its worth to what it gained."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, kernel
from cardodds.cribbage import tables
from cardodds.cribbage.engine.holdings import COPIES, HOLDINGS, KEEP_SETS, KEEPS, RANKS_HELD
from cardodds.cribbage.exact.rank_sets import ways
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.training.variants.throws import skilled_throws
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.open_play import HAND_BITS, OVER, Position, holding_at, lay
from cardodds.cribbage.variants.policy import (
    NO_NEEDS,
    WEIGHTS,
    Policy,
    best_rank,
    features,
    is_option,
    lead_of,
    play_out,
    worth,
)
from cardodds.cribbage.variants.sampling import Floats, Ints, deal_hands
from cardodds.layout import wide
from cardodds.probability.splitmix import below

DEALS = 1_000_000
_ASTRAY = 6  # one card in this many is laid at random, so that bad plays are met too
# For each round: its share of the deals, and its first and last steps.
_ROUNDS = ((0.3, 0.01, 0.003), (1.0, 0.004, 0.0003))


def build(rules: Rules, deals: int = DEALS) -> dict[str, NDArray[Any]]:
    policy = Policy(rules.players, rules.sides, habits.aim(rules), np.zeros(WEIGHTS, np.float32))
    by_keep = np.zeros((rules.players, len(KEEP_SETS)))
    throws = skilled_throws(rules, by_keep)
    for seed, (share, first_step, last_step) in enumerate(_ROUNDS):
        hands = _dealt(throws.keep_rates, np.full(13, 4, np.int64), int(share * deals), seed)
        steps = np.geomspace(first_step, last_step, len(hands))
        _learn(policy, hands, steps, np.uint64(seed))
        by_keep = _by_keep(policy, throws.keep_rates, max(1, int(share * deals) // 1000))
        throws = skilled_throws(rules, by_keep)
    return {
        "policy": np.rint(policy.weights * tables.THOUSANDTHS).astype(np.int16),
        "by_keep": by_keep.astype(np.float32),
        "keep_rates": throws.keep_rates.astype(np.float32),
        "throw_rates": throws.throw_rates,
    }


def _dealt(rates: Floats, left: Ints, deals: int, seed: int) -> Ints:
    weights, hands = np.zeros((len(rates), HOLDINGS)), np.zeros(deals, np.int64)
    weights[:, KEEPS] = (rates * ways(4, left))[:, KEEP_SETS]
    deal_hands(weights.cumsum(1), left, np.uint64(seed), hands)
    return hands


def _by_keep(policy: Policy, rates: Floats, deals: int) -> Floats:
    found = np.zeros_like(rates)
    for seat in range(policy.players):
        others = rates * (np.arange(policy.players) != seat)[:, None]
        for keep, number in enumerate(KEEP_SETS, KEEPS.start):
            hands = _dealt(others, 4 - COPIES[keep].astype(np.int64), deals, seat)
            found[seat, number] = _mean_lead(policy, hands | keep << HAND_BITS * seat, seat)
    return found


@kernel
def _mean_lead(policy: Policy, hands: Ints, seat: int) -> float:
    total = 0.0
    for dealt in hands:
        position = Position(dealt, wide(0), wide(0), wide(0))
        total += _lead(policy, position, best_rank(policy, position), seat)
    return total / len(hands)


@kernel
def _learn(policy: Policy, hands: Ints, steps: Floats, state: np.uint64) -> None:
    ranks, errors = np.zeros(4, np.int64), np.zeros(4)
    for deal in range(len(hands)):
        position = Position(hands[deal], wide(0), wide(0), wide(0))
        while position.seat != OVER:
            holding, options = holding_at(position.hands, position.seat), 0
            for place in range(4):
                ranks[options] = RANKS_HELD[holding, place]
                options += is_option(holding, place, position.total)
            if options > 1:
                for option in range(options):
                    gain = policy.aim * _lead(policy, position, ranks[option], position.seat)
                    errors[option] = gain - worth(policy, position, holding, ranks[option])
                # Only the differences between cards matter, and they vary far less.
                mean = errors[:options].mean()
                for option in range(options):
                    for feature in features(position, holding, ranks[option]):
                        policy.weights[feature] += steps[deal] * (errors[option] - mean)
            state, lot = below(state, _ASTRAY * options)
            rank = ranks[lot] if lot < options else best_rank(policy, position)
            position = lay(policy.players, position, rank)[0]


@inner
def _lead(policy: Policy, position: Position, rank: int, seat: int) -> float:
    return lead_of(policy.sides, play_out(policy, position, rank, wide(NO_NEEDS)), seat)
