"""What a player is asked, and the checked way to answer. This is also the player protocol."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple, Protocol

from cardodds import limits
from cardodds.cards import Card, check_copies, read_card
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import View
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores, read_rules
from cardodds.cribbage.play.seat_view import DISCARD, SeatView
from cardodds.cribbage.play.sequence import Mark, readings
from cardodds.cribbage.play.state import State
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, one_of, quoted, within

UNSEEDED = Random()
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six")


class Played(NamedTuple):
    mine: bool
    card: Card


@dataclass(slots=True, unsafe_hash=True)
class Question(SeatView):
    """What a seat can see when it must throw or lay, in the protocol's terms.

    In a match `random` is seeded from the run, so that a player who draws on it repeats.
    """

    random: Random = field(default=UNSEEDED, compare=False, repr=False)

    @classmethod
    def from_state(cls, state: State) -> Question:
        """With the hand in the order that a match would give, so that a player moves alike."""
        view, seat = state.view(), state.seat
        if view.phase == DISCARD:
            return cls.at_throw(seat, view.hand, view.scores, view.rules)
        hand, laid = [*state.dealt[seat]], state.play.laid(seat)
        thrown = tuple(card for card in hand if card in view.thrown)
        for card in (*reversed(thrown), *laid):
            hand[hand.index(card)] = hand[-1]
            hand.pop()
        play = replace(view, kept=(kept := (*hand, *laid))).play
        return cls.in_play(play, kept, thrown, view.cut, view.scores)

    @classmethod
    def from_json(cls, line: str | bytes) -> Question:
        """A question that can arise."""
        message = _message(line)
        ask = one_of("ask", _field(message, "ask", str), ("discard", "peg"))
        rules, seat, scores = _table(message)
        hand = _cards(message, "hand")
        if ask == "discard":
            _check_dealt(hand, rules)
            return cls.at_throw(seat, hand, scores, rules)
        plays = _field(message, "played", list)
        marks = [
            Mark(_card(_field(play, "card", str)), _laid_by(play, seat, rules)) for play in plays
        ]
        count = within("count", _field(message, "count", int), 0, pegging.MOST - 1)
        thrown, cut = _cards(message, "thrown"), _card(_field(message, "cut", str))
        laid = [(mark.card, mark.seat == seat) for mark in marks if mark.card]
        kept = (*hand, *(card for card, mine in laid if mine))
        _check_dealt((*kept, *thrown), rules, len(thrown) == rules.thrown)
        check_copies((*kept, *thrown, cut, *(card for card, mine in laid if not mine)))
        start = Play.seen_by(seat, kept, (*thrown, cut), rules)
        play = readings(start, marks, "played", partial(_reach_turn, seat, count))[0]
        return cls.in_play(play, kept, thrown, cut, scores)

    @property
    def played(self) -> tuple[Played, ...]:
        return tuple(Played(turn.seat == self.seat, turn.card) for turn in self.turns if turn.card)

    def to_json(self) -> str:
        usual = self.rules.is_usual
        message: dict[str, Any] = {
            "ask": "peg" if self.cut else "discard",
            **({} if usual else {"rules": self.rules.options, "seat": self.seat}),
            "dealer": self.dealer,
            "score": self.score if usual else self.scores,
            "hand": [*map(str, self.hand)],
        }
        if self.cut:
            played = [
                {"mine": seat == self.seat, **({} if usual else {"seat": seat}), "card": str(card)}
                for seat, card, *_ in self.turns
                if card
            ]
            message |= {
                "thrown": [*map(str, self.thrown)],
                "cut": str(self.cut),
                "count": self.count,
                "played": played,
            }
        return json.dumps(message)

    __str__ = to_json

    def view(self) -> View:
        """The question as the engine takes it."""
        return packed_view(self)

    def checked(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """A program's answer, which must name its cards exactly."""
        check_copies(cards, "cards")
        for card in cards:
            if card not in self.hand:
                raise ImpossibleError(f"{card} isn't in the hand.", "cards")
        self.chosen(cards)
        return tuple(cards)


class Player(Protocol):
    def answer(self, question: Question) -> Sequence[Card]:
        """The cards to throw, or one to lay."""


def answer_to_json(cards: Sequence[Card]) -> str:
    return json.dumps({"cards": [*map(str, cards)]})


def answer_from_json(line: str | bytes) -> tuple[Card, ...]:
    return _cards(_message(line), "cards")


def _table(message: Any) -> tuple[Rules, int, Scores]:
    """The rules, the asked player's seat and the scores."""
    rules, deals = SIX_CARD, _field(message, "dealer", bool)
    if "rules" in message:
        options = _field(message, "rules", dict)
        rules = read_rules(
            **{one_of("rules", name, rules.options): options[name] for name in options}
        )
    dealer = rules.players - 1
    seat = int(deals) if rules.is_usual else within("seat", _field(message, "seat", int), 0, dealer)
    if deals != (seat == dealer):
        raise ImpossibleError(f"The dealer's seat is {dealer}, and no other.")
    scores = [within("score", each, 0, rules.target - 1) for each in _field(message, "score", list)]
    if len(scores) != rules.sides:
        numbers = "two" if rules.sides == 2 else "three"
        raise UnreadableError(f"score must hold {numbers} numbers, the asked player's first.")
    return rules, seat, tuple(scores)


def _laid_by(play: object, seat: int, rules: Rules) -> int:
    mine = _field(play, "mine", bool)
    if rules.is_usual:
        return seat if mine else 1 - seat
    theirs = within("seat", _field(play, "seat", int), 0, rules.players - 1)
    if mine != (theirs == seat):
        raise ImpossibleError(f"The asked player's cards are those of seat {seat}, and no others.")
    return theirs


def _check_dealt(cards: Sequence[Card], rules: Rules, thrown_right: bool = True) -> None:
    if len(cards) != rules.dealt or not thrown_right:
        dealt, kept, thrown = (_NUMBERS[each] for each in (rules.dealt, rules.kept, rules.thrown))
        raise ImpossibleError(
            f"A player has {dealt} cards: all in hand, or {kept} kept and {thrown} thrown."
        )
    check_copies(cards)


def _reach_turn(seat: int, count: int, play: Play) -> Play:
    while not (play.seat == seat and play.playable and play.count == count):
        if not play.may_go:
            raise ImpossibleError(f"The cards played don't leave a card to lay on {count}.")
        play = play.after(None)
    return play


def _message(line: str | bytes) -> object:
    if len(line) > limits.PROTOCOL_LINE:
        raise LimitError(f"A line may take at most {limits.PROTOCOL_LINE:,} bytes.")
    try:
        return json.loads(line)
    except ValueError, RecursionError:
        text = line if isinstance(line, str) else line.decode(errors="replace")
        raise UnreadableError(f"{quoted(text.strip())} is not JSON.") from None


def _field(message: object, name: str, kind: type) -> Any:
    if not isinstance(message, dict) or not isinstance(message.get(name), kind):
        wanted = {
            str: "text",
            list: "a list",
            dict: "an object",
            bool: "true or false",
            int: "a whole number",
        }[kind]
        raise UnreadableError(
            f'An object with "{name}" as {wanted} is needed, not {quoted(message)}.'
        )
    return message[name]


def _cards(message: object, name: str) -> tuple[Card, ...]:
    return tuple(map(_card, _field(message, name, list)))


def _card(text: object) -> Card:
    card = read_card(text) if isinstance(text, str) else None
    if card is None or card.suit is None:
        raise UnreadableError(f'{quoted(text)} is not a card with its suit, such as "TS".')
    return card
