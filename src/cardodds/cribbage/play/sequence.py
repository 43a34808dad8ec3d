"""Working out who laid each card of a written play, and where the goes fell."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple

from cardodds import limits
from cardodds.cards import Card, Cards, read_cards
from cardodds.cribbage.play.laying import Play, Turn
from cardodds.cribbage.play.pegging import ceiling
from cardodds.cribbage.play.rules import SEATS, SIX_CARD, Rules
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    LimitError,
    UnreadableError,
    items_of,
    quoted,
)

_MARKS = re.compile(r"(?<![a-z])(go|pone|dealer)(?![a-z]):?", re.IGNORECASE | re.ASCII)
_CALL = re.compile(
    r"[(\[] ?(\d{1,2})(?: ?(?:[-\u2010-\u2015\u2212:,/ ]|for) ?(\d{1,2}))?[-, ]*(go)? ?[)\]]",
    re.IGNORECASE | re.ASCII,
)
_LIKE_CALL = re.compile(r"(?<=[^ ]) ?([(\[] ?[0-9]+\b[^)\]]*[)\]]?)")
_MOST_MARKS = 80  # the cards of four players, and a go from each player after each


class Mark(NamedTuple):
    """A written card or a go, with its seat and its call, as in `(31-4)`, where written."""

    card: Card | None
    seat: int | None = None
    total: int | None = None
    points: int | None = None


type Step = Callable[[Play], Iterator[Play | ImpossibleError]]


def write_turns(turns: Sequence[Turn], rules: Rules = SIX_CARD) -> str:
    """In a form that `read_marks` reads back with no doubt."""
    labels = [f"{seat}:" for seat in SEATS] if rules.players == 2 else [""] * rules.players
    return " ".join(f"{labels[turn.seat]}{turn.card or 'go'}" for turn in turns)


def read_marks(played: Cards, field: str, rules: Rules = SIX_CARD) -> list[Mark]:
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
            f"A deal's play has at most sixteen cards, but {len(marks)} cards and goes are given.",
            field,
        )
    return [mark._replace(seat=rules.players - 1) if mark.seat else mark for mark in marks]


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
    """Every legal way to play the marks. `finish` may refuse a reading.

    Two players needn't write their goes. With more, a go in the middle of a count is written
    unless that seat's cards are known, or whose card came next would be a guess.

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
        first, second = (write_turns(play.turns) for play in plays[:2])
        raise AmbiguousError(
            f"The play has more than one reading: '{first}' or '{second}'. "
            "Give the one you mean, or the cards' suits.",
            field,
        )
    return plays[0]


def _steps_for(mark: Mark) -> Step:
    def make(play: Play) -> Play:
        if mark.seat not in (None, play.seat):
            assert mark.seat is not None
            name = play.rules.seat_name
            held = play.held[mark.seat]
            cause = (
                f"it is {name(play.seat)}'s turn"
                if held
                else f"that is a {'fourth' if play.rules.kept == 3 else 'fifth'} card"
            )
            raise ImpossibleError(
                f"{mark.card or 'A go'} can't come from {name(mark.seat)}: {cause}."
            )
        after = play.after(mark.card)
        total = after.turns[-1].total
        if mark.card and mark.total not in (None, total):
            raise ImpossibleError(f"{mark.card} is called as {mark.total}, but it makes {total}.")
        return after

    def could_follow_a_go(play: Play) -> bool:
        if mark.card is None:
            return mark.seat not in (None, play.seat)
        fits = mark.card.rank <= ceiling(play.count)
        return play.rules.players == 2 or mark.seat is not None or play.must_go or not fits

    def steps(play: Play) -> Iterator[Play | ImpossibleError]:
        if mark.card is None and play.turns and not play.count:
            yield play  # "go" is also written for the point that ended a count
            return
        yield from _attempt(make, play)
        while play.may_go and could_follow_a_go(play):
            play = play.after(None)
            yield from _attempt(make, play)

    return steps


def _attempt(move: Callable[[Play], Play], play: Play) -> Iterator[Play | ImpossibleError]:
    try:
        yield move(play)
    except ImpossibleError as error:
        yield error
