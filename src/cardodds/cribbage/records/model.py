"""A deal as it was written down. What was left out stays out: `replay` works out the rest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds.cards import Card
from cardodds.cribbage.play.rules import Scores, ShowPoints
from cardodds.cribbage.play.sequence import Mark
from cardodds.errors import CardOddsError

VERSION = 2  # the latest
VERSION_LINE = "cardodds record {}"


class Hand(NamedTuple):
    """The cards that were seen. Before the throw, `kept` is all that were dealt."""

    kept: tuple[Card, ...] = ()
    thrown: tuple[Card, ...] = ()


class Correction(NamedTuple):
    """The pegs were put right, once `laid` cards had been played."""

    laid: int
    score: Scores


@dataclass(frozen=True)
class Deal:
    """`dealer` and `hands` go by player, and scores by side. `score` is that before the deal."""

    number: int
    dealer: int
    score: Scores | None
    hands: tuple[Hand, ...] = (Hand(), Hand())
    cut: Card | None = None
    play: tuple[Mark, ...] = ()
    crib: tuple[Card, ...] = ()
    show: tuple[ShowPoints, ...] = ()  # each hand from the dealer's left, then the crib
    corrections: tuple[Correction, ...] = ()
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)


def by_seat[Item](items: Sequence[Item], dealer: int) -> tuple[Item, ...]:
    """From the dealer's left, for things that go by player or by side."""
    return from_the(items, dealer + 1)


def by_player[Item](items: Sequence[Item], dealer: int) -> tuple[Item, ...]:
    """The reverse of `by_seat`."""
    return from_the(items, -dealer - 1)


def from_the[Item](items: Sequence[Item], first: int) -> tuple[Item, ...]:
    """Round the table, starting at `first`."""
    first %= len(items)
    return (*items[first:], *items[:first])


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Put the line's number before any refusal."""
    try:
        yield
    except CardOddsError as error:
        located = type(error)(f"Line {number}: {error}" if number else str(error), "file")
        located.line = number or error.line
        raise located from None
