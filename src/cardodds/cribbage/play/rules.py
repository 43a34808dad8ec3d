"""What sets one game of cribbage apart from another, and the rules of the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardodds.cribbage.play.game import HOME, skunks
from cardodds.cribbage.questions import VARIANTS
from cardodds.errors import ImpossibleError, as_text, named, one_of, read_flag, within

type Scores = tuple[int, ...]  # by side

SEATS = ("pone", "dealer")  # in a game for two
CRIB_CARDS = 4
SHORTEST = 31  # of targets


class ShowPoints(NamedTuple):
    """What was pegged for a hand or a crib, what muggins took, and a claim that was too high."""

    points: int
    muggins: int = 0
    claimed: int | None = None

    @property
    def total(self) -> int:
        """What the cards were found to hold."""
        return self.points + self.muggins * (self.claimed is None)


@dataclass(frozen=True, slots=True)
class Rules:
    """Seats count from the dealer's left, so the dealer's is the last. Partners sit opposite."""

    players: int = 2
    sides: int = 2
    dealt: int = 6
    kept: int = 4
    target: int = HOME
    muggins: bool = False
    overclaims: bool = False  # muggins also gives away what was claimed too high
    lowball: bool = False  # the first to reach the target loses
    one_count: bool = False  # the play stops at the first go or 31
    for_last: int = 0  # what the first pone pegs before the first deal

    @property
    def variant(self) -> str:
        return "five-card" if self.one_count else "six-card"

    @property
    def name(self) -> str:
        by_players = {3: "three-player", 4: "four-player"}
        return "lowball" if self.lowball else by_players.get(self.players, self.variant)

    @property
    def has_chances(self) -> bool:
        """Whether choices are weighed by the chance to win, and not by points."""
        return self.players == 2 and not self.lowball

    @property
    def is_usual(self) -> bool:
        """Whether it is six-card cribbage for two, to any target."""
        return self.name == "six-card"

    @property
    def options(self) -> dict[str, Any]:
        """The keywords from which `read_rules` gives this game."""
        return {name: getattr(self, name) for name in ("variant", "players", "lowball", "target")}

    @property
    def thrown(self) -> int:
        return self.dealt - self.kept

    @property
    def from_the_pack(self) -> int:
        """The cards dealt straight to the crib."""
        return CRIB_CARDS - self.players * self.thrown

    @property
    def head_start(self) -> int:
        """What turns a score into that of a game to 121, for which the tables are built."""
        return HOME - self.target

    @property
    def show_order(self) -> tuple[int, ...]:
        """The seats that count each hand, and then the crib."""
        return (*range(self.players), self.players - 1)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return tuple(map(self.seat_name, range(self.players)))

    def seat_name(self, seat: int) -> str:
        return SEATS[seat] if self.players == 2 else f"player {seat + 1}"

    def side_names(self, players: Sequence[str]) -> tuple[str, ...]:
        return tuple(" & ".join(players[side :: self.sides]) for side in range(self.sides))

    def pegged(self, scores: Scores, player: int, points: int) -> Scores:
        """A peg stops at the target, and then nobody pegs again."""
        if self.target in scores:
            return scores
        moved, side = [*scores], player % self.sides
        moved[side] = min(moved[side] + points, self.target)
        return tuple(moved)

    def after_show(self, scores: Scores, player: int, show: ShowPoints) -> Scores:
        return self.pegged(self.pegged(scores, player, show.points), player + 1, show.muggins)

    def settled(self, claim: int, total: int) -> ShowPoints:
        """A wrong claim is put right, except that muggins gives away the points overlooked."""
        if claim > total:
            return ShowPoints(total, (claim - total) * self.overclaims, claim)
        return ShowPoints(claim, total - claim) if self.muggins else ShowPoints(total)

    def with_muggins(self) -> Rules:
        """As clubs play it."""
        if self.lowball:
            raise ImpossibleError("Lowball has no muggins: every point must be pegged.", "muggins")
        return replace(self, muggins=True, overclaims=True)

    def skunks(self, scores: Scores) -> int:
        """Only a finished race between two sides has them."""
        raced = self.sides == 2 and not self.lowball and self.target in scores
        return skunks(min(scores), self.target) if raced else 0

    def winner(self, scores: Scores) -> int | None:
        if self.target not in scores:
            return None
        return scores.index(min(scores) if self.lowball else self.target)


SIX_CARD = Rules()
FIVE_CARD = Rules(dealt=5, kept=3, target=61, one_count=True, for_last=3)
THREE_PLAYERS = Rules(players=3, sides=3, dealt=5)
FOUR_PLAYERS = Rules(players=4, dealt=5)


def read_rules(
    variant: str | None = None, players: int = 2, lowball: bool = False, target: int | None = None
) -> Rules:
    """The game that these options name. The usual target is 121, or 61 in five-card cribbage.

    >>> read_rules("five-card").target, read_rules(players=4, target=91).sides
    (61, 2)
    """
    variant = one_of(
        "variant", VARIANTS[0] if variant is None else as_text(variant).lower(), VARIANTS
    )
    players, lowball = within("players", players, 2, 4), read_flag("lowball", lowball)
    five_card = variant == FIVE_CARD.variant
    if five_card and lowball:
        raise ImpossibleError(
            t"Lowball is played with six cards, so leave out {named('variant')} five-card.",
            "lowball",
        )
    if players > 2 and (five_card or lowball):
        game = "Five-card cribbage" if five_card else "Lowball"
        raise ImpossibleError(f"{game} is for two players, not {players}.", "players")
    rules = FIVE_CARD if five_card else (SIX_CARD, THREE_PLAYERS, FOUR_PLAYERS)[players - 2]
    target = rules.target if target is None else within("target", target, SHORTEST, HOME)
    return replace(rules, lowball=lowball, target=target)
