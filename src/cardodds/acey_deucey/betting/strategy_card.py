"""One page to take to the table."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cardodds import limits
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.fresh_deck import chance_of_a_bet, fresh_odds, usual_call
from cardodds.acey_deucey.betting.knowledge import Knowledge, fresh
from cardodds.acey_deucey.betting.staking import Terms, bet_for_growth
from cardodds.acey_deucey.rules.amounts import Amount, money, read_fraction, to_units
from cardodds.acey_deucey.rules.deal import HIGH_ACE, Deal, every_deal, face
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.results import Block, Fields, HeatMap, Report, Result, Table, percent

_FRESH, _COUNTED = "fresh", "no aces or twos"


@dataclass(frozen=True)
class Line(Fields):
    """A favourable deal, and the share of the bankroll to bet on it."""

    deck: str
    low: str
    high: str
    spread: int
    side: str
    ev: Fraction
    share: float
    least_bankroll: Decimal | None  # for which the table's minimum is worth betting
    largest_pot: float | None  # as a share of the bankroll, where a sting costs the pot


@dataclass(frozen=True)
class StrategyCard(Result):
    rules: HouseRules
    fraction: float
    call: str | None  # for a first ace
    favourable: Fraction  # how often a deal from a fresh deck is worth a bet
    bets: tuple[Line, ...]

    table = "bets"

    def report(self) -> Report:
        rules = self.rules
        call = f"Call a first ace {self.call}. " if self.call else ""
        split = "Split a pair. " if rules.pair == "split" else ""
        smallest = money(rules.smallest)
        rest = "pass on everything else" + ", but for the bets that save the fee" * bool(
            rules.pass_fee
        )
        if rules.forced_bet:
            rest = f"{smallest} on any other deal that could win"
        kelly = "full Kelly" if self.fraction == 1 else f"{self.fraction:.3g} times Kelly"
        limit = f", or the maximum of {money(rules.max_bet)}" if rules.max_bet else ""
        return Report(
            f"{call}{split}Bet the percentage of your bankroll shown, and {rest}.",
            [
                *self._grid("Without counting", "share"),
                *self._grid(
                    f"If that is under the minimum, bet {smallest} with at least this bankroll, "
                    "and otherwise pass",
                    "least_bankroll",
                    ",.0f",
                ),
                *self._grid(
                    "A sting costs the pot, so pass if the pot is over this much of your bankroll",
                    "largest_pot",
                ),
                *self._sides(),
                *self._fee(),
                *self._grid("Once all the other aces and twos are gone", "share", deck=_COUNTED),
                f"Bets are {kelly}: round down, and stop at the pot{limit}. "
                + f"Never bet less than {smallest}, unless the pot is less. "
                * bool(rules.forced_bet)
                + f"A deal is worth a bet {percent(self.favourable, 0)} of the time. "
                f"{rules.summary()}",
            ],
        )

    def _grid(
        self, title: str, column: str, figure: str = ".0%", deck: str = _FRESH
    ) -> Iterator[Block]:
        cells = {
            (line.low, line.high): float(cell)
            for line in self.bets
            if (line.deck, line.side) == (deck, "between")
            and (cell := getattr(line, column)) is not None
        }
        if cells:
            faces = [face(height) for height in range(14)]
            lows, highs = ([at for at in faces if at in ends] for ends in zip(*cells, strict=True))
            grid = [[cells.get((low, high)) for high in highs] for low in lows]
            tops = [high.removeprefix("high ") for high in highs]
            yield HeatMap(lows, tops, grid, title, figure=figure)

    def _fee(self) -> Iterator[Block]:
        if not self.rules.pass_fee:
            return
        words = f"Bet {money(self.rules.smallest)} rather than pay {money(self.rules.pass_fee)}"
        if self.rules.pot_sting:
            yield f"{words} only when the pot is small; the odds for the deal will say."
            return
        # A wider spread is never worse, so the first found for each low card is the narrowest.
        rows: dict[tuple[int, int], tuple[str, str]] = {}
        for (low, high), deal in _distinct_deals(self.rules):
            odds = fresh_odds(self.rules, deal)
            if odds.bet:
                between = odds.side == "between"
                more = " or higher" * (high < HIGH_ACE) if between else f", on {odds.side}"
                rows.setdefault((low, -1 if between else high), (face(low), face(high) + more))
        if rows:
            yield Table(("Low card", "With"), [*rows.values()], f"{words} to pass", labels=2)
        else:
            yield "On any other deal, the fee costs less than a bet."

    def _sides(self) -> Iterator[Block]:
        for spread, title in enumerate(("A pair", "Consecutive cards")):
            rows = [
                (f"{line.low}, {line.high}", line.side, percent(line.share, 0), _only(line))
                for line in self.bets
                if line.deck == _FRESH and line.spread == spread
            ]
            if rows:
                width = 4 if any(only for *_, only in rows) else 3
                headings = ("Cards", "Call", "Bet", "Only")[:width]
                yield Table(headings, [row[:width] for row in rows], title, labels=2)


def _only(line: Line) -> str:
    if line.largest_pot is not None:
        return f"pot under {percent(line.largest_pot, 0)}"
    return f"bankroll from {line.least_bankroll:,}" if line.least_bankroll else ""


def card(*, fraction: Amount = 1, rules: Rules = None, **house: Any) -> StrategyCard:
    """What to bet on each deal under the table's rules, with `fraction` of the Kelly bet."""
    rules, fraction = rules_of(rules, house), read_fraction("fraction", fraction)
    lines = []
    for (low, high), deal in _distinct_deals(rules):
        decks = {_FRESH: fresh_odds(rules, deal)}
        others = fresh(rules, deal.ranks).unseen[2:]
        if sum(others) + 2 >= rules.fewest:
            known = Knowledge((0,) * 13, (0, 0, *others), sum(others))
            decks[_COUNTED] = Odds(deal, known, rules)
        for deck, odds in decks.items():
            if odds.ev > 0 or (odds.forced and odds.kelly):
                share = min(odds.kelly * fraction, 1 / odds.worst_loss)
                bet = deck, face(low), face(high), deal.spread, odds.side, odds.ev, share
                lines.append(Line(*bet, _least_bankroll(odds), _largest_pot(odds, fraction)))
    call = usual_call(rules)
    return StrategyCard(rules, fraction, call, chance_of_a_bet(rules), tuple(lines))


def _distinct_deals(rules: HouseRules) -> list[tuple[tuple[int, ...], Deal]]:
    """By the heights of their posts, whose order doesn't matter once an ace is called."""
    return sorted({tuple(sorted(deal[:2])): deal for deal in every_deal(rules)}.items())


def _least_bankroll(odds: Odds) -> Decimal | None:
    """In whole units of money, rounded up."""
    if not odds.rules.min_bet or odds.forced or odds.rules.pot_sting:
        return None

    def bets(bankroll: int) -> bool:
        terms = odds.terms._replace(bankroll=to_units(Decimal(bankroll)))
        return bet_for_growth(odds.chances, 1, terms) > 0

    return Decimal(bisect_left(range(limits.MONEY), True, key=bets))


def _largest_pot(odds: Odds, fraction: float) -> float | None:
    """To a whole percentage, rounded down."""
    if not odds.rules.pot_sting or odds.forced:
        return None

    def passes(percentage: int) -> bool:
        # Chips too small to matter, and no limits but the pot.
        terms = Terms(10**6, 10**4 * percentage, 1, 1, 10**6, 1, True, False, 0)
        return not bet_for_growth(odds.chances, fraction, terms)

    return bisect_left(range(1, 101), True, key=passes) / 100
