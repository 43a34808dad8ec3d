"""A deal as it was written down. What was left out stays out: `replay` works out the rest."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds.cards import Card
from cardodds.cribbage.play.rules import Scores, ShowPoints
from cardodds.cribbage.play.sequence import Mark
from cardodds.errors import CardOddsError

VERSION = 1
VERSION_LINE = f"cardodds record {VERSION}"


class Hand(NamedTuple):
    """The cards that were seen. Before the throw, `kept` is all six."""

    kept: tuple[Card, ...] = ()
    thrown: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Deal:
    """`dealer`, `score` and `hands` go by player. The score is that before the deal."""

    number: int
    dealer: int
    score: Scores | None
    hands: tuple[Hand, Hand] = (Hand(), Hand())
    cut: Card | None = None
    play: tuple[Mark, ...] = ()
    crib: tuple[Card, ...] = ()
    show: tuple[ShowPoints, ...] = ()  # pone's hand, the dealer's, the crib
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)


def swapped[Item](pair: tuple[Item, ...], dealer: int) -> tuple[Item, Item]:
    """Two things by seat from those by player, or just as well by player from by seat."""
    return pair[1 - dealer], pair[dealer]


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Put the line's number before any refusal."""
    try:
        yield
    except CardOddsError as error:
        located = type(error)(f"Line {number}: {error}" if number else str(error), "file")
        located.line = number or error.line
        raise located from None
