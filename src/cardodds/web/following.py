"""A play followed from one seat for the Peg page: whose turn it is, and what the score is."""

from dataclasses import dataclass, replace

from cardodds.cards import RANKS_ALONE, Card, read_card
from cardodds.cribbage.play.laying import Play, Turn
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.sequence import read_marks, readings, write_turns
from cardodds.cribbage.play.suits import paired
from cardodds.cribbage.reviewing.positions import TableCard, on_the_table


@dataclass(frozen=True)
class Followed:
    """Nobody else is taken to have said go while their card could be next."""

    seat: int
    start: Play
    turns: tuple[Turn, ...]  # as they were written or tapped

    @classmethod
    def read(cls, seat: int, start: Play, played: str) -> Followed:
        marks = read_marks(played, "played", start.rules)
        return cls(seat, start, readings(start, marks, "played")[0].turns)

    @property
    def text(self) -> str:
        return " ".join(str(turn.card or "go") for turn in self.turns)

    @property
    def written(self) -> str:
        """As `peg` reads it with no doubt."""
        return write_turns(self.play.turns, self.start.rules)

    @property
    def play(self) -> Play:
        """With your own go said for you."""
        play = self.start.after(*(turn.card for turn in self.turns))
        return play.after(None) if play.must_go else play

    @property
    def is_yours(self) -> bool:
        return self.play.seat == self.seat and not self.play.is_over

    @property
    def must_say_go(self) -> bool:
        return len(self.play.turns) > len(self.turns)

    @property
    def plays(self) -> tuple[TableCard, ...]:
        view = SeatView.in_play(self.play, (), (), None, ())
        return on_the_table(replace(view, seat=self.seat))

    @property
    def keys(self) -> list[Card]:
        """The ranks that the player whose turn it is could lay."""
        return [RANKS_ALONE[card.rank] for card in self.play.candidates()]

    @property
    def hand(self) -> list[tuple[Card, bool]]:
        """Each card that you still hold, and whether it can be laid once the others say go."""
        play = self._to_your_turn().play
        able = play.playable if play.seat == self.seat else ()
        held = paired(play.laid(self.seat), self.start.hands[self.seat])[1]
        return [(card, card in able) for card in held]

    def after(self, tap: str) -> Followed:
        """`tap` is the mover's card or `go`, `mine` and a card of yours, or `undo`."""
        if tap == "undo":
            turns = self.turns[:-1]
            yours = turns and turns[-1].seat == self.seat and not turns[-1].card
            return replace(self, turns=turns[:-1] if yours else turns)
        mine, _, word = tap.rpartition(" ")
        play = (self._to_your_turn() if mine else self).play
        return replace(self, turns=play.after(None if word == "go" else read_card(word)).turns)

    def pegged(self) -> Scores:
        """By side, with yours first."""
        points = [0] * self.start.rules.sides
        for turn in self.play.turns:
            points[(turn.scorer - self.seat) % len(points)] += turn.points
        return tuple(points)

    def scores_from(self, scores: Scores) -> Scores:
        """Where the pegs stand, if they began the play there."""
        rules = self.start.rules
        for turn in self.play.turns:
            scores = rules.pegged(scores, (turn.scorer - self.seat) % rules.players, turn.points)
        return scores

    def _to_your_turn(self) -> Followed:
        followed = self
        while not followed.is_yours and followed.play.may_go:
            followed = followed.after("go")
        return followed
