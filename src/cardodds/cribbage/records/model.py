"""A game as it was written down. What was left out stays out: `replay` works out the rest."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cardodds.cards import Card
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.sequence import Mark
from cardodds.errors import CardOddsError

if TYPE_CHECKING:
    from cardodds.cribbage.records.replay import Replayed

VERSION = 1
VERSION_LINE = f"cardodds record {VERSION}"

type Scores = tuple[int, int]


class Hand(NamedTuple):
    """The cards that were seen. Before the throw, `kept` is all six."""

    kept: tuple[Card, ...] = ()
    thrown: tuple[Card, ...] = ()


class Shown(NamedTuple):
    """What was pegged for a hand or a crib, what muggins took, and a claim that was too high."""

    points: int
    muggins: int = 0
    claimed: int | None = None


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
    show: tuple[Shown, ...] = ()  # pone's hand, the dealer's, the crib
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Record:
    """One game, or part of one. `str` gives its text; `tags` are such as its date, as written."""

    players: tuple[str, str]
    deals: tuple[Deal, ...]
    result: Scores | None = None
    target: int = HOME
    title: str = field(default="", compare=False)
    tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)  # of its tags

    @cached_property
    def replayed(self) -> tuple[Replayed, ...]:
        from cardodds.cribbage.records.replay import replay

        return replay(self)

    @property
    def score(self) -> Scores:
        """The last score known."""
        return self.replayed[-1].end or self.replayed[-1].start

    @property
    def winner(self) -> int | None:
        return self.score.index(self.target) if self.target in self.score else None

    def __str__(self) -> str:
        from cardodds.cribbage.records.writing import write_record

        return write_record(self)


def swapped[Item](pair: tuple[Item, Item], dealer: int) -> tuple[Item, Item]:
    """Two things by seat from those by player, or just as well by player from by seat."""
    return pair if dealer else (pair[1], pair[0])


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Put the line's number before any refusal."""
    try:
        yield
    except CardOddsError as error:
        located = type(error)(f"Line {number}: {error}" if number else str(error), "file")
        located.line = number or error.line
        raise located from None
