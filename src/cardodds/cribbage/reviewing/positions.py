"""One decision, as it is stored, shown and advised on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardodds import limits
from cardodds.cards import Card, read_card, read_cards, spell
from cardodds.cribbage.advice.pegging.laying import Peg, advise, peg
from cardodds.cribbage.advice.throwing.discarding import Discard, discard
from cardodds.cribbage.analysis.counting import Count, score
from cardodds.cribbage.play.game import HOME, TARGETS
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import COUNT, DISCARD, PEG, SeatView
from cardodds.cribbage.play.sequence import only, read_marks, readings, write_turns
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.questions import read_deal
from cardodds.errors import CardOddsError, ImpossibleError, UnreadableError, one_of, within
from cardodds.results import Fields

KINDS = DISCARD, PEG, COUNT


@dataclass(frozen=True)
class TableCard(Fields):
    """A card of the play. `current` is whether it is part of the count now running."""

    card: Card
    mine: bool
    count: int
    points: int
    reasons: tuple[str, ...]
    current: bool


def on_the_table(view: SeatView) -> tuple[TableCard, ...]:
    turns = [turn for turn in view.turns if turn.card]
    running = (turns[-1].pile.bit_length() + 3) // 4 if view.count else 0
    return tuple(
        TableCard(
            *(laid.card, turn.seat == view.seat, laid.count, laid.points, laid.reasons),
            current=place >= len(turns) - running,
        )
        for place, (turn, laid) in enumerate(zip(turns, laid_cards(view.turns), strict=True))
    )


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))


@dataclass(frozen=True)
class Position(Fields):
    """`hand` is the six dealt, the four kept or the four to count. The player's score is first.

    `text` is the whole position in a line, which `Position.read` takes back.
    """

    exported = ("kind", "dealer", "score", "hand", "thrown", "cut", "played", "question", "text")

    view: SeatView
    crib: bool = False

    @classmethod
    def of(cls, view: SeatView) -> Position:
        """A throw or a card to lay. The order in which the cards came makes no other position."""
        kept, hand, legal = map(in_order, (view.kept, view.hand, view.legal))
        thrown = in_order(view.thrown) if len(view.thrown) == view.rules.thrown else ()
        return cls(replace(view, kept=kept, hand=hand, legal=legal, thrown=thrown))

    @classmethod
    def to_count(
        cls, count: Count, seat: int, scores: Scores = (), rules: Rules = SIX_CARD
    ) -> Position:
        cards = in_order(count.cards)
        return cls(SeatView(rules, COUNT, seat, scores, cards, cards, cut=count.cut), count.crib)

    @classmethod
    def read(cls, text: str) -> Position:
        """A position from its `text`, if it can arise and asks for a choice."""
        try:
            kind, dealer, hand, scores, thrown, cut, played, crib, target = json.loads(
                text[: limits.RECORD_LINE]
            )
            target = within("target", one_of("target", target, TARGETS), 0, HOME)
            mine, theirs = (within("score", each, 0, target - 1) for each in scores or (0, 0))
            kind, seat = one_of("kind", kind, KINDS), int(dealer is True)
            hand, thrown = read_cards(str(hand)), read_cards(str(thrown))
            cut, rules = read_card(str(cut)) if cut else None, Rules(target=target)
        except CardOddsError:
            raise
        except ValueError, TypeError, RecursionError:
            raise UnreadableError("That is not a position from a review.", "position") from None
        if kind == COUNT:
            count = score(hand, cut, crib=crib is True)
            return cls.to_count(count, seat, (mine, theirs) if scores else (), rules)
        if kind == DISCARD:
            return cls.of(SeatView.at_throw(seat, read_deal(hand, 2), (mine, theirs), rules))
        peg(hand, bool(seat), played=str(played), cut=cut, thrown=thrown)  # for its refusals
        start = Play.seen_by(seat, hand, (*thrown, cut) if cut else thrown, rules)
        play = only(readings(start, read_marks(str(played), "played"), "played"), "played")
        if play.seat != seat or not play.playable:
            raise ImpossibleError("There is no card to lay in that position.", "position")
        return cls.of(SeatView.in_play(play, hand, thrown, cut, (mine, theirs)))

    @property
    def kind(self) -> str:
        return self.view.phase

    @property
    def dealer(self) -> bool:
        return self.view.dealer

    @property
    def score(self) -> Scores | None:
        """A count may have none."""
        return self.view.scores or None

    @property
    def target(self) -> int:
        return self.view.rules.target

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.view.kept

    @property
    def held(self) -> tuple[Card, ...]:
        return self.view.hand

    @property
    def legal(self) -> tuple[Card, ...]:
        return self.view.legal

    @property
    def thrown(self) -> tuple[Card, ...]:
        return self.view.thrown

    @property
    def cut(self) -> Card | None:
        return self.view.cut

    @property
    def count(self) -> int:
        return self.view.count

    @property
    def played(self) -> str:
        """As `peg` takes it."""
        return write_turns(self.view.turns)

    @property
    def table(self) -> tuple[TableCard, ...]:
        return on_the_table(self.view)

    @property
    def text(self) -> str:
        hand, thrown = (" ".join(map(str, cards)) for cards in (self.hand, self.thrown))
        cut = self.cut and str(self.cut)
        parts = (self.kind, self.dealer, hand, self.score, thrown, cut, self.played, self.crib)
        return json.dumps([*parts, self.target], separators=(",", ":"))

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
    def standing(self) -> Standing:
        head_start = self.view.rules.head_start
        mine, theirs = self.view.score or (head_start, head_start)
        return Standing(mine, theirs, self.dealer, head_start)

    def advice(self, match_points: bool = False) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers here."""
        if self.kind == COUNT:
            return score(self.hand, self.cut, crib=self.crib)
        if self.kind == DISCARD:
            return discard(self.hand, score=self.standing, match_points=match_points)
        return advise(self.view, self.standing, match_points)
