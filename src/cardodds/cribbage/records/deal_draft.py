"""A deal while its lines are being read. Who deals may be said on any of them."""

from dataclasses import dataclass, field
from typing import Any

from cardodds.cribbage.play.rules import SEATS, Rules, Scores
from cardodds.cribbage.records.model import Correction, Deal, Hand, at_line
from cardodds.cribbage.records.notation import with_throw, without
from cardodds.errors import AmbiguousError, ImpossibleError

type Holder = int | str  # a player, or a seat's name


@dataclass
class DealDraft:
    rules: Rules
    number: int
    lines: dict[str, int]
    due: int | None  # whose turn it is to deal
    headed: int | None = None  # the line, if one such as "Deal 2" starts it
    score: Scores | None = None
    dealer: int | None = None
    starred: int | None = None  # the dealer's partnership
    hands: dict[Holder, tuple[Hand, int]] = field(default_factory=dict)  # each with its line
    parts: dict[str, Any] = field(default_factory=dict)
    corrections: list[Correction] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    @property
    def has_cards(self) -> bool:
        return bool(self.hands or self.parts or self.corrections)

    @property
    def dealt_by(self) -> int | None:
        return self.due if self.dealer is None else self.dealer

    def set_dealer(self, player: int | None) -> None:
        if player is not None and self.dealer not in (None, player):
            who = "Both" if self.rules.players == 2 else "Two"
            raise ImpossibleError(f"{who} players are marked as the dealer.")
        self.dealer = self.dealer if player is None else player

    def add_cards(self, holder: Holder, more: Hand, line: int) -> None:
        """The cards dealt, kept and thrown may each have a line of their own."""
        hand = self.hands.get(holder, (Hand(),))[0]
        if (len(hand.kept), len(more.kept)) == (self.rules.dealt, self.rules.kept):
            hand = Hand((), without(hand.kept, more.kept))
        elif hand.kept and more.kept and (sorted(hand.kept) != sorted(more.kept) or more.thrown):
            raise ImpossibleError("That hand is given twice: is a 'Deal' line missing?")
        if hand.thrown and more.thrown and sorted(hand.thrown) != sorted(more.thrown):
            raise ImpossibleError("That throw is given twice: is a 'Deal' line missing?")
        whole = with_throw(more.kept or hand.kept, more.thrown or hand.thrown, self.rules)
        self.hands[holder] = whole, line

    def finish(self, before: Deal | None, named: bool) -> Deal:
        dealer, players = self.dealer, self.rules.players
        if dealer is None and before:
            dealer = (before.dealer + self.number - before.number) % players
        if dealer is None and not named and self.hands and not any(self.score or ()):
            dealer = int(next(iter(self.hands)) == "pone")  # the first seat written is player 0
        with at_line(self.lines["deal"]):
            if dealer is None and players > self.rules.sides:
                raise AmbiguousError("Say which of the four deals, like 'Dealer: North'.")
            if dealer is None:
                raise AmbiguousError("Say who deals, with a star on their score: 111*-102.")
            if self.starred not in (None, dealer % self.rules.sides):
                raise ImpossibleError("The star is not on the score of the dealer's side.")
        hands: dict[int, Hand] = {}
        for holder, (hand, line) in self.hands.items():
            player = (
                (dealer + 1 - SEATS.index(holder)) % players if isinstance(holder, str) else holder
            )
            if player in hands:
                with at_line(line):
                    raise ImpossibleError("That hand is given twice: is a 'Deal' line missing?")
            hands[player], self.lines[f"hand {player}"] = hand, line
        return Deal(
            *(self.number, dealer, self.score),
            tuple(hands.get(player, Hand()) for player in range(players)),
            **self.parts,
            corrections=tuple(self.corrections),
            comments=tuple(self.comments),
            lines=self.lines,
        )
