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
from cardodds.acey_deucey.rules.deal import OUTCOMES, STING, Deal, deal_of, payoff
from cardodds.acey_deucey.rules.house_rules import CARDS_TO_SPLIT, HouseRules
from cardodds.cards import RANKS, RANKS_ALONE, Card
from cardodds.results import Block, Report, Result, Table, exactly, percent, plural, signed

POT_STING = "A sting costs the pot, so a value is for a bet of the pot. A smaller bet does worse."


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
        *("kelly", "bet", "gain", "growth", "pot_growth", "payment", "fee", "split_worth"),
        *("cards_left", "ranks"),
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
        """The value of a bet of 1. Where a sting costs the pot, that is for a bet of the pot."""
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
    def forced(self) -> bool:
        return bool(self.rules.forced_bet) and self.deal.can_win

    @property
    def fee(self) -> Decimal | None:
        """What passing costs."""
        return self.rules.pass_fee if self.rules.pass_fee and self.deal.can_win else None

    @property
    def splits(self) -> bool:
        return self.deal.splits and self.cards_left >= CARDS_TO_SPLIT

    @cached_property
    def split_worth(self) -> Fraction | None:
        """Of each half of a split pair, per unit staked, on what is known now."""
        if not self.splits:
            return None
        seconds = second_cards(self.rules, self.knowledge, self.deal.first, self.pot or Decimal(1))
        return Fraction(sum(chance * odds.worth(split=False) for chance, odds in seconds))

    def worth(self, split: bool = True) -> Fraction:
        """Of the deal, per unit staked, to a player who stakes `pot` whenever that pays."""
        if split and self.split_worth is not None:
            return 2 * self.split_worth
        stake = self.terms.pot
        total = staking.total_worth(self.chances, to_units(self.deal.payment), stake, self.terms)
        return Fraction(total, sum(self.chances) * stake)

    @property
    def kelly(self) -> float:
        """The full Kelly share of the bankroll."""
        return staking.kelly_share(self.chances, self.deal.sting, self.rules.pot_sting)

    @property
    def worst_loss(self) -> int:
        return staking.worst_loss(self.chances.sting, self.deal.sting)

    @cached_property
    def terms(self) -> staking.Terms:
        """An amount that isn't known is taken to be no obstacle."""
        rules, endless = self.rules, Decimal(limits.MONEY)
        bankroll, pot, largest = (
            to_units(endless if amount is None else amount)
            for amount in (self.bankroll, self.pot, rules.max_bet)
        )
        return staking.Terms(
            *(bankroll, pot, to_units(rules.chip), to_units(rules.smallest), largest),
            sting=self.deal.sting,
            pot_sting=rules.pot_sting,
            forced=self.forced,
            fee=to_units(self.fee or Decimal(0)),
        )

    @property
    def least_bet(self) -> Decimal:
        """The least that may be bet; 0 if the pot is less than a chip."""
        return from_units(staking.least_bet(self.terms))

    @property
    def most_bet(self) -> Decimal:
        """The most that the pot, the table and the bankroll allow."""
        return from_units(staking.most_bet(self.chances, self.terms))

    def objection(self, bet: Decimal) -> str | None:
        """Why that bet isn't allowed, if it isn't. A bet of 0 is a pass."""
        rules, words = self.rules, f"A bet of {money(bet)}"
        least = min(self.least_bet, self.most_bet) if self.forced else self.least_bet
        if not bet:
            return f"A bet of {money(least)} is forced" if self.forced and least else None
        for name, most in (("pot", self.pot), ("table's maximum", rules.max_bet)):
            if most is not None and bet > most:
                return f"{words} is more than the {name}, {money(most)}"
        if self.bankroll is not None and (loss := bet * self.worst_loss) > self.bankroll:
            return f"{words} could cost {money(loss)}, and your bankroll is {money(self.bankroll)}"
        if bet < least:
            return f"{words} is under the smallest, {money(least)}"
        if bet % rules.chip and bet != self.pot:
            return f"{words} can't be made in chips of {money(rules.chip)}"
        return None

    @cached_property
    def bet(self) -> Decimal | None:
        """None where it takes a bankroll to tell."""
        if self.bankroll is not None:
            return from_units(staking.bet_for_growth(self.chances, self.fraction, self.terms))
        return (
            self._for_profit if self._for_profit and self.gain_at(self._for_profit) <= 0 else None
        )

    @cached_property
    def _for_profit(self) -> Decimal:
        return from_units(staking.bet_for_profit(self.chances, self.terms.pot, self.terms))

    def gain_at(self, bet: Decimal) -> Fraction:
        """The mean gain from that bet."""
        total = staking.total_gain(self.chances, to_units(bet), self.terms)
        return Fraction(total, sum(self.chances) * to_units(Decimal(1)))

    @property
    def gain(self) -> Fraction | None:
        """The mean gain from the advised bet."""
        return self.gain_at(self.bet) if self.bet else None

    def growth_at(self, share: float) -> float:
        """The geometric mean change in the bankroll, as a share; -1 if it can all be lost."""
        terms = self.terms._replace(bankroll=self.terms.bankroll or 1)
        return expm1(staking.growth_from(self.chances, share * terms.bankroll, terms))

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
        if not bet:
            return -min(1.0, float(self.fee / self.bankroll)) if self.fee else 0.0
        growth = self.growth_at(float(bet / self.bankroll))
        return growth if growth > -1 else None

    @property
    def advice(self) -> str:
        """`Pass`, `Bet 3`, or with no bankroll to size the bet by, `Favourable`."""
        if self.splits:
            return "Split"
        if not (self._for_profit if self.bet is None else self.bet):
            return "Pass"
        side = "" if self.side == "between" else f" on {self.side}"
        return (f"Bet {money(self.bet)}" if self.bet else "Favourable") + side

    @property
    def headline(self) -> str:
        if self.split_worth is not None:
            return (
                f"Split: each {self.first.face} starts a deal of its own, worth "
                f"{signed(self.split_worth, 3)} per unit staked."
            )
        if self.payment:
            pays = "pay you" if self.payment > 0 else "forfeit"
            return f"Pass: {self.deal.posts} {pays} {money(abs(self.payment))}, with no bet."
        return (
            f"{self.advice}: {self.deal.posts} win {percent(self.win)} of the time, "
            f"for {signed(self.ev, 3)} per unit bet{self._cause}."
        )

    @property
    def _cause(self) -> str:
        """Why the advice goes against the odds, where it does."""
        if self.bet and self.gain_at(self.bet) <= 0:
            if self.fee:
                return f", which costs less than the fee of {money(self.fee)} to pass"
            return ", but a bet is forced"
        if self.advice != "Pass":
            return ""
        if self.ev <= 0:
            return f", so pay the fee of {money(self.fee)}" if self.fee else ""
        if not self.least_bet:
            return f", but the pot {'holds less than a chip' if self.pot else 'is empty'}"
        if self.rules.pot_sting and self.chances.sting and self.pot and self.most_bet:
            return f", but a sting would cost the pot, {money(self.pot)}, which is too much to risk"
        return f", but the smallest bet, {money(self.least_bet)}, is too much for your bankroll"

    @property
    def caveats(self) -> list[str]:
        return [POT_STING] if self.rules.pot_sting else []

    def report(self) -> Report:
        if self.splits:
            how = "Deal a second card to each in turn. A pair made that way isn't split again."
            return Report(self.headline, [f"{how} {self.rules.summary()}"])
        gains = [f"{payoff(outcome, self.deal.sting):+}" for outcome in range(len(OUTCOMES))]
        if self.rules.pot_sting:
            gains[STING] = "the pot"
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
                *self.caveats,
                *_sizing(self),
                _next_card(self),
                f"The spread is {self.spread} ({plural(max(self.spread - 1, 0), 'rank')} between), "
                f"with {plural(self.cards_left, 'card')} left. {self.rules.summary()}",
            ],
        )

    def __repr__(self) -> str:
        return f"<Odds {self.headline}>"


def second_cards(
    rules: HouseRules, known: Knowledge, first: int, stake: Decimal
) -> Iterator[tuple[Fraction, Odds]]:
    """Each deal that a first post of that height can become, with its chance."""
    weights = known.weights()
    for rank, weight in enumerate(weights):
        if weight:
            odds = Odds(deal_of(rules, first, rank), known.without(rank), rules, stake)
            yield Fraction(weight, sum(weights)), odds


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
                    signed(odds.gain_at(bet)),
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
        if odds.rules.pot_sting and odds.chances.sting:
            return "With what a sting costs, even that would shrink it in the long run."
        risk = (
            "could cost all that you have"
            if least * odds.worst_loss >= odds.bankroll
            else "would shrink it in the long run"
        )
        return f"A bet of {money(least)} {risk}."
    if odds.bet > odds.kelly * odds.fraction * float(odds.bankroll) * (1 + 1e-9):
        if odds.forced:
            return "That is under the bet that is forced."
        does = "beats paying the fee" if odds.fee else "grows your bankroll"
        return f"That is under the smallest bet, but {money(least)} still {does}."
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
