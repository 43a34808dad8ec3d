"""A companion at the table, rebuilt from its events so that a link can hold it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from cardodds import limits
from cardodds.acey_deucey.betting.ace_call import AceCall, call_ace
from cardodds.acey_deucey.betting.advice import BothCalls
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.rules.amounts import (
    Amount,
    Whole,
    money,
    optional_money,
    read_fraction,
    read_whole,
)
from cardodds.acey_deucey.rules.house_rules import Rules, rules_of
from cardodds.acey_deucey.tracking.events import read_events
from cardodds.acey_deucey.tracking.ledger import Ledger, Seating
from cardodds.cards import RANKS, RANKS_ALONE, Card, spell
from cardodds.errors import AmbiguousError, named
from cardodds.results import Report, Result, Table, plural


@dataclass(frozen=True)
class Tracker(Result):
    """It never changes: `after` and `undo` give a new one, so a refused event loses nothing."""

    seating: Seating
    events: tuple[str, ...]
    _ledger: Ledger = field(repr=False, compare=False)

    exported = (
        *("advice", "events", "showing", "mine", "turn", "expects", "bet", "pot", "bankroll"),
        *("cards_left", "left", "news", "answer"),
    )

    def after(self, typed: str | Iterable[str]) -> Tracker:
        events, known = read_events(typed, self.events), len(self.events)
        if events[:known] == self.events:
            return Tracker(self.seating, events, self._ledger.after(events[known:]))
        return Tracker(self.seating, events, Ledger(self.seating).after(events))

    def undo(self) -> Tracker:
        return self.after("undo")

    @property
    def showing(self) -> tuple[Card, ...]:
        return tuple(self._ledger.showing)

    @property
    def mine(self) -> bool:
        return self._ledger.mine

    @property
    def turn(self) -> int:
        """The seat in play, from 1."""
        return self._ledger.turn + 1

    @property
    def bet(self) -> Decimal | None:
        """What rides on the third card."""
        return self._ledger.bet or None

    @property
    def pot(self) -> Decimal | None:
        return self._ledger.pot

    @property
    def bankroll(self) -> Decimal | None:
        return self._ledger.bankroll

    @property
    def cards_left(self) -> int:
        return self._ledger.knowledge().cards_left

    @property
    def left(self) -> dict[str, int]:
        """Undealt cards by rank."""
        return dict(zip(RANKS, self._ledger.knowledge().unseen, strict=True))

    @property
    def news(self) -> tuple[str, ...]:
        """What the last event brought about."""
        return tuple(self._ledger.news)

    @property
    def expects(self) -> tuple[str, ...]:
        """The events that would carry the turn on, where `card` is any card."""
        ledger = self._ledger
        if ledger.uncalled:
            return ("low", "high", "pass" if ledger.deals else "card")
        if ledger.dead or not ledger.deals:
            return ("card",)
        if ledger.bet is None:
            return ("bet", "pass")
        sides = tuple(ledger.deals[0].sides)
        return sides if len(sides) > 1 and ledger.side is None else ("card",)

    @cached_property
    def answer(self) -> Odds | BothCalls | AceCall | None:
        """For the decision at hand, if there is one."""
        ledger = self._ledger
        if ledger.deals and ledger.bet is None:
            answers = [ledger.odds(deal) for deal in ledger.deals]
            return answers[0] if len(answers) == 1 else BothCalls(*answers)
        if ledger.uncalled:
            return call_ace(self.seating.rules, ledger.knowledge(), ledger.pot or Decimal(1))
        return None

    @property
    def advice(self) -> str:
        """A few words, for large type."""
        if self.answer:
            return self.answer.advice
        if "higher" in self.expects:
            return "Higher or lower?"
        return f"{('First', 'Second', 'Third')[len(self.showing)]} card?"

    @property
    def headline(self) -> str:
        words = self.answer.headline if self.answer else self.advice
        return words if self.mine else f"Seat {self.turn}: {words}"

    @property
    def status(self) -> str:
        """The table in one line."""
        amounts = {"bet": self.bet, "pot": self.pot, "bankroll": self.bankroll}
        parts = [
            *(["your turn"] if self.mine and self.seating.players > 1 else []),
            *([f"showing {spell(self.showing)}"] if self.showing else []),
            *(f"{name} {money(amount)}" for name, amount in amounts.items() if amount is not None),
            f"{plural(self.cards_left, 'card')} left",
        ]
        line = "; ".join(parts)
        return f"{line[0].upper()}{line[1:]}."

    def report(self) -> Report:
        headings = ("Rank", *(card.face for card in RANKS_ALONE))
        left = Table(headings, [("Left", *map(str, self.left.values()))])
        return Report(self.headline, [" ".join([*self.news, self.status]), left])


def track(
    events: str | Iterable[str] = (),
    *,
    players: Whole | None = None,
    seat: Whole | None = None,
    pot: Amount | None = None,
    bankroll: Amount | None = None,
    fraction: Amount = 1,
    rules: Rules = None,
    **house: Any,
) -> Tracker:
    """Follow a game from a shuffled deck, with the antes already in. Seat 1 plays first.

    Without `players`, every turn is taken to be yours.

    >>> track("5 9 pass 3 Q", players=4, seat=2, bankroll=20).advice
    'Bet 1.50'
    """
    rules = rules_of(rules, house)
    if players is None and seat is not None:
        raise AmbiguousError(
            t"A seat needs {named('players')}: how many are at the table?", "players"
        )
    seats = 1 if players is None else read_whole("players", players, 2, limits.SEATS)
    if pot is None and players is not None:
        pot = rules.ante * seats
    seating = Seating(
        rules,
        seats,
        read_whole("seat", 1 if seat is None else seat, 1, seats) - 1,
        optional_money("pot", pot),
        optional_money("bankroll", bankroll),
        read_fraction("fraction", fraction),
    )
    return Tracker(seating, (), Ledger(seating)).after(events)
