"""Scoring a play card by card, with every reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardodds.cards import Card, Cards
from cardodds.cribbage.play.laying import Play, Turn
from cardodds.cribbage.play.rules import SIX_CARD, Rules, read_rules
from cardodds.cribbage.play.sequence import Mark, read_marks, readings
from cardodds.errors import ImpossibleError, read_flag
from cardodds.results import Fields, Report, Result, Table


@dataclass(frozen=True)
class Laid(Fields):
    card: Card
    count: int
    points: int
    reasons: tuple[str, ...]
    player: int  # from 0 for the first to lay


@dataclass(frozen=True)
class Tally(Result):
    """`totals` go by player, from the first to lay. `turn` is whose it is, until the play ends."""

    table = "plays"

    plays: tuple[Laid, ...]
    totals: tuple[int, ...]
    turn: int | None
    _rules: Rules = SIX_CARD

    def report(self) -> Report:
        last, name = self.plays[-1], self._rules.seat_name
        scored = f"pegs {last.points}: {', '.join(last.reasons)}" if last.points else "pegs nothing"
        rows = [
            (
                *(name(play.player).capitalize(), play.card.face),
                *(str(play.count), str(play.points), ", ".join(play.reasons)),
            )
            for play in self.plays
        ]
        turn = "The play is over." if self.turn is None else f"It is {name(self.turn)}'s turn."
        return Report(
            f"The {last.card.face} makes {last.count} and {scored}. {self._standing()}.",
            [Table(("Player", "Card", "Count", "Points", "For"), rows, labels=2, prose=True), turn],
        )

    def _standing(self) -> str:
        rules, totals = self._rules, self.totals
        if rules.players > rules.sides:
            return f"Players 1 and 3 have {sum(totals[::2])}, and 2 and 4 have {sum(totals[1::2])}"
        *others, last = (f"{rules.seat_name(seat)} has {each}" for seat, each in enumerate(totals))
        return f"{', '.join(others)}, and {last}".capitalize()


def tally(
    cards: Cards, *, variant: str | None = None, players: int = 2, every_go: bool = False
) -> Tally:
    """Score cards in the order laid. A card that doesn't fit starts a new count.

    Write `go` where a player first can't lay, unless that ends the count. A final `go` ends the
    count, but with `every_go` it is only one player's.

    >>> tally("4 6 5").plays[-1].reasons
    ('fifteen for 2', 'a run for 3')
    >>> tally("K Q 5 go 5", players=3).totals
    (0, 2, 0)
    """
    rules, every_go = read_rules(variant, players), read_flag("every_go", every_go)
    marks = read_marks(cards, "cards", rules)
    if not any(mark.card for mark in marks):
        raise ImpossibleError("Give the cards in the order they were laid.", "cards")
    # The first reading leaves out the fewest goes. Any other pegs the same, for another player.
    play = readings(Play(rules=rules), marks, "cards")[0]
    while play.may_go and ((marks[-1].card is None and not every_go) or go_is_called(play, marks)):
        play.go()
    plays = tuple(laid_cards(play.turns))
    totals = (
        sum(each.points for each in plays if each.player == at) for at in range(rules.players)
    )
    return Tally(plays, tuple(totals), None if play.is_over else play.seat, rules)


def go_is_called(play: Play, marks: Sequence[Mark]) -> bool:
    """Whether the last card's call, such as `(28-1)`, counts a go that the play has yet to give."""
    called = [mark.points or 0 for mark in marks if mark.card]
    return bool(called) and called[-1] > laid_cards(play.turns)[-1].points


def laid_cards(turns: Sequence[Turn]) -> list[Laid]:
    """Each card, with the point for a go given to the card before it."""
    laid: list[Laid] = []
    for turn in turns:
        if turn.card:
            laid.append(Laid(turn.card, turn.total, turn.points, turn.reasons, turn.seat))
        elif turn.points:
            last = laid[-1]
            points, reasons = last.points + turn.points, last.reasons + turn.reasons
            laid[-1] = replace(last, points=points, reasons=reasons)
    return laid
