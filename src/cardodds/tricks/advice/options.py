"""What the playouts say of each bid, each card, and each card of the hand."""

from dataclasses import dataclass
from fractions import Fraction

from cardodds.cards import Card
from cardodds.probability import Estimate
from cardodds.results import Fields


@dataclass(frozen=True)
class BidOption(Fields):
    bid: str
    points: Estimate  # your side's for this deal; in a partnership game, less theirs
    made: Estimate | None  # None where it is no contract
    cost: Estimate  # points given up against the best, on the same deals
    equal: bool  # it can't be told apart from the best
    tricks: dict[int, Estimate]  # the chance of each number: yours, or in Euchre your side's

    nullable = ("made",)


@dataclass(frozen=True)
class CardOption(Fields):
    """The fields are those of a bid."""

    card: Card
    points: Estimate
    made: Estimate
    cost: Estimate
    equal: bool
    tricks: dict[int, Estimate]
    wins: Estimate  # this trick
    trick: Fraction | None  # best card's exact figure for a lead, where it applies


@dataclass(frozen=True)
class HeldCard(Fields):
    card: Card
    wins: Estimate  # some trick, after the best bid
    trick: Fraction | None  # exactly, if it were led to the first trick
