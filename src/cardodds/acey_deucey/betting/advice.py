"""`odds`: whether to bet on two cards, however a first ace is called."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.knowledge import Left, read_knowledge
from cardodds.acey_deucey.rules.amounts import (
    Amount,
    Whole,
    optional_money,
    read_choice,
    read_fraction,
)
from cardodds.acey_deucey.rules.deal import ACE_HEIGHTS, Deal, deal_of, first_heights
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.cards import ACE, Card, Cards, read_card, read_cards
from cardodds.errors import AmbiguousError, ImpossibleError
from cardodds.results import Report, Result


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

    @property
    def caveats(self) -> list[str]:
        return self.low.caveats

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
    showing = read_posts(first, second)
    known = read_knowledge(rules, showing, aces, twos, left, cards_left, seen)
    purse = (
        optional_money("pot", pot),
        optional_money("bankroll", bankroll),
        1.0 if type(fraction) is int and fraction == 1 else read_fraction("fraction", fraction),
    )
    check_pot(rules, purse[0])
    answers = [Odds(deal, known, rules, *purse) for deal in deals_of(rules, *showing, ace)]
    return answers[0] if len(answers) == 1 else BothCalls(*answers)


def check_pot(rules: HouseRules, pot: Decimal | None) -> None:
    if rules.pot_sting and pot is None:
        raise AmbiguousError("A sting costs the pot, so say first what the pot holds.", "pot")


def read_posts(first: Cards, second: Cards | None) -> tuple[Card, Card]:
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
