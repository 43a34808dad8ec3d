"""The moves of a game. Among their cards, None is one that wasn't seen.

What was pegged at a real table stands, so a move may say what that was.
"""

from typing import NamedTuple

from cardodds.cards import Card
from cardodds.cribbage.play.rules import Scores, ShowPoints

type Dealt = tuple[Card | None, ...]


class Deal(NamedTuple):
    hands: tuple[Dealt, ...]  # by seat
    crib: Dealt = ()  # from the pack


class Throw(NamedTuple):
    cards: Dealt


class Cut(NamedTuple):
    card: Card | None


class Lay(NamedTuple):
    card: Card
    pegged: int | None = None


class Go(NamedTuple):
    pegged: int | None = None


class Show(NamedTuple):
    """Count the next hand or the crib. `cards` turns all of it face up, if some were unknown."""

    claim: int | None = None
    cards: tuple[Card, ...] = ()
    pegged: ShowPoints | None = None


class Correct(NamedTuple):
    """Put the pegs right, at any moment."""

    scores: Scores


type Move = Deal | Throw | Cut | Lay | Go | Show | Correct
