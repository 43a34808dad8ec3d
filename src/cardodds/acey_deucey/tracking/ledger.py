"""A real evening, followed one event at a time. What has been paid never changes."""

from collections.abc import Iterable, Mapping
from copy import copy
from decimal import Decimal

from cardodds import limits
from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.betting.advice import check_pot, deals_of
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.knowledge import Knowledge, fresh
from cardodds.acey_deucey.rules.amounts import from_units, money, to_units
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
    shuffle_due,
)
from cardodds.acey_deucey.rules.house_rules import CARDS_A_TURN
from cardodds.acey_deucey.tracking.events import SURE, changes_in
from cardodds.acey_deucey.tracking.seating import Seating
from cardodds.cards import Card, check_copies
from cardodds.errors import AmbiguousError, ImpossibleError, LimitError

_FIELD = "events"


class Ledger:
    """The cards and money in view. The pot or the bankroll is None where it isn't followed."""

    def __init__(self, seating: Seating, pot: Decimal | None, bankroll: Decimal | None) -> None:
        self.rules, self.players, self.seat, self.fraction = self.seating = seating
        self.pot, self.bankroll = pot, bankroll
        self.turn = self.opener = 0
        self.events: list[str] = []  # with each bet as the amount that it was
        self.gone: list[Card] = []  # since the shuffle, with the cards showing
        self.waiting: list[Card] = []  # the second half of a split pair
        self.split = False
        self.news: list[str] = []  # what the last event brought about
        self.doubts: dict[int, str] = {}  # by event: why the rules don't allow it
        self._clear()

    def after(self, events: Iterable[str]) -> Ledger:
        ledger = copy(self)
        for name in ("events", "gone", "waiting", "showing", "doubts"):
            setattr(ledger, name, getattr(self, name).copy())
        for event in events:
            ledger._apply(event)
        return ledger

    def _clear(self) -> None:
        self.showing: list[Card] = []
        self.call: str | None = None
        self.side: str | None = None
        self.bet: Decimal | None = None  # 0 for a bet whose amount isn't followed
        self.paid = False  # a forfeit or a payout

    @property
    def mine(self) -> bool:
        return self.turn == self.seat

    @property
    def deals(self) -> list[Deal]:
        """None before the second card, and two while a first ace is uncalled."""
        if len(self.showing) < 2:
            return []
        deals = deals_of(self.rules, self.showing[0], self.showing[1], self.call)
        return [deal._replace(splits=False) for deal in deals] if self.split else deals

    @property
    def uncalled(self) -> bool:
        ace = bool(self.showing) and len(first_heights(self.rules, self.showing[0].rank)) > 1
        return ace and self.call is None

    @property
    def dead(self) -> bool:
        """No bet could win, so the next card starts the next turn."""
        deals = self.deals
        return bool(deals) and self.bet is None and not any(deal.can_win for deal in deals)

    @property
    def _cards_to_come(self) -> int:
        return CARDS_A_TURN - len(self.showing) + (CARDS_A_TURN - 1) * len(self.waiting)

    def knowledge(self) -> Knowledge:
        return fresh(self.rules, (card.rank for card in self.gone))

    def odds(self, deal: Deal) -> Odds:
        bankroll = (
            None if self.bankroll is None or not self.mine else max(self.bankroll, Decimal(0))
        )
        return Odds(deal, self.knowledge(), self.rules, self.pot, bankroll, self.fraction)

    def _apply(self, event: str) -> None:
        self.news = []
        name, _, value = event.removesuffix(SURE).partition(":")
        sure = SURE * event.endswith(SURE)
        self.events.append(event)
        match name:
            case "pass":
                self._pass(sure)
            case "bet":
                self._bet(value, sure)
            case "set":
                self._set(changes_in(value))
            case "low" | "high":
                self._call(name)
            case "higher" | "lower":
                if name not in self._deal().sides:
                    raise ImpossibleError("These cards offer no higher-or-lower bet.", _FIELD)
                self.side = name
            case "shuffle":
                if self.dead:
                    self._pass()
                if len(self.gone) > len(self.showing + self.waiting):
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
        if self.deals and not self.dead:
            check_pot(self.rules, self.pot)
        if max(self.pot or 0, self.bankroll or 0) > limits.MONEY:
            raise LimitError(f"A pot or bankroll may be at most {limits.MONEY:,}.", _FIELD)

    def _set(self, changes: Mapping[str, str]) -> None:
        earlier, self.seating = self.seating, self.seating.changed(changes)
        made = earlier.changes_to(self.seating).items()
        words = ", ".join(f"{name.replace('_', '-')} {text}" for name, text in made)
        # A turn in which money has moved, or is down, ends as it began.
        waits = self.bet is not None or self.paid or self.split
        self.news.append(f"From {'the next turn' if waits else 'now on'}: {words or 'no change'}.")
        if not waits:
            self._take_seats()
            self._settle()

    def _take_seats(self) -> None:
        rules, alone = self.rules, self.players == 1
        self.rules, self.players, self.seat, self.fraction = self.seating
        if alone:
            self.turn = self.opener = self.seat
        self.turn, self.opener = (at * (at < self.players) for at in (self.turn, self.opener))
        if self.rules.ace_rank != rules.ace_rank:
            self.call = None
        if self.rules.decks != rules.decks:
            self.gone = []
            for card in self.showing:
                self._count(card)
            self.news.append("The deck is shuffled.")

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
        elif self.rules.cards - len(self.gone) < self._cards_to_come:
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
            outcome = deal.sides[self.side or "between"][card.rank]
            units = staking.gain(outcome, to_units(self.bet), self.odds(deal).terms)
            self._count(card)
            self._pay(from_units(units), f"{card.face}: {OUTCOMES[outcome]}")
            self._next_turn()

    def _call(self, call: str) -> None:
        if not self.uncalled:
            raise ImpossibleError("No first ace is waiting to be called.", _FIELD)
        self.call = call
        self._settle()

    def _settle(self) -> None:
        """Split a pair, or pay any forfeit or payout, once the deal is known."""
        if len(deals := self.deals) != 1:
            return
        if deals[0].payment:
            self._pay_within_means(deals[0].payment, deals[0].posts)
            self.paid = True
        elif deals[0].splits and self.odds(deals[0]).splits:
            self.waiting, self.split = [self.showing.pop()], True
            self.news.append("The pair is split.")

    def _pass(self, sure: str = "") -> None:
        # An ace's call matters to a pass only where it decides what is paid, or a split.
        fee = self.rules.pass_fee
        costs = {(deal.payment, deal.splits, fee * deal.can_win) for deal in self.deals}
        deal = self.deals[0] if len(costs) == 1 and not self.deals[0].payment else self._deal()
        if self.bet is not None:
            raise ImpossibleError("A bet is down: give the third card, or undo.", _FIELD)
        if self.rules.forced_bet and all(each.can_win for each in self.deals):
            self._question(deal, Decimal(0), sure)
        if fee and deal.can_win:
            self._pay_within_means(-fee, "A pass has its fee")
        self._next_turn()

    def _bet(self, amount: str, sure: str) -> None:
        deal, side = self._deal(), None
        if deal.payment:
            raise ImpossibleError(f"There is no bet on {deal.posts} under these rules.", _FIELD)
        if amount == "pot":
            bet = self.pot
        elif amount != "advised":
            bet = Decimal(amount)
        elif self.pot is None and (self.bankroll is None or not self.mine):
            self.bet = Decimal(0)
            return
        else:
            odds = self.odds(deal)
            bet, side = odds.bet or None, odds.side
        if bet is None:
            raise AmbiguousError("Say how much was bet, as in: bet 2.", _FIELD)
        for name, most in (("pot", self.pot), ("table's maximum", self.rules.max_bet)):
            if most is not None and bet > most:
                raise ImpossibleError(
                    f"A bet of {money(bet)} is more than the {name}, {money(most)}.", _FIELD
                )
        self.bet = bet
        if bet:
            self.events[-1] = f"bet:{from_units(to_units(bet))}{sure}"
            self._question(deal, bet, sure)
        if side and len(deal.sides) > 1 and not self.side:
            self.side = side
            self.events.append(side)

    def _question(self, deal: Deal, bet: Decimal, sure: str) -> None:
        if not sure and (objection := self.odds(deal).objection(bet)):
            self.doubts[len(self.events) - 1] = objection

    def _pay_within_means(self, payment: Decimal, cause: str) -> None:
        held = abs(payment) if self.bankroll is None or not self.mine else self.bankroll
        pot = abs(payment) if self.pot is None else self.pot
        self._pay(payable(payment, pot, max(held, Decimal(0))), cause)

    def _pay(self, gain: Decimal, cause: str) -> None:
        if self.pot is not None:
            self.pot = max(self.pot - gain, Decimal(0))
        if self.bankroll is not None and self.mine:
            self.bankroll += gain
        who = "You" if self.mine else "They"
        moved = f" {who} {'take' if gain > 0 else 'pay'} {money(abs(gain))}." if gain else ""
        self.news.append(f"{cause}.{moved}")

    def _next_turn(self) -> None:
        call, waiting, self.waiting = self.call, self.waiting, []
        self._clear()
        if waiting and self.pot != 0:
            self.showing, self.call = waiting, call
            self.news.append(f"Now for the other {waiting[0].face}.")
            return
        self.turn, self.split = (self.turn + 1) % self.players, False
        if self.seating != (self.rules, self.players, self.seat, self.fraction):
            self._take_seats()
        if self.pot == 0:
            self.news.append("The pot is empty.")
            self.opener = self.turn
        self._start(GAME if self.pot == 0 else ROUND if self.turn == self.opener else TURN)

    def _start(self, starting: int, shuffled: bool = False) -> None:
        rules = self.rules
        cards_left = rules.cards - len(self.gone)
        if shuffled or shuffle_due(starting, SHUFFLES[rules.shuffle], cards_left, rules.fewest):
            shuffled, self.gone = True, self.showing + self.waiting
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
