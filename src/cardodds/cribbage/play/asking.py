"""What a player is asked, and the checked way to answer. This is also the player protocol."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from cardodds import limits
from cardodds.cards import PACK, Card, check_copies, read_card
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, PLAYING, UNSEEN, Game, View
from cardodds.cribbage.play.pegging import GO
from cardodds.cribbage.play.sequence import Mark, Play, Turn, by_seat, readings
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, one_of, quoted, within


class Played(NamedTuple):
    mine: bool
    card: Card


@dataclass(frozen=True)
class Question:
    """All that the asked player knows, as in a game to 121. Before the throw there is no cut."""

    dealer: bool
    score: tuple[int, int]
    hand: tuple[Card, ...]
    thrown: tuple[Card, ...] = ()
    cut: Card | None = None
    count: int = 0
    played: tuple[Played, ...] = ()

    @classmethod
    def from_game(cls, game: Game) -> Question:
        view = rules.view_from(game, int(rules.seat_to_move(game)))
        cards = tuple(PACK[card] for card in (*view.kept, *view.thrown))
        dealer, score = bool(view.seat), (int(view.score), int(view.other_score))
        if view.cut == UNSEEN:
            return cls(dealer, score, cards)
        played = tuple(
            Played(turn.seat == view.seat, turn.card) for turn in turns_of(game) if turn.card
        )
        hand = cards[: pegging.held(view.position, view.seat)]
        return cls(
            dealer,
            score,
            hand,
            cards[4:],
            PACK[view.cut],
            int(pegging.count(view.position)),
            played,
        )

    @classmethod
    def from_json(cls, line: str | bytes) -> Question:
        message = _message(line)
        ask = one_of("ask", _field(message, "ask", str), ("discard", "peg"))
        scores = [within("score", score, 0, HOME - 1) for score in _field(message, "score", list)]
        if len(scores) != 2:
            raise UnreadableError("score must hold two numbers, the asked player's first.")
        start = _field(message, "dealer", bool), (scores[0], scores[1]), _cards(message, "hand")
        if ask == "discard":
            return cls(*start)
        plays = _field(message, "played", list)
        played = tuple(
            Played(_field(play, "mine", bool), _card(_field(play, "card", str))) for play in plays
        )
        count = within("count", _field(message, "count", int), 0, pegging.MOST - 1)
        return cls(
            *start, _cards(message, "thrown"), _card(_field(message, "cut", str)), count, played
        )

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
        """The question as the engine takes it, if it can arise."""
        seat = int(self.dealer)
        kept = (*self.hand, *(card for mine, card in self.played if mine))
        dealt = (*kept, *self.thrown)
        if len(dealt) != 6 or len(self.thrown) != (2 if self.cut else 0):
            raise ImpossibleError(
                "A player has six cards: all in hand, or four kept and two thrown."
            )
        if self.cut is None:
            check_copies(dealt)
            return Play(by_seat(seat, dealt[:4])).view(seat, dealt[:4], dealt[4:], None, self.score)
        check_copies((*dealt, self.cut, *(card for mine, card in self.played if not mine)))
        marks = [Mark(card, seat if mine else 1 - seat) for mine, card in self.played]
        start = Play(by_seat(seat, kept), (*self.thrown, self.cut))
        play = readings(start, marks, "played", self._reach_turn)[0]
        return play.view(seat, kept, self.thrown, self.cut, self.score)

    def _reach_turn(self, play: Play) -> Play:
        while not (
            play.seat == self.dealer
            and play.playable
            and pegging.count(play.position) == self.count
        ):
            if not play.may_go:
                raise ImpossibleError(
                    f"The cards played don't leave a card to lay on {self.count}."
                )
            play = play.go()
        return play


class Player(Protocol):
    def answer(self, question: Question) -> Sequence[Card]:
        """Two cards to throw, or one to lay."""


def turns_of(game: Game) -> Iterator[Turn]:
    """This deal's play so far, goes included."""
    position, moves, hands = pegging.opening(), int(game.moves), game.hands.tolist()
    for age in reversed(range(pegging.moves_in(moves))):
        seat, move = pegging.turn(position), pegging.move_in(moves, age)
        card = None if move == GO else PACK[hands[seat][pegging.held(position, seat) - 1]]
        after, points = pegging.step(position, move)
        yield Turn(seat, card, position, pegging.last(after), points)
        position = after


def make_move(game: Game, cards: Sequence[Card]) -> None:
    """Throw or lay cards for the seat to move, if the rules allow it."""
    seat, position, laying = rules.seat_to_move(game), int(game.position), game.phase == PLAYING
    hand = game.hands[seat].tolist()[: pegging.held(position, seat) if laying else 6]
    if len(cards) != (1 if laying else 2):
        raise ImpossibleError(
            f"{'Lay one card' if laying else 'Throw two cards'}, not {len(cards)}.", "cards"
        )
    check_copies(cards, "cards")
    for card in cards:
        if card not in hand:
            raise ImpossibleError(f"{card} isn't in the hand.", "cards")
    if not laying:
        rules.throw(game, *sorted(map(hand.index, cards)))
    elif cards[0].rank > pegging.ceiling(position):
        raise ImpossibleError(f"{cards[0]} doesn't fit on {pegging.count(position)}.", "cards")
    else:
        rules.lay(game, hand.index(cards[0]))


def answer_to_json(cards: Sequence[Card]) -> str:
    return json.dumps({"cards": [*map(str, cards)]})


def answer_from_json(line: str | bytes) -> tuple[Card, ...]:
    return _cards(_message(line), "cards")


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
