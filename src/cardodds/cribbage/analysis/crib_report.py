"""The crib table and the worth of suits, in words and tables."""

from typing import TYPE_CHECKING

from cardodds.cards import JACK, RANKS_ALONE
from cardodds.cribbage.analysis.crib_means import THROWS, CribTable, Throw
from cardodds.results import Block, HeatMap, Report, Table, exactly, percent, plural, points, signed

if TYPE_CHECKING:
    from cardodds.cribbage.analysis.suit_gain import SuitGain

GRID_KEY = "suited above the diagonal, offsuit below"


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


def crib_table_report(table: CribTable) -> Report:
    lowest, *_, highest = sorted(table.by_suits, key=lambda throw: throw.crib)
    headline = (
        f"With a {table.opponent} opponent, {'your' if table.dealer else 'their'} crib averages "
        f"{points(table.mean)}: from {points(lowest.crib)} if you throw {throw_name(lowest)} "
        f"to {points(highest.crib)} for {throw_name(highest)}."
    )
    faces = [rank.face for rank in RANKS_ALONE]
    means = [[float(throw.crib) for throw in row] for row in grid(table)]
    blocks: list[Block] = [HeatMap(faces, faces, means, f"Mean crib: {GRID_KEY}")]
    estimates = [(throw, throw.simulated) for throw in table.by_suits if throw.simulated]
    if estimates:
        rows = [
            (throw_name(throw), points(throw.crib, 4), points(found, 4))
            for throw, found in estimates
        ]
        covered = sum(found.covers(float(throw.crib)) for throw, found in estimates)
        blocks += [
            Table(("Throw", "Exact", "Simulated, 95%"), rows),
            f"{_sampled(table.simulate, table.seed)} {covered} of the {len(rows)} intervals "
            f"({percent(covered / len(rows), 0)}) hold the exact value; about 95% should.",
        ]
    return Report(headline, blocks)


def suits_report(suits: SuitGain) -> Report:
    headline = (
        f"Throwing two cards of one suit adds {points(suits.gain, 4)} points to the crib "
        f"({suits.gain}); the textbook estimate is {points(suits.estimate, 4)}."
    )
    patterns = [
        (found.name, str(found.chance), percent(found.chance, 3), str(found.points))
        for found in suits.patterns
    ]
    textbook = suits.estimate_parts
    parts = sorted(suits.parts.items(), key=lambda part: -abs(float(part[1])))
    gains = [
        (part, signed(textbook.get(part, 0), 4), signed(gain, 4), exactly(gain))
        for part, gain in parts
    ]
    gains.append(("total", signed(suits.estimate, 4), signed(suits.gain, 4), exactly(suits.gain)))
    with_jack = [throw for throw in suits.throws if RANKS_ALONE[JACK] in throw.ranks]
    blocks: list[Block] = [
        Table(("Pattern", "Fraction", "Chance", "Points"), patterns, "Pairs in five random cards"),
        f"So pairs are worth {suits.pair_points} points on average. A suited throw becomes a flush "
        f"with chance C(11,3)/C(50,3) = {suits.flush_chance}. A flush holds no pair, so the "
        f"textbook takes {suits.flush_chance} x (5 - {suits.pair_points}) = {suits.estimate}.",
        Table(
            ("Part", "Textbook", "Exact", "Fraction"),
            gains,
            f"Gain from throwing suited, over the {len(suits.throws)} pairs of ranks",
            best=(len(parts),),
        ),
        "But no pair is lost: the same ranks are left in the pack whichever suits you throw. "
        "The real cost is nobs. Throw a jack with a card of its own suit, and that card can't be "
        f"cut: {with_jack[0].nobs} points, in the {len(with_jack)} pairs of ranks with a jack.",
    ]
    if suits.simulated:
        blocks.insert(
            0,
            f"Simulated: {points(suits.simulated, 4)} (95%), against the exact "
            f"{points(suits.gain, 4)}. {_sampled(suits.simulate, suits.seed)}",
        )
    return Report(headline, blocks)


def _sampled(each: int | None, seed: int | None) -> str:
    return f"Scored {plural(each or 0, 'random crib')} for each of {THROWS:,} throws, seed {seed}."
