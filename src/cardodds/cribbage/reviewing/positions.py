"""All that a player knew at one decision. Whatever is judged from it can have no hindsight."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from cardodds import limits
from cardodds.cards import Card, read_card, read_cards, spell
from cardodds.cribbage.advice.cards import Peg, peg
from cardodds.cribbage.advice.discarding import Discard, discard
from cardodds.cribbage.analysis.counting import Count, score
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, TARGETS
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.sequence import Play, by_seat, only, read_marks, readings
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.records.model import Scores
from cardodds.errors import CardOddsError, ImpossibleError, UnreadableError, one_of, within
from cardodds.results import Fields

KINDS = DISCARD, PEG, COUNT = "discard", "peg", "count"


@dataclass(frozen=True)
class TableCard(Fields):
    """A card of the play. `current` is whether it is part of the count now running."""

    card: Card
    mine: bool
    count: int
    points: int
    reasons: tuple[str, ...]
    current: bool


def on_the_table(play: Play, seat: int) -> tuple[TableCard, ...]:
    turns = [turn for turn in play.turns if turn.card]
    running = (pegging.pile(play.position).bit_length() + 3) // 4
    return tuple(
        TableCard(
            *(laid.card, turn.seat == seat, laid.count, laid.points, laid.reasons),
            current=place >= len(turns) - running,
        )
        for place, (turn, laid) in enumerate(zip(turns, laid_cards(play.turns), strict=True))
    )


@dataclass(frozen=True)
class Position(Fields):
    """`hand` is the six dealt, the four kept or the four to count. The player's score is first.

    `text` is the whole position in a line, which `Position.read` takes back.
    """

    exported = ("kind", "dealer", "score", "hand", "thrown", "cut", "played", "question", "text")

    kind: str  # discard, peg or count
    dealer: bool
    hand: tuple[Card, ...]
    score: Scores | None = None  # a count may have none
    thrown: tuple[Card, ...] = ()
    cut: Card | None = None
    played: str = ""  # as `peg` takes it
    crib: bool = False
    target: int = HOME

    @classmethod
    def read(cls, text: str) -> Position:
        """A position from its `text`, if it can arise and asks for a choice."""
        try:
            kind, dealer, hand, scores, thrown, cut, played, crib, target = json.loads(
                text[: limits.RECORD_LINE]
            )
            target = within("target", one_of("target", target, TARGETS), 0, HOME)
            mine, theirs = (within("score", each, 0, target - 1) for each in scores or (0, 0))
            position = cls(
                one_of("kind", kind, KINDS),
                dealer is True,
                read_cards(str(hand)),
                None if kind == COUNT and not scores else (mine, theirs),
                read_cards(str(thrown)),
                read_card(str(cut)) if cut else None,
                str(played),
                crib is True,
                target,
            )
        except CardOddsError:
            raise
        except ValueError, TypeError, RecursionError:
            raise UnreadableError("That is not a position from a review.", "position") from None
        position.advice()
        if kind == PEG and not (position.play.seat == position.dealer and position.legal):
            raise ImpossibleError("There is no card to lay in that position.", "position")
        return position

    @property
    def text(self) -> str:
        hand, thrown = (" ".join(map(str, cards)) for cards in (self.hand, self.thrown))
        cut = self.cut and str(self.cut)
        parts = (self.kind, self.dealer, hand, self.score, thrown, cut, self.played, self.crib)
        return json.dumps([*parts, self.target], separators=(",", ":"))

    @cached_property
    def play(self) -> Play:
        start = Play(by_seat(self.dealer, self.hand), (*self.thrown, *filter(None, [self.cut])))
        return only(readings(start, read_marks(self.played, "played"), "played"), "played")

    @property
    def held(self) -> tuple[Card, ...]:
        """The cards still in hand."""
        return self.play.hands[self.dealer] if self.kind == PEG else self.hand

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards that can be thrown or laid."""
        if self.kind == PEG:
            return tuple(self.play.playable)
        return self.hand if self.kind == DISCARD else ()

    @property
    def count(self) -> int:
        return pegging.count(self.play.position) if self.kind == PEG else 0

    @property
    def table(self) -> tuple[TableCard, ...]:
        return on_the_table(self.play, self.dealer) if self.kind == PEG else ()

    @property
    def question(self) -> str:
        """The position in words."""
        cut = f" with {self.cut.face} cut" if self.cut else ""
        if self.kind == COUNT:
            return f"Count {'the crib' if self.crib else 'the hand'} {spell(self.hand)}{cut}."
        mine, theirs = self.score or (0, 0)
        setting = (
            f"You are {'the dealer' if self.dealer else 'pone'}, on {mine} against {theirs}"
            f"{'' if self.target == HOME else f' of {self.target}'}{cut}"
        )
        if self.kind == DISCARD:
            whose = "your" if self.dealer else "their"
            return f"{setting}. Which two of {spell(self.hand)} go to {whose} crib?"
        action = f"lay on {self.count}" if self.count else "lead"
        return f"{setting}. Which of {spell(self.held)} do you {action}?"

    @property
    def standing(self) -> Scores:
        """The score as in a game to 121."""
        mine, theirs = self.score or (0, 0)
        return mine + HOME - self.target, theirs + HOME - self.target

    def advice(self, match_points: bool = False) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers here."""
        if self.kind == COUNT:
            return score(self.hand, self.cut, crib=self.crib)
        standing = (Standing if self.target == HOME else _OnceAround)(*self.standing, self.dealer)
        if self.kind == DISCARD:
            throws = discard(self.hand, self.dealer, score=self.standing, match_points=match_points)
            throws.standing = standing
            return throws
        cards = peg(
            self.hand,
            self.dealer,
            played=self.played,
            cut=self.cut,
            thrown=self.thrown,
            score=self.standing,
            match_points=match_points,
        )
        return replace(cards, standing=standing)


class _OnceAround(Standing):
    """In a game to 61: reckoned as in one to 121, but written as it is on the board."""

    def __str__(self) -> str:
        head_start = HOME - min(TARGETS)
        return str(Standing(self.score - head_start, self.other_score - head_start, self.dealer))
