"""What a move brings about. Each event gives the `points` that its player pegged for it."""

from dataclasses import dataclass

from cardodds.cards import Card
from cardodds.cribbage.play.laying import Turn
from cardodds.cribbage.play.rules import Scores, ShowPoints


@dataclass(slots=True)
class Event:
    player: int
    points: int
    scores: Scores  # after it


class ForLast(Event):
    """The first pone's start in five-card cribbage."""


class NewDeal(Event):
    pass


@dataclass(slots=True)
class Threw(Event):
    cards: tuple[Card, ...]  # which only the player saw


@dataclass(slots=True)
class TurnedCut(Event):
    card: Card | None


@dataclass(slots=True)
class LaidCard(Event):
    turn: Turn


class SaidGo(Event):
    pass


class PeggedGo(Event):
    pass


@dataclass(slots=True)
class Showed(Event):
    cards: tuple[Card, ...]
    crib: bool
    claim: int | None
    show: ShowPoints


class CalledMuggins(Event):
    """On the show just before it."""


class Corrected(Event):
    pass
