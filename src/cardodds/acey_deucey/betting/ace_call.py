"""Calling a first ace high or low."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cardodds.acey_deucey.betting.bet_odds import second_cards
from cardodds.acey_deucey.betting.knowledge import Knowledge, Left, read_knowledge
from cardodds.acey_deucey.betting.staking import better_call
from cardodds.acey_deucey.rules.amounts import Amount, Whole, money, read_money
from cardodds.acey_deucey.rules.deal import ACE_HEIGHTS, HIGH_ACE
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.cards import ACE, RANKS_ALONE, Card, Cards
from cardodds.errors import ImpossibleError
from cardodds.results import Fields, Report, Result, Table, exactly, percent, signed


@dataclass(frozen=True)
class SecondCard(Fields):
    """What the turn is worth under each call, if this rank comes next."""

    rank: Card
    chance: Fraction
    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class AceCall(Result):
    seconds: tuple[SecondCard, ...]
    stake: Decimal
    rules: HouseRules

    exported = ("call", "low", "high", "seconds")
    table = "seconds"

    @property
    def low(self) -> Fraction:
        """The worth of calling low, per unit staked whenever a bet pays."""
        return Fraction(sum(second.chance * second.low for second in self.seconds))

    @property
    def high(self) -> Fraction:
        return Fraction(sum(second.chance * second.high for second in self.seconds))

    @property
    def call(self) -> str:
        return "high" if better_call(self.low, self.high) == HIGH_ACE else "low"

    @property
    def advice(self) -> str:
        return f"Call {self.call}"

    @property
    def headline(self) -> str:
        worse, better = sorted((self.low, self.high))
        other = "low" if self.call == "high" else "high"
        against = "the same as" if worse == better else f"against {signed(worse, 3)} for"
        return f"{self.advice}: it is worth {signed(better, 3)} per unit staked, {against} {other}."

    @property
    def caveats(self) -> list[str]:
        bet = "the pot" if self.rules.pot_sting else money(self.stake)
        return [f"You bet {bet} whenever that pays."]

    def report(self) -> Report:
        rows = [
            (
                second.rank.face,
                percent(second.chance),
                *(signed(worth, 3) if worth else "pass" for worth in (second.low, second.high)),
            )
            for second in self.seconds
        ]
        rows.append(("Any", "", signed(self.low, 3), signed(self.high, 3)))
        rows.append(("Exactly", "", exactly(self.low), exactly(self.high)))
        return Report(
            self.headline,
            [
                Table(("Second card", "Chance", "Low", "High"), rows, best=[len(self.seconds)]),
                " ".join([*self.caveats, self.rules.summary()]),
            ],
        )


def ace(
    *,
    aces: Whole | None = None,
    twos: Whole | None = None,
    left: Left | None = None,
    cards_left: Whole | None = None,
    seen: Cards | None = None,
    stake: Amount = 1,
    rules: Rules = None,
    **house: Any,
) -> AceCall:
    """How to call the ace that is showing. Fees, forfeits and payouts are weighed against `stake`.

    >>> ace().call, ace().low
    ('low', Fraction(226, 1275))
    """
    rules = rules_of(rules, house)
    if rules.ace_rank != "call":
        raise ImpossibleError(
            f"There is nothing to call: with ace-rank {rules.ace_rank}, every ace is "
            f"{rules.ace_rank}.",
            "ace_rank",
        )
    known = read_knowledge(rules, [RANKS_ALONE[ACE]], aces, twos, left, cards_left, seen)
    return call_ace(rules, known, read_money("stake", stake, positive=True))


def call_ace(rules: HouseRules, known: Knowledge, stake: Decimal = Decimal(1)) -> AceCall:
    calls = (second_cards(rules, known, height, stake) for height in ACE_HEIGHTS.values())
    seconds = tuple(
        SecondCard(low.second, chance, low.worth(), high.worth())
        for (chance, low), (_, high) in zip(*calls, strict=True)
    )
    return AceCall(seconds, stake, rules)
