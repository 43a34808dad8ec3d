"""The odds of a bet on two cards, and its size, in figures and in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import expm1

from cardodds import limits
from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.betting.knowledge import Chances, Knowledge
from cardodds.acey_deucey.rules.amounts import from_units, money, to_units
from cardodds.acey_deucey.rules.deal import OUTCOMES, Deal, payoff
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import RANKS, RANKS_ALONE, Card
from cardodds.results import Block, Report, Result, Table, exactly, percent, plural, signed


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
        gains = (f"{payoff(outcome, self.deal.sting):+}" for outcome in range(len(OUTCOMES)))
        chances = (self.win, self.outside, self.sting)
        rows = [
            (name.capitalize(), gain, percent(chance), exactly(chance))
            for name, gain, chance in zip(OUTCOMES, gains, chances, strict=True)
        ]
        rows.append(("Value of a bet of 1", "", signed(self.ev, 4), exactly(self.ev)))
        return Report(
            self.headline,
            [
                Table(("Third card", "Pays", "Chance", "Exactly"), rows),
                *_sizing(self),
                _next_card(self),
                f"The spread is {self.spread} ({plural(max(self.spread - 1, 0), 'rank')} between), "
                f"with {plural(self.cards_left, 'card')} left. {self.rules.summary()}",
            ],
        )

    def __repr__(self) -> str:
        return f"<Odds {self.headline}>"


def _sizing(odds: Odds) -> Iterator[Block]:
    if odds.ev <= 0:
        return
    words = f"The Kelly bet is {percent(odds.kelly)} of your bankroll"
    if odds.fraction != 1:
        words += f"; {odds.fraction:.3g} times that is {percent(odds.kelly * odds.fraction)}"
    yield f"{words}. {_limit(odds)}".strip()
    if odds.bet and odds.pot and odds.bet != odds.pot:
        bets = (("Advised", odds.bet, odds.growth), ("The pot", odds.pot, odds.pot_growth))
        yield Table(
            ("", "Bet", "Mean gain", "Bankroll growth"),
            [
                (
                    name,
                    money(bet),
                    signed(float(bet) * odds.ev),
                    "risks ruin" if growth is None else f"{growth:+.2%}",
                )
                for name, bet, growth in bets
            ],
            best=[0],
        )


def _limit(odds: Odds) -> str:
    """Why the bet isn't simply that share."""
    least = odds.least_bet
    if not least:
        return ""
    if odds.bankroll is None or odds.bet is None:
        return "Give a bankroll and the pot for an amount."
    if not odds.bet:
        risk = (
            "could cost all that you have"
            if least * odds.worst_loss >= odds.bankroll
            else "would shrink it in the long run"
        )
        return f"A bet of {money(least)} {risk}."
    if odds.bet > odds.kelly * odds.fraction * float(odds.bankroll) * (1 + 1e-9):
        return f"That is under the smallest bet, but {money(least)} still grows your bankroll."
    rules, next_up = odds.rules, odds.bet + odds.rules.chip
    if odds.pot is not None and next_up > odds.pot:
        return f"The pot holds only {money(odds.pot)}."
    if rules.max_bet and next_up > rules.max_bet:
        return f"The table's maximum is {money(rules.max_bet)}."
    if next_up * odds.worst_loss > odds.bankroll:
        return "A larger bet could cost more than you have."
    return "Bet less if the pot is smaller." if odds.pot is None else ""


def _next_card(odds: Odds) -> Table:
    groups: dict[tuple[str, Fraction], list[str]] = {}
    outcomes = odds.outcomes
    for rank, chance in odds.ranks.items():
        groups.setdefault((outcomes[rank], chance), []).append(Card(rank).face)
    rows = [
        (" ".join(faces), outcome, percent(chance), exactly(chance))
        for (outcome, chance), faces in groups.items()
    ]
    return Table(("Next card", "Result", "Each rank", "Exactly"), rows, labels=2)
