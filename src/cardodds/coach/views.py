"""A game as its player may see it. Player 0 is you, and player 1 your opponent."""

from dataclasses import dataclass

from cardodds.cards import Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.reviewing.positions import TableCard
from cardodds.results import Fields, Report, Result


@dataclass(frozen=True)
class Event(Fields):
    """Something that happened in the open. `text` says it in a sentence, points and all.

    `kind` is deal, throw, cut, lay, go, point (for a go), show, muggins or win. `move` is the
    number of the move that brought it about, and `scores` are those after it.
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
    count: Count
    points: int
    claimed: int | None  # by a player who counts their own
    muggins: int  # taken by the other player


@dataclass(frozen=True)
class GameView(Result):
    """Everything needed to draw a game, and nothing that the player may not see.

    `phase` says what the move numbered `move` must be:

    | phase   | the move |
    |---------|----------|
    | discard | two cards of `legal` |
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
    players: tuple[str, str]
    target: int
    muggins: bool
    deal: int
    dealer: int
    scores: Scores
    back_pegs: Scores
    hand: tuple[Card, ...]  # those still held, or those to count
    legal: tuple[Card, ...]
    thrown: tuple[Card, ...]
    counting_crib: bool
    opponent_holds: int  # cards, face down
    crib_holds: int
    cut: Card | None
    count: int
    plays: tuple[TableCard, ...]  # of this deal
    shows: tuple[Show, ...]  # of this deal
    log: tuple[Event, ...]  # of the whole game
    winner: int | None
    skunks: int  # 1 for a skunk, 2 for a double skunk
    seed: int | None  # once the game is over

    def report(self) -> Report:
        (you, opponent), (mine, theirs) = self.players, self.scores
        events = " ".join(event.text for event in self.log if event.deal == self.deal)
        return Report(f"{you} {mine}, {opponent} {theirs}. {self.prompt}", [events])
