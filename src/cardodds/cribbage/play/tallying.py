"""Scoring a play card by card, with every reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardodds.cards import Card, Cards
from cardodds.cribbage.play.laying import Play, Turn
from cardodds.cribbage.play.sequence import Mark, read_marks, readings
from cardodds.errors import ImpossibleError
from cardodds.results import Fields, Report, Result, Table, plural


@dataclass(frozen=True)
class Laid(Fields):
    card: Card
    count: int
    points: int
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Tally(Result):
    table = "plays"

    plays: tuple[Laid, ...]

    def report(self) -> Report:
        last = self.plays[-1]
        scored = f"pegs {last.points}: {', '.join(last.reasons)}" if last.points else "pegs nothing"
        total = sum(play.points for play in self.plays)
        rows = [
            (play.card.face, str(play.count), str(play.points), ", ".join(play.reasons))
            for play in self.plays
        ]
        return Report(
            f"The {last.card.face} makes {last.count} and {scored}. "
            f"The play so far has {plural(total, 'point')}.",
            [Table(("Card", "Count", "Points", "For"), rows, prose=True)],
        )


def tally(cards: Cards) -> Tally:
    """Score cards in the order laid. A card that doesn't fit starts a new count.

    >>> tally("4 6 5").plays[-1].reasons
    ('fifteen for 2', 'a run for 3')
    """
    marks = read_marks(cards, "cards")
    if not any(mark.card for mark in marks):
        raise ImpossibleError("Give the cards in the order they were laid.", "cards")
    # Readings differ in who laid a card, but never in what it pegs.
    play = readings(Play(), marks, "cards")[0]
    while play.may_go and (marks[-1].card is None or go_is_called(play, marks)):
        play.go()
    return Tally(tuple(laid_cards(play.turns)))


def go_is_called(play: Play, marks: Sequence[Mark]) -> bool:
    """Whether the last card's call, such as `(28-1)`, counts a go that the play has yet to give."""
    called = [mark.points or 0 for mark in marks if mark.card]
    return bool(called) and called[-1] > laid_cards(play.turns)[-1].points


def laid_cards(turns: Sequence[Turn]) -> list[Laid]:
    """Each card, with the point for a go given to the card before it."""
    laid: list[Laid] = []
    for turn in turns:
        if turn.card:
            laid.append(Laid(turn.card, turn.total, turn.points, turn.reasons))
        elif turn.points:
            last = laid[-1]
            laid[-1] = Laid(
                last.card, last.count, last.points + turn.points, last.reasons + turn.reasons
            )
    return laid
