"""A real table, followed one event at a time."""

from collections.abc import Iterable
from copy import copy
from decimal import Decimal
from typing import NamedTuple

from cardodds import limits
from cardodds.acey_deucey.betting.advice import deals_of
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.knowledge import Knowledge, fresh
from cardodds.acey_deucey.rules.amounts import money
from cardodds.acey_deucey.rules.deal import (
    GAME,
    OUTCOMES,
    ROUND,
    SHUFFLES,
    TURN,
    Deal,
    ante_due,
    first_heights,
    payable,
    payoff,
    shuffle_due,
)
from cardodds.acey_deucey.rules.house_rules import CARDS_A_TURN, HouseRules
from cardodds.cards import Card, check_copies
from cardodds.errors import AmbiguousError, ImpossibleError, LimitError

_FIELD = "events"


class Seating(NamedTuple):
    """How things stood at the start. With one seat, every turn is yours."""

    rules: HouseRules
    players: int
    seat: int  # yours, from 0
    pot: Decimal | None  # None where it isn't followed
    bankroll: Decimal | None
    fraction: float  # of the Kelly bet


class Ledger:
    """The cards and money in view."""

    def __init__(self, seating: Seating) -> None:
        self.rules, self.players, self.seat, self.pot, self.bankroll, self.fraction = seating
        self.turn = self.opener = 0
        self.gone: list[Card] = []  # since the shuffle, with the cards showing
        self.news: list[str] = []  # what the last event brought about
        self._clear()

    def after(self, events: Iterable[str]) -> Ledger:
        ledger = copy(self)
        ledger.gone, ledger.showing = self.gone.copy(), self.showing.copy()
        for event in events:
            ledger._apply(event)
        return ledger

    def _clear(self) -> None:
        self.showing: list[Card] = []
        self.call: str | None = None
        self.side: str | None = None
        self.bet: Decimal | None = None  # 0 for a bet whose amount isn't followed

    @property
    def mine(self) -> bool:
        return self.turn == self.seat

    @property
    def deals(self) -> list[Deal]:
        """None before the second card, and two while a first ace is uncalled."""
        if len(self.showing) < 2:
            return []
        return deals_of(self.rules, self.showing[0], self.showing[1], self.call)

    @property
    def uncalled(self) -> bool:
        ace = bool(self.showing) and len(first_heights(self.rules, self.showing[0].rank)) > 1
        return ace and self.call is None

    @property
    def dead(self) -> bool:
        """No bet could win, so the next card starts the next turn."""
        deals = self.deals
        return bool(deals) and self.bet is None and not any(deal.can_win for deal in deals)

    def knowledge(self) -> Knowledge:
        return fresh(self.rules, (card.rank for card in self.gone))

    def odds(self, deal: Deal) -> Odds:
        bankroll = (
            None if self.bankroll is None or not self.mine else max(self.bankroll, Decimal(0))
        )
        return Odds(deal, self.knowledge(), self.rules, self.pot, bankroll, self.fraction)

    def _apply(self, event: str) -> None:
        self.news = []
        name, _, value = event.partition(":")
        match name:
            case "pass":
                self._pass()
            case "bet":
                self._bet(value)
            case "low" | "high":
                self._call(name)
            case "higher" | "lower":
                if name not in self._deal().sides:
                    raise ImpossibleError("These cards offer no higher-or-lower bet.", _FIELD)
                self.side = name
            case "shuffle":
                if self.dead:
                    self._pass()
                if len(self.gone) > len(self.showing):
                    self._start(TURN, shuffled=True)
            case "ante":
                self._ante()
            case "me":
                if self.dead:
                    self._pass()
                self.turn = self.seat
            case "pot":
                self.pot = Decimal(value)
            case "bankroll":
                self.bankroll = Decimal(value)
            case "seen":
                self._see(Card(value))
            case _:
                self._deal_card(Card(name))
        if max(self.pot or 0, self.bankroll or 0) > limits.MONEY:
            raise LimitError(f"A pot or bankroll may be at most {limits.MONEY:,}.", _FIELD)

    def _count(self, card: Card) -> None:
        alike = [other for other in self.gone if other.rank == card.rank]
        try:
            check_copies([*alike, card], _FIELD, decks=self.rules.decks)
        except ImpossibleError as error:
            raise ImpossibleError(
                f"{error} If the deck was shuffled, say shuffle.", _FIELD
            ) from None
        self.gone.append(card)

    def _see(self, card: Card) -> None:
        self._count(card)
        if not self.showing:
            self._start(TURN)
        elif self.rules.cards - len(self.gone) + len(self.showing) < CARDS_A_TURN:
            raise ImpossibleError("That leaves too few cards for this turn: say shuffle.", _FIELD)

    def _deal(self) -> Deal:
        if len(self.showing) < 2:
            raise ImpossibleError("Give this turn's two cards first.", _FIELD)
        if self.uncalled:
            raise AmbiguousError("Say first whether the ace was called low or high.", _FIELD)
        return self.deals[0]

    def _deal_card(self, card: Card) -> None:
        if self.dead:
            self._pass()
        if len(self.showing) < 2:
            self._count(card)
            self.showing.append(card)
            self._settle()
        elif self.bet is None:
            raise AmbiguousError(
                f"Is {card.face} a third card or the next turn's first? Say bet or pass first.",
                _FIELD,
            )
        else:
            deal = self._deal()
            if len(deal.sides) > 1 and self.side is None:
                raise AmbiguousError("Say first whether the bet is on higher or lower.", _FIELD)
            self._count(card)
            outcome = deal.sides[self.side or "between"][card.rank]
            self._pay(self.bet * payoff(outcome, deal.sting), f"{card.face}: {OUTCOMES[outcome]}")
            self._next_turn()

    def _call(self, call: str) -> None:
        if not self.uncalled:
            raise ImpossibleError("No first ace is waiting to be called.", _FIELD)
        self.call = call
        self._settle()

    def _settle(self) -> None:
        """Pay any forfeit or payout, once the deal is known."""
        deals = self.deals
        if len(deals) == 1 and (payment := deals[0].payment):
            held = abs(payment) if self.bankroll is None or not self.mine else self.bankroll
            pot = abs(payment) if self.pot is None else self.pot
            self._pay(payable(payment, pot, max(held, Decimal(0))), deals[0].posts)

    def _pass(self) -> None:
        # An ace's call matters to a pass only where it decides a forfeit or payout.
        if len(self.showing) < 2 or any(deal.payment for deal in self.deals):
            self._deal()
        if self.bet is not None:
            raise ImpossibleError("A bet is down: give the third card, or undo.", _FIELD)
        self._next_turn()

    def _bet(self, amount: str) -> None:
        deal = self._deal()
        if deal.payment:
            raise ImpossibleError(f"There is no bet on {deal.posts} under these rules.", _FIELD)
        if amount == "pot":
            bet = self.pot
        elif amount != "advised":
            bet = Decimal(amount)
        elif self.pot is None and (self.bankroll is None or not self.mine):
            bet = Decimal(0)
        else:
            odds = self.odds(deal)
            bet, self.side = odds.bet or None, self.side or (odds.side if odds.bet else None)
        if bet is None:
            raise AmbiguousError("Say how much was bet, as in: bet 2.", _FIELD)
        for name, most in (("pot", self.pot), ("table's maximum", self.rules.max_bet)):
            if most is not None and bet > most:
                raise ImpossibleError(
                    f"A bet of {money(bet)} is more than the {name}, {money(most)}.", _FIELD
                )
        self.bet = bet

    def _pay(self, gain: Decimal, cause: str) -> None:
        if self.pot is not None:
            self.pot = max(self.pot - gain, Decimal(0))
        if self.bankroll is not None and self.mine:
            self.bankroll += gain
        who = "You" if self.mine else "They"
        moved = f" {who} {'take' if gain > 0 else 'pay'} {money(abs(gain))}." if gain else ""
        self.news.append(f"{cause}.{moved}")

    def _next_turn(self) -> None:
        self._clear()
        self.turn = (self.turn + 1) % self.players
        if self.pot == 0:
            self.news.append("The pot is empty.")
            self.opener = self.turn
        self._start(GAME if self.pot == 0 else ROUND if self.turn == self.opener else TURN)

    def _start(self, starting: int, shuffled: bool = False) -> None:
        rules = self.rules
        cards_left = rules.cards - len(self.gone)
        if shuffled or shuffle_due(starting, SHUFFLES[rules.shuffle], cards_left, rules.fewest):
            shuffled, self.gone = True, self.showing.copy()
            self.news.append("The deck is shuffled.")
        if ante_due(starting, shuffled, rules.reante == "round", rules.reante == "shuffle"):
            self._ante()

    def _ante(self) -> None:
        ante = self.rules.ante
        own = ante if self.bankroll is None else min(ante, max(self.bankroll, Decimal(0)))
        if self.bankroll is not None:
            self.bankroll -= own
        if self.players == 1:
            self.pot = None
            self.news.append(f"You ante {money(own)}. Say what the pot holds, as in: pot 5.")
        else:
            self.pot = None if self.pot is None else self.pot + own + ante * (self.players - 1)
            self.news.append(f"Everyone antes {money(ante)}.")
