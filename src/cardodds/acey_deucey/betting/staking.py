"""What a bet is worth and how much to stake. Chances come as whole-number weights."""

from fractions import Fraction
from math import inf, log1p, sqrt
from typing import Any

from cardodds.acey_deucey.rules.deal import HIGH_ACE, LOW_ACE, OUTSIDE, STING, WIN, payoff


def edge[Weight: (int, Any)](win: Weight, outside: Weight, stung: Weight, sting: int) -> Weight:
    """The value of a bet of 1, times the total weight."""
    return (
        win * payoff(WIN, sting) + outside * payoff(OUTSIDE, sting) + stung * payoff(STING, sting)
    )


def deal_worth[Number: (float, Fraction)](ev: Number, payment: Number, stake: Number) -> Number:
    """For each unit staked, to a player who bets only when it pays."""
    return payment / stake + (ev if ev > 0 else 0)


def better_call[Number: (float, Fraction)](low: Number, high: Number) -> int:
    """A first ace's height, from the mean `deal_worth` of each call. A tie is called low."""
    return HIGH_ACE if high - low > 1e-12 else LOW_ACE


def worst_loss(stung: int, sting: int) -> int:
    """The most that a bet of 1 can cost."""
    return sting if stung else 1


def kelly_share(win: int, outside: int, stung: int, sting: int) -> float:
    """The share of the bankroll that makes it grow fastest: the lesser root of a quadratic."""
    worst = worst_loss(stung, sting)
    a = worst * (win + outside + stung)
    b = win * (1 + worst) + outside * (1 - worst)
    c = edge(win, outside, stung, sting)
    return 2 * c / (b + sqrt(b * b - 4 * a * c)) if c > 0 else 0.0


def least_bet(pot: int, chip: int, smallest: int) -> int:
    """The table's minimum in whole chips, or all of a smaller pot."""
    return min(max(1, -(-smallest // chip)), pot // chip) * chip


def stake(
    share: float, bankroll: int, pot: int, worst: int, chip: int, smallest: int, largest: int
) -> int:
    """That share of the bankroll as a bet the table allows, or 0. It is never rounded up."""
    # A float can fall just short of a whole number that the true share reaches.
    wanted = int(share * bankroll * (1 + 1e-14))
    bet = min(wanted, pot, largest, bankroll // worst) // chip * chip
    return bet if bet >= least_bet(pot, chip, smallest) else 0


def smallest_that_grows(
    chances: tuple[int, int, int], sting: int, bankroll: int, pot: int, chip: int, smallest: int
) -> int:
    """The least bet that the table allows, if it grows the bankroll, or else 0."""
    bet = least_bet(pot, chip, smallest)
    win, outside, stung = chances
    grows = 0 < bet <= bankroll and log_growth(bet / bankroll, win, outside, stung, sting) > 0
    return bet if grows else 0


def log_growth(share: float, win: int, outside: int, stung: int, sting: int) -> float:
    """The mean change in the bankroll's logarithm from staking that share of it."""
    total = 0.0
    for outcome, weight in enumerate((win, outside, stung)):
        if weight:
            change = share * payoff(outcome, sting)
            if change <= -1:
                return -inf
            total += weight * log1p(change)
    return total / (win + outside + stung)
