"""What a bet is worth and how much to stake, for the exact odds and the simulation alike."""

from fractions import Fraction
from math import inf, log1p, sqrt
from typing import Any, NamedTuple

from cardodds.acey_deucey.rules.deal import HIGH_ACE, LOW_ACE, OUTSIDE, STING, WIN, payoff

type Weights = tuple[int, int, int]  # of a win, an outside card and a sting


class Terms(NamedTuple):
    """What bears on the size of one bet. Money is in whole units."""

    bankroll: int
    pot: int
    chip: int
    smallest: int
    largest: int
    sting: int  # times the bet
    pot_sting: bool  # a sting costs the pot instead, whatever was bet
    forced: bool
    fee: int  # for passing


def edge[Weight: (int, Any)](win: Weight, outside: Weight, stung: Weight, sting: int) -> Weight:
    """The value of a bet of 1, times the total weight."""
    return (
        win * payoff(WIN, sting) + outside * payoff(OUTSIDE, sting) + stung * payoff(STING, sting)
    )


def gain(outcome: int, bet: Any, terms: Terms) -> Any:
    """What that bet takes from the pot."""
    if outcome == STING and terms.pot_sting:
        return -min(terms.pot, terms.bankroll)
    return bet * payoff(outcome, terms.sting)


def total_gain(chances: Weights, bet: Any, terms: Terms) -> Any:
    """The mean gain, times the total weight. Kernels give `bet` as a float, lest this overflow."""
    win, outside, stung = chances
    return (
        win * gain(WIN, bet, terms)
        + outside * gain(OUTSIDE, bet, terms)
        + stung * gain(STING, bet, terms)
    )


def growth_from(chances: Weights, bet: float, terms: Terms) -> float:
    """The mean change in the bankroll's logarithm."""
    total = 0.0
    for outcome, weight in enumerate(chances):
        if weight:
            change = gain(outcome, bet, terms)
            if change <= -terms.bankroll:
                return -inf
            total += weight * log1p(change / terms.bankroll)
    return total / sum(chances)


def total_worth(chances: Weights, payment: int, stake: Any, terms: Terms) -> Any:
    """As `total_gain`, to a player who bets `stake` when that pays and otherwise loses least."""
    total, best = sum(chances), total_gain(chances, stake, terms)
    if terms.forced or terms.fee:
        best = max(best, total_gain(chances, min(stake, terms.smallest), terms))
    if not terms.forced:
        best = max(best, -terms.fee * total)
    return best + payment * total


def better_call[Worth: (float, Fraction)](low: Worth, high: Worth) -> int:
    """A first ace's height, from what each call is worth per unit staked. A tie is called low."""
    return HIGH_ACE if high - low > 1e-12 else LOW_ACE


def worst_loss(stung: int, sting: int) -> int:
    """The most that a bet of 1 can cost."""
    return sting if stung else 1


def kelly_share(chances: Weights, sting: int, pot_sting: bool) -> float:
    """The share of the bankroll that makes it grow fastest: the lesser root of a quadratic."""
    win, outside, stung = chances
    stung *= not pot_sting  # a cost that no size of bet changes
    worst = worst_loss(stung, sting)
    a = worst * (win + outside + stung)
    b = win * (1 + worst) + outside * (1 - worst)
    c = edge(win, outside, stung, sting)
    return 2 * c / (b + sqrt(b * b - 4 * a * c)) if c > 0 else 0.0


def least_bet(terms: Terms) -> int:
    """The table's minimum, or all of a smaller pot."""
    return min(terms.smallest, terms.pot // terms.chip * terms.chip)


def most_bet(chances: Weights, terms: Terms) -> int:
    """The worst card left mustn't cost more than the bankroll."""
    covered = terms.bankroll // worst_loss(chances[STING], terms.sting)
    return min(terms.pot, terms.largest, covered) // terms.chip * terms.chip


def allowed_bet(chances: Weights, wanted: int, terms: Terms) -> int:
    """The nearest to `wanted`, in chips. Whoever can't cover a forced bet bets what they can."""
    least, most = least_bet(terms), most_bet(chances, terms)
    if most < least:
        return most if terms.forced else 0
    return max(least, min(wanted // terms.chip * terms.chip, most))


def bet_for_profit(chances: Weights, usual: int, terms: Terms) -> int:
    """`usual` where more is better and otherwise the least, unless passing gains as much."""
    win, outside, stung = chances
    rising = edge(win, outside, 0 if terms.pot_sting else stung, terms.sting) > 0
    bet = allowed_bet(chances, usual if rising else 0, terms)
    better = total_gain(chances, float(bet), terms) > -float(terms.fee) * sum(chances)
    return bet if terms.forced or better else 0


def bet_for_growth(chances: Weights, fraction: float, terms: Terms) -> int:
    """That multiple of the Kelly bet. Where that is too small, the least, if it beats passing."""
    share = fraction * kelly_share(chances, terms.sting, terms.pot_sting)
    # A float can fall just short of a whole number that the true share reaches.
    wanted = int(share * terms.bankroll * (1 + 1e-14))
    bet = allowed_bet(chances, wanted, terms)
    if not bet or terms.forced or (bet <= wanted and not terms.pot_sting):
        return bet
    passing = log1p(-terms.fee / terms.bankroll) if terms.fee < terms.bankroll else -inf
    return bet if (share or terms.fee) and growth_from(chances, float(bet), terms) > passing else 0
