"""A companion at the table, rebuilt from its events so that a link can hold it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from cardodds.acey_deucey.betting.ace_call import AceCall, call_ace
from cardodds.acey_deucey.betting.advice import BothCalls
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.rules.amounts import (
    Amount,
    Whole,
    money,
    optional_money,
)
from cardodds.acey_deucey.rules.house_rules import Rules, rules_of
from cardodds.acey_deucey.tracking.events import SURE, change_text, read_events
from cardodds.acey_deucey.tracking.ledger import Ledger
from cardodds.acey_deucey.tracking.seating import Seating
from cardodds.cards import RANKS, RANKS_ALONE, Card, spell
from cardodds.errors import AmbiguousError
from cardodds.results import Report, Result, Table, plural


class QuestionedError(AmbiguousError):
    """A bet or a pass that the rules don't allow. `sure` is the event that says it was made."""

    def __init__(self, objection: str, event: str) -> None:
        self.sure, self.question = event + SURE, f"{objection}. Is that what happened?"
        super().__init__(f"{self.question} If so, say: {event.replace(':', ' ')} anyway.", "events")


@dataclass(frozen=True)
class Tracker(Result):
    """It never changes: `after` and `undo` give a new one, so a refused event loses nothing."""

    seating: Seating  # as last changed
    events: tuple[str, ...]
    _start: Ledger = field(repr=False, compare=False)
    _ledger: Ledger = field(repr=False, compare=False)

    exported = (
        *("advice", "events", "showing", "mine", "turn", "expects", "bet", "pot", "bankroll"),
        *("cards_left", "left", "news", "caveats", "answer"),
    )

    def after(self, typed: str | Iterable[str]) -> Tracker:
        """A bet that the bankroll, the minimum or the chips don't allow needs `anyway`."""
        events = read_events(typed, self.events)
        tracker = self._with(events)
        for place, objection in tracker._ledger.doubts.items():
            if tracker.events[: place + 1] != self.events[: place + 1]:
                raise QuestionedError(objection, tracker.events[place])
        return tracker

    def changed(self, **settings: Any) -> Tracker:
        """With other `players`, another `seat` or `fraction`, or other house rules, from now on."""
        changes = self.seating.changes_to(self.seating.changed(settings))
        return self.after(f"set:{change_text(changes)}") if changes else self

    def _with(self, events: tuple[str, ...]) -> Tracker:
        known = len(self.events)
        if events[:known] == self.events:
            ledger = self._ledger.after(events[known:])
        else:
            ledger = self._start.after(events)
        return Tracker(ledger.seating, tuple(ledger.events), self._start, ledger)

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
    def caveats(self) -> list[str]:
        """The last bet in its history that the rules didn't allow, unless it was confirmed."""
        doubts = [*self._ledger.doubts.values()][-1:]
        return [f"{doubt}. Was that right? It has been counted as given." for doubt in doubts]

    @property
    def expects(self) -> tuple[str, ...]:
        """The events that would carry the turn on, where `card` is any card."""
        ledger = self._ledger
        if ledger.uncalled:
            return ("low", "high", "pass" if ledger.deals else "card")
        if ledger.dead or not ledger.deals:
            return ("card",)
        if ledger.bet is None:
            return (
                ("bet",) if ledger.odds(ledger.deals[0]).objection(Decimal(0)) else ("bet", "pass")
            )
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
            return call_ace(ledger.rules, ledger.knowledge(), ledger.pot or Decimal(1))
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
            *(["your turn"] if self.mine and self._ledger.players > 1 else []),
            *([f"showing {spell(self.showing)}"] if self.showing else []),
            *(f"{name} {money(amount)}" for name, amount in amounts.items() if amount is not None),
            f"{plural(self.cards_left, 'card')} left",
        ]
        line = "; ".join(parts)
        return f"{line[0].upper()}{line[1:]}."

    def report(self) -> Report:
        headings = ("Rank", *(card.face for card in RANKS_ALONE))
        left = Table(headings, [("Left", *map(str, self.left.values()))])
        return Report(self.headline, [" ".join([*self.news, self.status]), *self.caveats, left])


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

    Without `players`, every turn is taken to be yours. `events` are history, so a bet among them
    that the rules don't allow is counted, and questioned in `caveats`.

    >>> track("5 9 pass 3 Q", players=4, seat=2, bankroll=20).advice
    'Bet 1.50'
    """
    settings = {"players": players, "seat": seat, "fraction": fraction}
    seating = Seating(rules_of(rules, house)).changed(settings)
    if pot is None and seating.players > 1:
        pot = seating.rules.ante * seating.players
    start = Ledger(seating, optional_money("pot", pot), optional_money("bankroll", bankroll))
    return Tracker(seating, (), start, start)._with(read_events(events))
