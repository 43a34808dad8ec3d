"""`crib_table`: the mean crib of every throw, laid out as a grid."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from cardodds.cards import RANKS_ALONE, Cards, read_cards
from cardodds.cribbage.analysis.crib_means import (
    THROWS,
    Throw,
    sample,
    sample_note,
    skilled_throws,
    throws,
)
from cardodds.cribbage.questions import read_opponent, read_seat
from cardodds.errors import ImpossibleError, named
from cardodds.probability import RunOptions, Value
from cardodds.results import Block, HeatMap, Report, Result, Table, percent, points

GRID_KEY = "suited above the diagonal, offsuit below"


@dataclass(frozen=True, repr=False)
class CribTable(Result):
    table = "throws"
    exported = ("dealer", "opponent", "mean", "simulate", "seed", "throws")

    dealer: bool
    opponent: str
    throws: tuple[Throw, ...]
    simulate: int | None = None  # cribs scored for each of the 1,326 throws
    seed: int | None = None

    @property
    def by_suits(self) -> list[Throw]:
        """The 169 kinds of throw that differ in value."""
        return [throw for throw in self.throws if throw.suited is not None]

    @property
    def mean(self) -> Value:
        return sum(throw.ways * throw.crib for throw in self.by_suits) / THROWS

    def is_subtotal(self, row: Mapping[str, Any]) -> bool:
        return row["suited"] is None

    def find(self, cards: Cards) -> Throw:
        """The row for two cards, or for two ranks alone."""
        two = sorted(read_cards(cards, "cards"), key=lambda card: card.rank)
        if len(two) != 2 or (two[0] == two[1] and two[0].suit is not None):
            raise ImpossibleError("A throw is two different cards.", "cards")
        suits = {card.suit for card in two}
        ranks = tuple(RANKS_ALONE[card.rank] for card in two)
        suited = None if None in suits else len(suits) == 1
        return next(row for row in self.throws if (row.ranks, row.suited) == (ranks, suited))

    def report(self) -> Report:
        lowest, *_, highest = sorted(self.by_suits, key=lambda throw: throw.crib)
        headline = (
            f"With a {self.opponent} opponent, {'your' if self.dealer else 'their'} crib averages "
            f"{points(self.mean)}: from {points(lowest.crib)} if you throw {throw_name(lowest)} "
            f"to {points(highest.crib)} for {throw_name(highest)}."
        )
        faces = [rank.face for rank in RANKS_ALONE]
        means = [[float(throw.crib) for throw in row] for row in grid(self)]
        blocks: list[Block] = [HeatMap(faces, faces, means, f"Mean crib: {GRID_KEY}")]
        estimates = [(throw, throw.simulated) for throw in self.by_suits if throw.simulated]
        if estimates:
            rows = [
                (throw_name(throw), points(throw.crib, 4), points(found, 4))
                for throw, found in estimates
            ]
            covered = sum(found.covers(float(throw.crib)) for throw, found in estimates)
            blocks += [
                Table(("Throw", "Exact", "Simulated, 95%"), rows),
                f"{sample_note(self.simulate, self.seed)} {covered} of the {len(rows)} intervals "
                f"({percent(covered / len(rows), 0)}) hold the exact value; about 95% should.",
            ]
        return Report(headline, blocks)

    def __repr__(self) -> str:
        return f"<CribTable against a {self.opponent} opponent, mean {float(self.mean):.4f}>"


def crib_table(
    dealer: bool | None = None,
    *,
    pone: bool | None = None,
    opponent: str = "random",
    simulate: int | None = None,
    **run: Unpack[RunOptions],
) -> CribTable:
    """The mean crib of every throw; `simulate` also scores that many random cribs for each.

    >>> crib_table().find("5 5").crib
    Fraction(11016, 1225)
    """
    deals, opponent = read_crib_terms(dealer, pone, opponent, simulate)
    if samples := sample(simulate, **run):
        return CribTable(deals, opponent, tuple(throws(samples)), samples.each, samples.seed)
    return CribTable(
        deals, opponent, tuple(throws() if opponent == "random" else skilled_throws(deals))
    )


def read_crib_terms(
    dealer: bool | None, pone: bool | None, opponent: str, simulate: int | None
) -> tuple[bool, str]:
    """Whether the crib is yours, and how the opponent throws to it."""
    deals = read_seat(dealer, pone, default=True)
    opponent = read_opponent(opponent, 2)
    if opponent == "skilled" and simulate is not None:
        raise ImpossibleError(
            t"{named('simulate')} deals random cribs, so it needs {named('opponent')} random.",
            "simulate",
        )
    return deals, opponent


def throw_name(throw: Throw) -> str:
    low, high = throw.ranks
    suiting = "" if low == high or throw.suited is None else (" offsuit", " suited")[throw.suited]
    return f"{low.face}-{high.face}{suiting}"


def grid(table: CribTable) -> list[list[Throw]]:
    """The 169 kinds of throw, laid out as `GRID_KEY` says."""
    cells = {}
    for throw in table.by_suits:
        low, high = (card.rank for card in throw.ranks)
        cells[(low, high) if throw.suited else (high, low)] = throw
    return [[cells[row, column] for column in range(13)] for row in range(13)]
