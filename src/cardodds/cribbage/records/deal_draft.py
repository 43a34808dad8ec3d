"""A deal while its lines are being read. Who deals may be said on any of them."""

from dataclasses import dataclass, field
from typing import Any

from cardodds.cribbage.play.rules import SEATS, Scores
from cardodds.cribbage.records.model import Deal, Hand, at_line
from cardodds.cribbage.records.notation import with_throw, without
from cardodds.errors import AmbiguousError, ImpossibleError

type Holder = int | str  # a player, or a seat's name


@dataclass
class DealDraft:
    number: int
    lines: dict[str, int]
    due: int | None  # whose turn it is to deal
    headed: int | None = None  # the line, if one such as "Deal 2" starts it
    score: Scores | None = None
    dealer: int | None = None
    hands: dict[Holder, tuple[Hand, int]] = field(default_factory=dict)  # each with its line
    parts: dict[str, Any] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    @property
    def has_cards(self) -> bool:
        return bool(self.hands or self.parts)

    @property
    def dealt_by(self) -> int | None:
        return self.due if self.dealer is None else self.dealer

    def set_dealer(self, player: int | None) -> None:
        if player is not None and self.dealer not in (None, player):
            raise ImpossibleError("Both players are marked as the dealer.")
        self.dealer = self.dealer if player is None else player

    def add_cards(self, holder: Holder, more: Hand, line: int) -> None:
        """The cards dealt, kept and thrown may each have a line of their own."""
        hand = self.hands.get(holder, (Hand(),))[0]
        if len(hand.kept) == 6 and len(more.kept) == 4:
            hand = Hand((), without(hand.kept, more.kept))
        elif hand.kept and more.kept and (sorted(hand.kept) != sorted(more.kept) or more.thrown):
            raise ImpossibleError("That hand is given twice: is a 'Deal' line missing?")
        if hand.thrown and more.thrown and sorted(hand.thrown) != sorted(more.thrown):
            raise ImpossibleError("That throw is given twice: is a 'Deal' line missing?")
        self.hands[holder] = with_throw(more.kept or hand.kept, more.thrown or hand.thrown), line

    def finish(self, before: Deal | None, named: bool) -> Deal:
        dealer = self.dealer
        if dealer is None and before:
            dealer = (before.dealer + self.number - before.number) % 2
        if dealer is None and not named and self.hands and not any(self.score or ()):
            dealer = int(next(iter(self.hands)) == "pone")  # the first seat written is player 0
        if dealer is None:
            with at_line(self.lines["deal"]):
                raise AmbiguousError("Say who deals, with a star on their score: 111*-102.")
        hands: dict[int, Hand] = {}
        for holder, (hand, line) in self.hands.items():
            player = SEATS.index(holder) ^ dealer ^ 1 if isinstance(holder, str) else holder
            if player in hands:
                with at_line(line):
                    raise ImpossibleError("That hand is given twice: is a 'Deal' line missing?")
            hands[player], self.lines[f"hand {player}"] = hand, line
        both = hands.get(0, Hand()), hands.get(1, Hand())
        comments = tuple(self.comments)
        return Deal(
            self.number, dealer, self.score, both, **self.parts, comments=comments, lines=self.lines
        )
