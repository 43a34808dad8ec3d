"""Working out who laid each card of a written play, and where the goes fell."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import batched
from typing import NamedTuple

from cardodds import limits
from cardodds.cards import KING, RANKS_ALONE, Card, Cards, check_copies, read_cards
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import UNSEEN, View
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    LimitError,
    UnreadableError,
    items_of,
    quoted,
)

SEATS = ("pone", "dealer")
_MARKS = re.compile(r"(?<![a-z])(go|pone|dealer)(?![a-z]):?", re.IGNORECASE | re.ASCII)
_CALL = re.compile(
    r"[(\[] ?(\d{1,2})(?: ?(?:[-\u2010-\u2015\u2212:,/ ]|for) ?(\d{1,2}))?[-, ]*(go)? ?[)\]]",
    re.IGNORECASE | re.ASCII,
)
_LIKE_CALL = re.compile(r"(?<=[^ ]) ?([(\[] ?[0-9]+\b[^)\]]*[)\]]?)")
_MOST_MARKS = 24  # eight cards, and a go from each player after each


class Mark(NamedTuple):
    """A written card or a go, with its seat and its call, as in `(31-4)`, where written."""

    card: Card | None
    seat: int | None = None
    total: int | None = None
    points: int | None = None


class Turn(NamedTuple):
    seat: int
    card: Card | None  # None is a go
    before: int  # the position
    scorer: int
    points: int


@dataclass(frozen=True)
class Play:
    """The play so far, as far as it is known. Its moves are checked."""

    hands: tuple[tuple[Card, ...], ...] = ((), ())  # by seat: the cards known to be still held
    seen: tuple[Card, ...] = ()  # cards known to be anywhere else
    position: int = pegging.opening()
    moves: int = 0
    turns: tuple[Turn, ...] = ()

    @property
    def seat(self) -> int:
        return pegging.turn(self.position)

    @property
    def playable(self) -> list[Card]:
        """The mover's known cards that fit."""
        return [
            card for card in self.hands[self.seat] if card.rank <= pegging.ceiling(self.position)
        ]

    @property
    def may_go(self) -> bool:
        return not self.playable and pegging.ceiling(self.position) < KING

    def laid(self, seat: int) -> list[Card]:
        return [turn.card for turn in self.turns if turn.card and turn.seat == seat]

    def lay(self, card: Card) -> Play:
        who, position, hand = SEATS[self.seat], self.position, self.hands[self.seat]
        if pegging.is_over(position):
            raise ImpossibleError(
                f"{card} would be a fifth card from one player: all eight are laid."
            )
        if card.rank > pegging.ceiling(position):
            raise ImpossibleError(
                f"{card} doesn't fit on {pegging.count(position)}, and {who} {self._why_no_go()}."
            )
        if card.rank < pegging.floor(position, self.seat):
            raise ImpossibleError(
                f"{card} was playable at an earlier go, so {who} had to lay it then."
            )
        matches = [
            held
            for held in hand
            if held.rank == card.rank and (held == card or None in (held.suit, card.suit))
        ]
        if matches:
            held = card if card in matches else matches[0]
            rest = [*hand]
            rest.remove(held)
            if card.suit is None and len({*matches}) > 1:
                # Either could have been laid, so neither's suit is known any more.
                rest = [RANKS_ALONE[card.rank] if other in matches else other for other in rest]
            elif card.suit is None and len(hand) == pegging.held(position, self.seat):
                card = held
        elif len(hand) < pegging.held(position, self.seat):
            rest = [*hand]
        elif not pegging.held(position, 1 - self.seat):
            raise ImpossibleError(f"{card} would be a fifth card from {SEATS[1 - self.seat]}.")
        else:
            raise ImpossibleError(
                f"It is {who}'s turn on {pegging.count(position)}, and {who} doesn't hold {card}."
            )
        hands = tuple(
            tuple(rest) if seat == self.seat else self.hands[seat] for seat in (PONE, DEALER)
        )
        check_copies((*hands[PONE], *hands[DEALER], *self.seen, card))
        return replace(self._after(card), hands=hands, seen=(*self.seen, card))

    def go(self) -> Play:
        if not self.may_go:
            count = pegging.count(self.position)
            raise ImpossibleError(
                f"There is no go on {count}: {SEATS[self.seat]} {self._why_no_go()}."
            )
        return self._after(None)

    def view(
        self,
        seat: int,
        kept: Sequence[Card],
        thrown: Sequence[Card],
        cut: Card | None,
        score: Sequence[int],
    ) -> View:
        """What a seat knows, for the engine."""
        cards = [*kept]
        for gone, card in enumerate(self.laid(seat)):
            alike = [held for held in cards[: 4 - gone] if held.rank == card.rank]
            cards.append(cards.pop(cards.index(card if card in alike else alike[0])))
        a, b, c, d, e, f = map(int, [*cards, *thrown, UNSEEN, UNSEEN][:6])
        w, x, y, z = map(int, [*self.laid(1 - seat), *[UNSEEN] * 4][:4])
        starter = int(cut) if cut else UNSEEN
        return View(
            seat,
            score[0],
            score[1],
            (a, b, c, d),
            (e, f),
            (w, x, y, z),
            starter,
            self.position,
            self.moves,
        )

    def _why_no_go(self) -> str:
        return f"can play {self.playable[0]}" if self.playable else "has a playable card"

    def _after(self, card: Card | None) -> Play:
        move = card.rank if card else GO
        position, points = pegging.step(self.position, move)
        turn = Turn(self.seat, card, self.position, pegging.last(position), points)
        moves = pegging.with_move(self.moves, move)
        return replace(self, position=position, moves=moves, turns=(*self.turns, turn))

    def __str__(self) -> str:
        """In a form that `read_marks` reads back with no doubt."""
        return " ".join(f"{SEATS[turn.seat]}:{turn.card or 'go'}" for turn in self.turns)


type Step = Callable[[Play], Iterator[Play | ImpossibleError]]


def by_seat(seat: int, hand: Sequence[Card]) -> tuple[tuple[Card, ...], ...]:
    """The hands of a play in which only one seat's cards are known."""
    return ((), tuple(hand)) if seat == DEALER else (tuple(hand), ())


def read_marks(played: Cards, field: str) -> list[Mark]:
    """Cards and goes in order. `pone:` or `dealer:` before one says whose it is, and a call after
    a card gives its count and points.

    >>> read_marks("K 5 (15-2)", "cards")[-1]
    Mark(card=Card('5'), seat=None, total=15, points=2)
    """
    if not isinstance(played, str):
        items = [] if played is None else items_of(played)
        numbered = [item for item in items if not isinstance(item, str)]
        cards = iter(read_cards(played if isinstance(played, int) else numbered, field))
        played = " ".join(item if isinstance(item, str) else str(next(cards)) for item in items)
    if len(played) > limits.CARD_TEXT:
        raise LimitError(f"Cards may take at most {limits.CARD_TEXT:,} characters.", field)
    first, *rest = _CALL.split(" ".join(played.split()))
    marks = [*_uncalled(first, field)]
    for total, points, go, after in batched(rest, 4, strict=True):
        laid = [place for place, mark in enumerate(marks) if mark.card]
        if not laid:
            raise UnreadableError("A call such as (15-2) comes after its card.", field)
        mark = marks[laid[-1]]
        pegged = mark.points if points is None else (mark.points or 0) + int(points)
        marks[laid[-1]] = mark._replace(total=int(total), points=pegged)
        marks += _uncalled(f"{go or ''} {after}", field)
    if len(marks) > _MOST_MARKS:
        raise ImpossibleError(
            f"A deal's play has eight cards, but {len(marks)} cards and goes are given.", field
        )
    return marks


def _uncalled(text: str, field: str) -> Iterator[Mark]:
    if found := _LIKE_CALL.search(text):
        raise UnreadableError(f"{quoted(found[1])} is not a call: write it like (15-2).", field)
    seat = None
    for piece in _MARKS.split(text):
        if piece.lower() in SEATS and seat is None:
            seat = SEATS.index(piece.lower())
            continue
        for card in [None] if piece.lower() == "go" else read_cards(piece, field):
            yield Mark(card, seat)
            seat = None
    if seat is not None:
        raise UnreadableError(f"A card or a go must follow '{SEATS[seat]}'.", field)


def readings(
    start: Play,
    marks: Sequence[Mark],
    field: str,
    finish: Callable[[Play], Play] = lambda play: play,
) -> list[Play]:
    """Every legal way to play the marks; goes needn't be written. `finish` may refuse a reading.

    If there is none, the error is that of the reading that got furthest.
    """
    plays = [start]
    last: Step = partial(_attempt, finish)
    for step in [*map(_steps_for, marks), last]:
        outcomes = [outcome for play in plays for outcome in step(play)]
        plays = list(
            {outcome.turns: outcome for outcome in outcomes if isinstance(outcome, Play)}.values()
        )
        if not plays:
            refusal = next(each for each in outcomes[::-1] if not isinstance(each, Play))
            refusal.field = field
            raise refusal
    return plays


def only(plays: Sequence[Play], field: str) -> Play:
    if len(plays) > 1:
        raise AmbiguousError(
            f"The play has more than one reading: '{plays[0]}' or '{plays[1]}'. "
            "Give the one you mean, or the cards' suits.",
            field,
        )
    return plays[0]


def _steps_for(mark: Mark) -> Step:
    def make(play: Play) -> Play:
        if mark.seat not in (None, play.seat):
            assert mark.seat is not None
            cause = (
                f"it is {SEATS[play.seat]}'s turn"
                if pegging.held(play.position, mark.seat)
                else "that is a fifth card"
            )
            raise ImpossibleError(
                f"{mark.card or 'A go'} can't come from {SEATS[mark.seat]}: {cause}."
            )
        if mark.card is None:
            return play.go()
        after, total = play.lay(mark.card), pegging.with_card(play.position, mark.card.rank)[0]
        if mark.total not in (None, total):
            raise ImpossibleError(f"{mark.card} is called as {mark.total}, but it makes {total}.")
        return after

    def steps(play: Play) -> Iterator[Play | ImpossibleError]:
        if mark.card is None and play.turns and not pegging.count(play.position):
            yield play  # "go" is also written for the point that ended a count
            return
        yield from _attempt(make, play)
        while play.may_go and (mark.card or mark.seat not in (None, play.seat)):
            play = play.go()
            yield from _attempt(make, play)

    return steps


def _attempt(move: Callable[[Play], Play], play: Play) -> Iterator[Play | ImpossibleError]:
    try:
        yield move(play)
    except ImpossibleError as error:
        yield error
