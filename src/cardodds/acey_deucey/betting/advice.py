"""Whether to bet on two cards, and how much."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import expm1
from typing import Any

from cardodds import limits
from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.betting.advice_report import report_of
from cardodds.acey_deucey.betting.knowledge import Chances, Knowledge, Left, read_knowledge
from cardodds.acey_deucey.rules.amounts import (
    Amount,
    Whole,
    from_units,
    money,
    optional_money,
    read_choice,
    read_fraction,
    to_units,
)
from cardodds.acey_deucey.rules.deal import ACE_HEIGHTS, OUTCOMES, Deal, deal_of, first_heights
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.cards import ACE, RANKS, RANKS_ALONE, Card, Cards, read_card, read_cards
from cardodds.errors import ImpossibleError
from cardodds.results import Report, Result, percent, signed


@dataclass(frozen=True, repr=False)
class Odds(Result):
    deal: Deal
    knowledge: Knowledge
    rules: HouseRules
    pot: Decimal | None = None
    bankroll: Decimal | None = None
    fraction: float = 1.0  # of the Kelly bet
    side: str = field(init=False)  # between; or, where offered, the better of higher and lower
    chances: Chances = field(init=False)

    exported = (
        *("advice", "first", "second", "ace", "spread", "side", "win", "outside", "sting", "ev"),
        *("kelly", "bet", "growth", "pot_growth", "payment", "cards_left", "ranks"),
    )

    def __post_init__(self) -> None:
        side, chances = self.knowledge.best_side(self.deal)
        vars(self).update(side=side, chances=chances)

    @property
    def first(self) -> Card:
        return RANKS_ALONE[self.deal.ranks[0]]

    @property
    def second(self) -> Card:
        return RANKS_ALONE[self.deal.ranks[1]]

    @property
    def ace(self) -> str | None:
        return self.deal.ace

    @property
    def spread(self) -> int:
        return self.deal.spread

    @property
    def cards_left(self) -> int:
        return self.knowledge.cards_left

    @property
    def win(self) -> Fraction:
        return Fraction(self.chances.win, sum(self.chances))

    @property
    def outside(self) -> Fraction:
        return Fraction(self.chances.outside, sum(self.chances))

    @property
    def sting(self) -> Fraction:
        return Fraction(self.chances.sting, sum(self.chances))

    @property
    def ev(self) -> Fraction:
        """The value of a bet of 1."""
        return Fraction(staking.edge(*self.chances, self.deal.sting), sum(self.chances))

    @property
    def ranks(self) -> dict[str, Fraction]:
        """The next card's odds."""
        weights, total = self.knowledge.weights(), sum(self.chances)
        return {rank: Fraction(weight, total) for rank, weight in zip(RANKS, weights, strict=True)}

    @property
    def outcomes(self) -> dict[str, str]:
        """What each rank does to the bet."""
        return dict(
            zip(RANKS, (OUTCOMES[each] for each in self.deal.sides[self.side]), strict=True)
        )

    @property
    def payment(self) -> Decimal | None:
        """A payout in place of a bet; a forfeit is negative."""
        return self.deal.payment or None

    @property
    def kelly(self) -> float:
        """The full Kelly share of the bankroll."""
        return staking.kelly_share(*self.chances, self.deal.sting)

    @property
    def worst_loss(self) -> int:
        return staking.worst_loss(self.chances.sting, self.deal.sting)

    @cached_property
    def _table(self) -> tuple[int, int, int]:
        """The pot, the chip and the table's minimum, in units."""
        pot = Decimal(limits.MONEY) if self.pot is None else self.pot
        return to_units(pot), to_units(self.rules.chip), to_units(self.rules.min_bet)

    @property
    def least_bet(self) -> Decimal:
        """The least that may be bet; 0 if the pot is less than a chip."""
        return from_units(staking.least_bet(*self._table))

    @cached_property
    def bet(self) -> Decimal | None:
        if self.bankroll is None:
            return None
        bankroll, (pot, chip, smallest) = to_units(self.bankroll), self._table
        share, largest = self.kelly * self.fraction, to_units(self.rules.max_bet or self.bankroll)
        return from_units(
            staking.stake(share, bankroll, pot, self.worst_loss, chip, smallest, largest)
            or staking.smallest_that_grows(self.chances, self.deal.sting, bankroll, *self._table)
        )

    def growth_at(self, share: float) -> float:
        """The geometric mean change in the bankroll, as a share; -1 if it can all be lost."""
        return expm1(staking.log_growth(share, *self.chances, self.deal.sting))

    @property
    def growth(self) -> float | None:
        return self._growth_of(self.bet)

    @property
    def pot_growth(self) -> float | None:
        """From betting the pot instead; None if that could cost the whole bankroll."""
        return self._growth_of(self.pot)

    def _growth_of(self, bet: Decimal | None) -> float | None:
        if bet is None or not self.bankroll:
            return None
        growth = self.growth_at(float(bet / self.bankroll))
        return growth if growth > -1 else None

    @property
    def advice(self) -> str:
        """`Pass`, `Bet 3`, or with no bankroll to size the bet by, `Favourable`."""
        if self.ev <= 0 or self.bet == 0 or not self.least_bet:
            return "Pass"
        side = "" if self.side == "between" else f" on {self.side}"
        return (f"Bet {money(self.bet)}" if self.bet else "Favourable") + side

    @property
    def headline(self) -> str:
        if self.payment:
            pays = "pay you" if self.payment > 0 else "forfeit"
            return f"Pass: {self.deal.posts} {pays} {money(abs(self.payment))}, with no bet."
        return (
            f"{self.advice}: {self.deal.posts} win {percent(self.win)} of the time, "
            f"for {signed(self.ev, 3)} per unit bet{self._obstacle}."
        )

    @property
    def _obstacle(self) -> str:
        """What stops a bet whose odds are good."""
        if self.ev <= 0 or self.advice != "Pass":
            return ""
        if not self.least_bet:
            return f", but the pot {'holds less than a chip' if self.pot else 'is empty'}"
        return f", but the smallest bet, {money(self.least_bet)}, is too much for your bankroll"

    def report(self) -> Report:
        return report_of(self)

    def __repr__(self) -> str:
        return f"<Odds {self.headline}>"


@dataclass(frozen=True)
class BothCalls(Result):
    """The odds for a first ace whose call wasn't given."""

    low: Odds
    high: Odds

    exported = ("advice", "low", "high")
    table = "calls"

    @property
    def calls(self) -> tuple[Odds, Odds]:
        return self.low, self.high

    @property
    def advice(self) -> str:
        if self.low.advice == self.high.advice:
            return f"{self.low.advice}, whether the ace is low or high"
        return f"{self.low.advice} if the ace is low; {self.high.advice} if it is high"

    @property
    def headline(self) -> str:
        return f"{self.advice}."

    def report(self) -> Report:
        low, high = self.low.report(), self.high.report()
        return Report(self.headline, [low.headline, *low.blocks[:-1], high.headline, *high.blocks])


def odds(
    first: Cards,
    second: Cards | None = None,
    *,
    ace: str | None = None,
    aces: Whole | None = None,
    twos: Whole | None = None,
    left: Left | None = None,
    cards_left: Whole | None = None,
    seen: Cards | None = None,
    pot: Amount | None = None,
    bankroll: Amount | None = None,
    fraction: Amount = 1,
    rules: Rules = None,
    **house: Any,
) -> Odds | BothCalls:
    """The exact odds of a bet. Counts are of the undealt deck; any house rule is a keyword.

    `first` may hold both cards.

    >>> odds("2", "10", aces=1, twos=1, cards_left=40).ev
    Fraction(251, 1720)
    """
    rules = rules_of(rules, house)
    showing = _read_posts(first, second)
    known = read_knowledge(rules, showing, aces, twos, left, cards_left, seen)
    purse = (
        optional_money("pot", pot),
        optional_money("bankroll", bankroll),
        1.0 if type(fraction) is int and fraction == 1 else read_fraction("fraction", fraction),
    )
    answers = [Odds(deal, known, rules, *purse) for deal in deals_of(rules, *showing, ace)]
    return answers[0] if len(answers) == 1 else BothCalls(*answers)


def _read_posts(first: Cards, second: Cards | None) -> tuple[Card, Card]:
    if second is not None:
        return read_card(first, "first"), read_card(second, "second")
    cards = read_cards(first, "first")
    if len(cards) != 2:
        raise ImpossibleError(f"Give the two cards showing, not {len(cards)}.", "second")
    return cards


def deals_of(rules: HouseRules, first: Card, second: Card, ace: str | None) -> list[Deal]:
    """The deal that two cards make, or both if the first is an ace yet to be called."""
    deals = [deal_of(rules, at, second.rank) for at in first_heights(rules, first.rank)]
    if ace is None:
        return deals
    called = ACE_HEIGHTS[read_choice("ace", ace, ACE_HEIGHTS)]
    if first.rank == ACE:
        deals = [deal for deal in deals if deal.first == called]
    elif second.rank == ACE:
        deals = [deal for deal in deals if deal.second == called]
    if not deals:
        reason = (
            "only a first card is called, and any other ace is high"
            if rules.ace_rank == "call"
            else f"every ace is {rules.ace_rank} under these rules"
        )
        raise ImpossibleError(f"That ace can't be called {ace.strip().lower()}: {reason}.", "ace")
    return deals
