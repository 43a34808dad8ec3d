"""A game as its player may see it. You are player 0, and play passes left to player 1."""

from dataclasses import dataclass

from cardodds.cards import Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.model import by_seat
from cardodds.cribbage.reviewing.positions import TableCard
from cardodds.results import Fields, Report, Result


@dataclass(frozen=True)
class Event(Fields):
    """Something that happened in the open. `text` says it in a sentence, points and all.

    `kind` is deal, throw, cut, lay, go, point (for a go), show, muggins, last (points for last),
    correction or win. `move` is the number of the move that brought it about, and `scores` are
    those after it.
    """

    deal: int
    move: int
    kind: str
    player: int
    cards: tuple[Card, ...]
    points: int
    reasons: tuple[str, ...]
    scores: Scores
    text: str


@dataclass(frozen=True)
class Show(Fields):
    """A hand or the crib, once counted. `count` has its combinations; `points` were pegged."""

    player: int
    crib: bool
    count: Count | None  # unless the cards of a real game went unseen
    points: int
    claimed: int | None  # by a player who counts their own
    muggins: int  # taken by the player on the left


@dataclass(frozen=True)
class GameView(Result):
    """Everything needed to draw a game, and nothing that the player may not see.

    `phase` says what the move numbered `move` must be:

    | phase   | the move |
    |---------|----------|
    | discard | `throws` cards of `legal` |
    | peg     | one card of `legal`; goes are said for you |
    | count   | the points of `hand` with the `cut`; `counting_crib` says that it is the crib |
    | next    | nothing: the deal is over, and the move deals the next |
    | waiting | none: the opponent is a program that isn't running |
    | over    | none |
    """

    table = "log"
    nullable = ("cut", "winner")

    id: int
    move: int
    phase: str
    prompt: str  # what to do now, or how the game ended, in a sentence
    players: tuple[str, ...]
    sides: tuple[str, ...]  # their names; scores, pegs and the winner go by side
    opponent: str | None  # in every other seat
    game: str  # six-card, five-card, lowball, three-player or four-player
    target: int
    muggins: bool
    match_points: bool
    throws: int
    deal: int
    dealer: int
    scores: Scores
    back_pegs: Scores
    hand: tuple[Card, ...]  # those still held, or those to count
    legal: tuple[Card, ...]
    thrown: tuple[Card, ...]
    counting_crib: bool
    opponent_holds: int  # cards, face down, on your left
    holds: tuple[int, ...]  # by player
    crib_holds: int
    cut: Card | None
    count: int
    plays: tuple[TableCard, ...]  # of this deal
    shows: tuple[Show, ...]  # of this deal
    log: tuple[Event, ...]  # of the whole game
    winner: int | None
    skunks: int  # 1 for a skunk, 2 for a double skunk
    seed: int | None  # once the game is over

    @property
    def seats(self) -> tuple[str, ...]:
        """The players' names, from the dealer's left."""
        return by_seat(self.players, self.dealer)

    @property
    def terms(self) -> str:
        """What is being played, in words."""
        parts = [f"{self.game} " * (self.game != "six-card") + f"to {self.target}"]
        parts += ["where the first to get there loses"] * (self.game == "lowball")
        parts += [f"with {self.opponent} in the other seats"] * (len(self.players) > 2)
        parts += ["for match points"] * self.match_points
        return ", ".join(parts + ["counting your own hands"] * self.muggins)

    def report(self) -> Report:
        scores = (f"{name} {points}" for name, points in zip(self.sides, self.scores, strict=True))
        events = " ".join(event.text for event in self.log if event.deal == self.deal)
        return Report(f"{', '.join(scores)}. {self.prompt}", [events])
