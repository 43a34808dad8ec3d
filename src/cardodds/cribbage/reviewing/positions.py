"""One decision, as it is stored, shown and advised on."""

import json
from dataclasses import dataclass, replace
from typing import Any

from cardodds import limits
from cardodds.cards import Card, check_copies, read_card, read_cards, spell
from cardodds.cribbage.advice.pegging import laying
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.throwing import discarding
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.analysis.counting import Count, score
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores, read_rules
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import COUNT, DISCARD, PEG, SeatView
from cardodds.cribbage.play.sequence import only, read_marks, readings, write_turns
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.errors import CardOddsError, ImpossibleError, UnreadableError, one_of, within
from cardodds.results import Fields

KINDS = DISCARD, PEG, COUNT
_VERSION = 2  # of a position's text


@dataclass(frozen=True)
class TableCard(Fields):
    """A card of the play. `current` is whether it is part of the count now running."""

    card: Card
    mine: bool
    count: int
    points: int
    reasons: tuple[str, ...]
    current: bool
    seat: int


def on_the_table(view: SeatView) -> tuple[TableCard, ...]:
    turns = [turn for turn in view.turns if turn.card]
    running = (turns[-1].pile.bit_length() + 3) // 4 if view.count else 0
    return tuple(
        TableCard(
            *(laid.card, turn.seat == view.seat, laid.count, laid.points, laid.reasons),
            current=place >= len(turns) - running,
            seat=turn.seat,
        )
        for place, (turn, laid) in enumerate(zip(turns, laid_cards(view.turns), strict=True))
    )


def text_ending(rules: Rules) -> str:
    """How the text of every position in that game ends, whatever the target."""
    return f'"{rules.variant}",{rules.players},{int(rules.lowball)}]'


@dataclass(frozen=True)
class Position(Fields):
    """`hand` is the cards dealt, those kept or those to count. The player's score is first.

    `text` is the whole position in a line, which `Position.read` takes back.
    """

    exported = (
        *("kind", "dealer", "score", "hand", "thrown", "cut", "played", "question", "text"),
        *("game", "seat"),
    )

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
            kind, seat, hand, scores, thrown, cut, played, crib, target, *game = _fields(text)
            variant, players, lowball = game
            rules, kind = read_rules(variant, players, lowball, target), one_of("kind", kind, KINDS)
            seat = within("seat", seat, 0, rules.players - 1)
            scores = tuple(within("score", each, 0, rules.target - 1) for each in scores or ())
            hand, thrown = read_cards(str(hand)), read_cards(str(thrown))
            cut = read_card(str(cut)) if cut else None
        except CardOddsError:
            raise
        except ValueError, TypeError, RecursionError:
            raise UnreadableError("That is not a position from a review.", "position") from None
        if len(scores) != rules.sides and (scores or kind != COUNT):
            raise ImpossibleError(f"That game has {rules.sides} scores.", "position")
        if kind == COUNT:
            count = score(hand, cut, crib=crib == 1, variant=rules.variant)
            return cls.to_count(count, seat, scores, rules)
        sizes = (
            [(rules.dealt, 0)] if kind == DISCARD else [(rules.kept, 0), (rules.kept, rules.thrown)]
        )
        if (len(hand), len(thrown)) not in sizes:
            raise ImpossibleError("That position has the wrong number of cards.", "position")
        elsewhere = (*thrown, cut) if cut else thrown
        check_copies((*hand, *elsewhere), "position")
        if kind == DISCARD:
            return cls.of(SeatView.at_throw(seat, hand, scores, rules))
        start, marks = (
            Play.seen_by(seat, hand, elsewhere, rules),
            read_marks(str(played), "played", rules),
        )
        play = only(readings(start, marks, "played"), "played")
        if play.seat != seat or not play.playable:
            raise ImpossibleError("There is no card to lay in that position.", "position")
        return cls.of(SeatView.in_play(play, hand, thrown, cut, scores))

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def game(self) -> str:
        return self.rules.name

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def sides(self) -> tuple[str, ...]:
        """A name for each score."""
        if self.rules.sides == 3:
            return "You", "Left", "Right"
        return ("You", "Opponent") if self.rules.players == 2 else ("Your side", "Theirs")

    @property
    def dealing_side(self) -> int:
        """The place of the dealer's score among the `sides`."""
        return (self.rules.players - 1 - self.seat) % self.rules.sides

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
        return write_turns(self.view.turns, self.rules)

    @property
    def table(self) -> tuple[TableCard, ...]:
        return on_the_table(self.view)

    @property
    def text(self) -> str:
        hand, thrown = (" ".join(map(str, cards)) for cards in (self.hand, self.thrown))
        cut = self.cut and str(self.cut)
        parts = (self.kind, self.seat, hand, self.score, thrown, cut, self.played, int(self.crib))
        start = json.dumps([_VERSION, *parts, self.target], separators=(",", ":"))
        return f"{start[:-1]},{text_ending(self.rules)}"

    @property
    def question(self) -> str:
        """The position in words."""
        cut = f" with {self.cut.face} cut" if self.cut else ""
        if self.kind == COUNT:
            return f"Count {'the crib' if self.crib else 'the hand'} {spell(self.hand)}{cut}."
        rules, (mine, *theirs) = self.rules, self.view.scores
        seat = "the dealer" if self.dealer else rules.seat_name(self.seat)
        setting = (
            f"{'You' if rules.is_usual else f'In {self.game} cribbage, you'} are {seat}, "
            f"on {mine} against {' and '.join(map(str, theirs))}"
            f"{'' if self.target == HOME else f' of {self.target}'}{cut}"
        )
        if self.kind == DISCARD:
            whose = "their" if self.dealing_side else "your" if self.dealer else "your partner's"
            whose = "the dealer's" if whose == "their" and rules.sides > 2 else whose
            which, go = ("two", "go") if rules.thrown == 2 else ("one", "goes")
            return f"{setting}. Which {which} of {spell(self.hand)} {go} to {whose} crib?"
        action = f"lay on {self.count}" if self.count else "lead"
        return f"{setting}. Which of {spell(self.held)} do you {action}?"

    @property
    def standing(self) -> Standing:
        head_start = self.view.rules.head_start
        mine, theirs = self.view.score[:2] or (head_start, head_start)
        return Standing(mine, theirs, self.dealer, head_start)

    def advice(self, match_points: bool = False) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers here."""
        if self.kind == COUNT:
            return score(self.hand, self.cut, crib=self.crib, variant=self.rules.variant)
        advise = discarding.advise if self.kind == DISCARD else laying.advise
        return advise(self.view, self.standing, match_points)


def _fields(text: str) -> list[Any]:
    """The first positions had no version, and were all of the usual game."""
    version, *fields = parts = json.loads(text[: limits.RECORD_LINE])
    if isinstance(version, str):
        kind, dealer, *rest = parts
        return [kind, int(dealer is True), *rest, SIX_CARD.variant, 2, False]
    if version != _VERSION:
        raise UnreadableError("That position is from a newer release: update cardodds.", "position")
    return [*fields]
