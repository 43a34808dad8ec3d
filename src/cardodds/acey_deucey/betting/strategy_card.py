"""One page to take to the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.fresh_deck import chance_of_a_bet, fresh_odds, usual_call
from cardodds.acey_deucey.betting.knowledge import Knowledge, fresh
from cardodds.acey_deucey.rules.amounts import Amount, money, read_fraction
from cardodds.acey_deucey.rules.deal import every_deal, face
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.results import Block, Fields, HeatMap, Report, Result, Table, percent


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


@dataclass(frozen=True)
class StrategyCard(Result):
    rules: HouseRules
    fraction: float
    call: str | None  # for a first ace
    favourable: Fraction  # how often a deal from a fresh deck is worth a bet
    bets: tuple[Line, ...]

    table = "bets"

    def report(self) -> Report:
        call = f"Call a first ace {self.call}. " if self.call else ""
        kelly = "full Kelly" if self.fraction == 1 else f"{self.fraction:.3g} times Kelly"
        limit = f", or the maximum of {money(self.rules.max_bet)}" if self.rules.max_bet else ""
        return Report(
            f"{call}Bet the percentage of your bankroll shown, and pass on everything else.",
            [
                *self._grid("fresh", "Without counting"),
                *self._sides(),
                *self._grid("no aces or twos", "Once all the other aces and twos are gone"),
                f"Bets are {kelly}: round down, and stop at the pot{limit}. "
                f"A deal is worth a bet {percent(self.favourable, 0)} of the time. "
                f"{self.rules.summary()}",
            ],
        )

    def _grid(self, deck: str, title: str) -> Iterator[Block]:
        shares = {
            (line.low, line.high): line.share
            for line in self.bets
            if line.deck == deck and line.side == "between"
        }
        if shares:
            faces = [face(height) for height in range(14)]
            lows, highs = ([at for at in faces if at in ends] for ends in zip(*shares, strict=True))
            grid = [[shares.get((low, high)) for high in highs] for low in lows]
            tops = [high.removeprefix("high ") for high in highs]
            yield HeatMap(lows, tops, grid, title, figure=".0%")

    def _sides(self) -> Iterator[Block]:
        for spread, title in enumerate(("A pair", "Consecutive cards")):
            rows = [
                (f"{line.low}, {line.high}", line.side, percent(line.share, 0))
                for line in self.bets
                if line.deck == "fresh" and line.spread == spread
            ]
            if rows:
                yield Table(("Cards", "Call", "Bet"), rows, title, labels=2)


def card(*, fraction: Amount = 1, rules: Rules = None, **house: Any) -> StrategyCard:
    """What to bet on each deal under the table's rules, with `fraction` of the Kelly bet."""
    rules, fraction = rules_of(rules, house), read_fraction("fraction", fraction)
    # The order of two cards doesn't matter once an ace is called.
    deals = {tuple(sorted(deal[:2])): deal for deal in every_deal(rules)}
    lines = []
    for (low, high), deal in sorted(deals.items()):
        decks = {"fresh": fresh_odds(rules, deal)}
        others = fresh(rules, deal.ranks).unseen[2:]
        if sum(others) + 2 >= rules.fewest:
            known = Knowledge((0,) * 13, (0, 0, *others), sum(others))
            decks["no aces or twos"] = Odds(deal, known, rules)
        for deck, odds in decks.items():
            if odds.ev > 0:
                share = min(odds.kelly * fraction, 1 / odds.worst_loss)
                lines.append(
                    Line(deck, face(low), face(high), deal.spread, odds.side, odds.ev, share)
                )
    call = usual_call(rules)
    return StrategyCard(rules, fraction, call, chance_of_a_bet(rules), tuple(lines))
