"""The rules of a turn. The odds, the tables, the tracker and the simulation all come from here.

A card's height is its rank, but for a high ace, which stands above the king.
"""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import ACE, RANKS_ALONE

LOW_ACE, HIGH_ACE = 0, 13
ACE_HEIGHTS = {"low": LOW_ACE, "high": HIGH_ACE}
USUAL_SPREAD = 8  # players say never to bet on less
WIN, OUTSIDE, STING = range(3)
OUTCOMES = ("win", "outside", "sting")

# What is about to start. A game starts a round, and a round starts a turn.
TURN, ROUND, GAME, NEVER = range(4)
SHUFFLES = {"turn": TURN, "round": ROUND, "game": GAME, "low": NEVER}


class Deal(NamedTuple):
    """Two cards showing: the posts. A turn has one deal, or after a split two more."""

    first: int  # heights
    second: int
    sting: int  # times the bet; where a sting costs the pot, times a bet of the pot
    payment: Decimal  # from the pot to the player, in place of a bet; a forfeit is negative
    sides: dict[str, tuple[int, ...]]  # each bet on offer, with its outcome for each third rank
    splits: bool  # each card of the pair becomes the first post of a deal of its own

    @property
    def spread(self) -> int:
        return abs(self.first - self.second)

    @property
    def ranks(self) -> tuple[int, int]:
        return self.first % HIGH_ACE, self.second % HIGH_ACE

    @property
    def ace(self) -> str | None:
        """How a first ace ranks."""
        return next((call for call, at in ACE_HEIGHTS.items() if at == self.first), None)

    @property
    def posts(self) -> str:
        return f"{face(self.first)} and {face(self.second)}"

    @property
    def can_win(self) -> bool:
        return any(WIN in outcomes for outcomes in self.sides.values())


def height(rules: HouseRules, rank: int) -> int:
    """Of any card but a first ace that is called."""
    return HIGH_ACE if rank == ACE and rules.ace_rank != "low" else rank


def first_heights(rules: HouseRules, rank: int) -> tuple[int, ...]:
    called = rank == ACE and rules.ace_rank == "call"
    return (LOW_ACE, HIGH_ACE) if called else (height(rules, rank),)


def face(height: int) -> str:
    return {LOW_ACE: "low A", HIGH_ACE: "high A"}.get(height) or RANKS_ALONE[height].face


@lru_cache(maxsize=2048)
def deal_of(rules: HouseRules, first: int, second_rank: int) -> Deal:
    second = height(rules, second_rank)
    low, high = sorted((first, second))
    effect, amount = {
        0: (rules.pair, rules.pair_amount),
        1: (rules.consecutive, rules.consecutive_amount),
    }.get(high - low, ("nothing", Decimal(0)))

    def outcome(rank: int, winners: range) -> int:
        third = height(rules, rank)
        if third in (low, high) or (rank == ACE and low == LOW_ACE and rules.ace_sting):
            return STING
        return WIN if third in winners else OUTSIDE

    sides = {"between": range(low + 1, high)}
    if effect == "higher-lower":
        sides = {"higher": range(high + 1, HIGH_ACE + 1), "lower": range(low)}
    sting = (rules.pair_sting or rules.sting) if low == high else rules.sting
    return Deal(
        first,
        second,
        sting=1 if rules.pot_sting else sting,
        payment={"payout": amount, "forfeit": -amount}.get(effect, Decimal(0)),
        sides={
            side: tuple(outcome(rank, winners) for rank in range(13))
            for side, winners in sides.items()
        },
        splits=effect == "split",
    )


def every_deal(rules: HouseRules) -> list[Deal]:
    firsts = sorted(first for rank in range(13) for first in first_heights(rules, rank))
    return [deal_of(rules, first, second) for first in firsts for second in range(13)]


def payoff(outcome: int, sting: int) -> int:
    """What a bet of 1 gains."""
    return 1 if outcome == WIN else -1 if outcome == OUTSIDE else -sting


def payable[Money: (int, Decimal)](payment: Money, pot: Money, bankroll: Money) -> Money:
    """A payout stops at the pot, and a forfeit at the bankroll."""
    return max(-bankroll, min(payment, pot))


def shuffle_due(starting: int, every: int, cards_left: int, fewest: int) -> bool:
    return starting >= every or cards_left < fewest


def ante_due(starting: int, shuffled: bool, each_round: bool, each_shuffle: bool) -> bool:
    return starting == GAME or (each_round and starting == ROUND) or (each_shuffle and shuffled)
