"""What one seat can see. Whatever is decided or judged from it can have no hindsight."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from cardodds.cards import Card
from cardodds.cribbage.play.laying import Play, Turn
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores
from cardodds.cribbage.play.suits import matching
from cardodds.errors import AmbiguousError, ImpossibleError

# The phases of a deal, each named for the move that it waits for.
DEAL, DISCARD, CUT, PEG, COUNT = "deal", "discard", "cut", "peg", "count"


# Not frozen, which would make it several times slower to build for every move.
@dataclass(slots=True, unsafe_hash=True)
class SeatView:
    rules: Rules
    phase: str
    seat: int
    scores: Scores  # this seat's side first, then round to the left
    kept: tuple[Card, ...]  # laid or not; before the throw, all that were dealt
    hand: tuple[Card, ...]  # those still held
    legal: tuple[Card, ...] = ()  # those that can be thrown or laid now
    thrown: tuple[Card, ...] = ()
    cut: Card | None = None
    count: int = 0
    turns: tuple[Turn, ...] = ()

    @classmethod
    def at_throw(
        cls, seat: int, dealt: Sequence[Card], scores: Scores, rules: Rules = SIX_CARD
    ) -> Self:
        return cls(rules, DISCARD, seat, scores, hand := tuple(dealt), hand, hand)

    @classmethod
    def in_play(
        cls,
        play: Play,
        kept: tuple[Card, ...],
        thrown: tuple[Card, ...],
        cut: Card | None,
        scores: Scores,
    ) -> Self:
        """For the seat to move."""
        rules, seat, hand = play.rules, play.seat, play.hands[play.seat]
        return cls(
            rules, PEG, seat, scores, kept, hand, play.playable, thrown, cut, play.count, play.turns
        )

    @property
    def dealer(self) -> bool:
        return self.seat == self.rules.players - 1

    @property
    def score(self) -> Scores:
        """The scores as in a game to 121."""
        return tuple(points + self.rules.head_start for points in self.scores)

    @property
    def has_choice(self) -> bool:
        return len({card.rank for card in self.legal}) > 1

    @property
    def play(self) -> Play:
        """The play as this seat knows it, to try cards on."""
        elsewhere = (*self.thrown, self.cut) if self.cut else self.thrown
        start = Play.seen_by(self.seat, self.kept, elsewhere, self.rules)
        return start.after(*(turn.card for turn in self.turns))

    def chosen(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """The cards of the hand that these name, if they can be thrown or laid now.

        A rank is enough where it leaves no doubt.
        """
        throwing = self.phase == DISCARD
        check_number(len(cards), self.rules.thrown if throwing else 1, throwing)
        held, chosen = [*self.hand], list[Card]()
        for card in sorted(cards):  # those with suits first
            if not (alike := [card] if card in held else matching(card, held)):
                again = "a second " * any(each.rank == card.rank for each in chosen)
                raise ImpossibleError(f"You don't hold {again}{card.face}.", "cards")
            # In the play suits are all the same, but a throw's may make a flush.
            if throwing and len({*alike}) > cards.count(card):
                faces = " or ".join(each.face for each in alike)
                raise AmbiguousError(f"Which {card.name}: {faces}? Give the suit.", "cards")
            if alike[0] not in self.legal:
                raise ImpossibleError(f"{alike[0].face} doesn't fit on {self.count}.", "cards")
            held.remove(alike[0])
            chosen.append(alike[0])
        return tuple(chosen)


def check_number(given: int, wanted: int, throwing: bool = True) -> None:
    if given != wanted:
        cards = "one card" if wanted == 1 else "two cards"
        raise ImpossibleError(f"{'Throw' if throwing else 'Lay'} {cards}, not {given}.", "cards")
