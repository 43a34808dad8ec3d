"""What a bet is worth and how much to stake. Chances come as whole-number weights."""

from math import inf, log1p, sqrt
from typing import Any

from cardodds.acey_deucey.deal import OUTSIDE, STING, WIN, payoff


def edge[Weight: (int, Any)](win: Weight, outside: Weight, stung: Weight, sting: int) -> Weight:
    """The value of a bet of 1, times the total weight."""
    return (
        win * payoff(WIN, sting) + outside * payoff(OUTSIDE, sting) + stung * payoff(STING, sting)
    )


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


def stake(
    share: float, bankroll: int, pot: int, worst: int, chip: int, smallest: int, largest: int
) -> int:
    """That share of the bankroll as a bet the table allows, or 0. It is never rounded up."""
    # A float can fall just short of a whole number that the true share reaches.
    wanted = int(share * bankroll * (1 + 1e-14))
    bet = min(wanted, pot, largest, bankroll // worst) // chip * chip
    return bet if bet >= min(smallest, pot // chip * chip) else 0


def growth(share: float, win: int, outside: int, stung: int, sting: int) -> float:
    """The mean change in the bankroll's logarithm from staking that share of it."""
    changes = [
        (weight, share * payoff(outcome, sting))
        for outcome, weight in enumerate((win, outside, stung))
        if weight
    ]
    if any(change <= -1 for _, change in changes):
        return -inf
    return sum(weight * log1p(change) for weight, change in changes) / (win + outside + stung)
