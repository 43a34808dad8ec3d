"""What a player is asked, and the checked way to answer. This is also the player protocol."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from cardodds import limits
from cardodds.cards import PACK, Card, check_copies, read_card
from cardodds.cribbage.play import game as compiled
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, PLAYING, UNSEEN, Game, View
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import cards_laid, packed_view
from cardodds.cribbage.play.seat_view import DISCARD, PEG, SeatView
from cardodds.cribbage.play.sequence import Mark, readings
from cardodds.cribbage.play.state import State
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, one_of, quoted, within


class Played(NamedTuple):
    mine: bool
    card: Card


class Question(SeatView):
    """What a seat can see when it must throw or lay, in the protocol's terms."""

    __slots__ = ()

    @classmethod
    def from_game(cls, game: Game) -> Question:
        view = compiled.view_from(game, int(compiled.seat_to_move(game)))
        cards = tuple(PACK[card] for card in (*view.kept, *view.thrown))
        scores = int(view.score), int(view.other_score)
        if view.cut == UNSEEN:
            return cls.at_throw(view.seat, cards, scores)
        play = Play.seen_by(view.seat, cards[:4]).after(*cards_laid(game))
        return cls.in_play(play, cards[:4], cards[4:], PACK[view.cut], scores)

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
        scores = [within("score", score, 0, HOME - 1) for score in _field(message, "score", list)]
        if len(scores) != 2:
            raise UnreadableError("score must hold two numbers, the asked player's first.")
        seat, hand = int(_field(message, "dealer", bool)), _cards(message, "hand")
        if ask == "discard":
            _check_six(hand)
            return cls.at_throw(seat, hand, tuple(scores))
        plays = _field(message, "played", list)
        played = tuple(
            Played(_field(play, "mine", bool), _card(_field(play, "card", str))) for play in plays
        )
        count = within("count", _field(message, "count", int), 0, pegging.MOST - 1)
        thrown, cut = _cards(message, "thrown"), _card(_field(message, "cut", str))
        kept = (*hand, *(card for mine, card in played if mine))
        _check_six((*kept, *thrown), len(thrown) == 2)
        check_copies((*kept, *thrown, cut, *(card for mine, card in played if not mine)))
        marks = [Mark(card, seat if mine else 1 - seat) for mine, card in played]
        start = Play.seen_by(seat, kept, (*thrown, cut))
        play = readings(start, marks, "played", partial(_reach_turn, seat, count))[0]
        return cls.in_play(play, kept, thrown, cut, tuple(scores))

    @property
    def played(self) -> tuple[Played, ...]:
        return tuple(Played(turn.seat == self.seat, turn.card) for turn in self.turns if turn.card)

    def to_json(self) -> str:
        message: dict[str, Any] = {
            "ask": "peg" if self.cut else "discard",
            "dealer": self.dealer,
            "score": self.score,
            "hand": [*map(str, self.hand)],
        }
        if self.cut:
            played = [{"mine": mine, "card": str(card)} for mine, card in self.played]
            message |= {
                "thrown": [*map(str, self.thrown)],
                "cut": str(self.cut),
                "count": self.count,
                "played": played,
            }
        return json.dumps(message)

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
        """Two cards to throw, or one to lay."""


def make_move(game: Game, cards: Sequence[Card]) -> None:
    """Throw or lay cards for the seat to move in a compiled game, if the rules allow it."""
    seat, position = int(compiled.seat_to_move(game)), int(game.position)
    numbers = game.hands[seat].tolist()
    asked = Question.at_throw(seat, [PACK[card] for card in numbers], ())
    if game.phase == PLAYING:  # only the hand and the count matter, so the play isn't rebuilt
        hand, fits = (
            asked.hand[: pegging.held(position, seat)],
            compiled.playable(numbers, position),
        )
        legal = tuple(card for place, card in enumerate(hand) if fits >> place & 1)
        asked = replace(asked, phase=PEG, hand=hand, legal=legal, count=pegging.count(position))
    places = sorted(map(asked.hand.index, asked.checked(cards)))
    compiled.lay(game, *places) if asked.phase == PEG else compiled.throw(game, *places)


def answer_to_json(cards: Sequence[Card]) -> str:
    return json.dumps({"cards": [*map(str, cards)]})


def answer_from_json(line: str | bytes) -> tuple[Card, ...]:
    return _cards(_message(line), "cards")


def _check_six(cards: Sequence[Card], two_thrown: bool = True) -> None:
    if len(cards) != 6 or not two_thrown:
        raise ImpossibleError("A player has six cards: all in hand, or four kept and two thrown.")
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
        wanted = {str: "text", list: "a list", bool: "true or false", int: "a whole number"}[kind]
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
