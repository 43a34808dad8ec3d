"""What throwing two cards of one suit is worth, and why the textbook's estimate is off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb, hypot
from typing import TYPE_CHECKING, Unpack

import numpy as np

from cardodds.cards import JACK, RANKS_ALONE, Card
from cardodds.cribbage.analysis.crib_means import Parts, crib_parts, sample, sample_note
from cardodds.cribbage.exact.rank_sets import ways
from cardodds.cribbage.exact.rank_tables import PARTS, parts_by_set
from cardodds.probability.distribution import Value
from cardodds.probability.estimate import Estimate
from cardodds.probability.runner import RunOptions
from cardodds.results import Block, Fields, Report, Result, Table, exactly, percent, points, signed

if TYPE_CHECKING:
    from cardodds.cribbage.analysis.crib_samples import Samples

# Each pairing pattern of five cards has its own score.
_PATTERNS = {
    0: "no pair",
    2: "one pair",
    4: "two pairs",
    6: "three of a kind",
    8: "full house",
    12: "four of a kind",
}


@dataclass(frozen=True)
class Pattern(Fields):
    name: str
    chance: Fraction
    points: int


@dataclass(frozen=True)
class RankPair(Fields):
    """The mean crib from two ranks, both ways, and where the difference comes from."""

    ranks: tuple[Card, Card]
    suited: Value
    offsuit: Value
    gain: Value
    fifteens: Value
    pairs: Value
    runs: Value
    flush: Value
    nobs: Value
    simulated: Estimate | None = None


@dataclass(frozen=True, repr=False)
class SuitGain(Result):
    """`gain`, `parts` and `simulated` are means over the 78 pairs of different ranks."""

    table = "throws"
    exported = (
        *("gain", "estimate", "simulated", "simulate", "seed", "parts"),
        *("flush_chance", "pair_points", "patterns", "throws"),
    )

    throws: tuple[RankPair, ...]
    patterns: tuple[Pattern, ...]
    simulate: int | None = None  # cribs scored for each of the 1,326 throws
    seed: int | None = None

    @property
    def gain(self) -> Value:
        return sum(self.parts.values())

    @property
    def parts(self) -> dict[str, Value]:
        return {
            part: sum(getattr(throw, part) for throw in self.throws) / len(self.throws)
            for part in Parts._fields
        }

    @property
    def flush_chance(self) -> Fraction:
        """That the other three cards come from the eleven left in the suit."""
        return Fraction(comb(11, 3), comb(50, 3))

    @property
    def pair_points(self) -> Fraction:
        """What pairs are worth in five random cards."""
        return sum((pattern.chance * pattern.points for pattern in self.patterns), Fraction())

    @property
    def estimate_parts(self) -> dict[str, Fraction]:
        """The textbook's reasoning: a flush's five points, less the pairs that it can't hold."""
        return {"flush": 5 * self.flush_chance, "pairs": -self.pair_points * self.flush_chance}

    @property
    def estimate(self) -> Fraction:
        return sum(self.estimate_parts.values(), Fraction())

    @property
    def simulated(self) -> Estimate | None:
        gains = [throw.simulated for throw in self.throws if throw.simulated]
        return _combined(gains, [1 / len(gains)] * len(gains)) if gains else None

    def report(self) -> Report:
        headline = (
            f"Throwing two cards of one suit adds {points(self.gain, 4)} points to the crib "
            f"({self.gain}); the textbook estimate is {points(self.estimate, 4)}."
        )
        patterns = [
            (found.name, str(found.chance), percent(found.chance, 3), str(found.points))
            for found in self.patterns
        ]
        textbook = self.estimate_parts
        parts = sorted(self.parts.items(), key=lambda part: -abs(float(part[1])))
        gains = [
            (part, signed(textbook.get(part, 0), 4), signed(gain, 4), exactly(gain))
            for part, gain in parts
        ]
        gains.append(("total", signed(self.estimate, 4), signed(self.gain, 4), exactly(self.gain)))
        jacks = [throw for throw in self.throws if RANKS_ALONE[JACK] in throw.ranks]
        blocks: list[Block] = [
            Table(
                ("Pattern", "Fraction", "Chance", "Points"), patterns, "Pairs in five random cards"
            ),
            f"So pairs are worth {self.pair_points} points on average. A suited throw becomes a "
            f"flush with chance C(11,3)/C(50,3) = {self.flush_chance}. A flush holds no pair, so "
            f"the textbook takes {self.flush_chance} x (5 - {self.pair_points}) = {self.estimate}.",
            Table(
                ("Part", "Textbook", "Exact", "Fraction"),
                gains,
                f"Gain from throwing suited, over the {len(self.throws)} pairs of ranks",
                best=(len(parts),),
            ),
            "But no pair is lost: the same ranks are left in the pack whichever suits you throw. "
            "The real cost is nobs. Throw a jack with a card of its own suit, and that card can't "
            f"be cut: {jacks[0].nobs} points, in the {len(jacks)} pairs of ranks with a jack.",
        ]
        if self.simulated:
            blocks.insert(
                0,
                f"Simulated: {points(self.simulated, 4)} (95%), against the exact "
                f"{points(self.gain, 4)}. {sample_note(self.simulate, self.seed)}",
            )
        return Report(headline, blocks)

    def __repr__(self) -> str:
        return f"<SuitGain of {self.gain}>"


def suits(*, simulate: int | None = None, **run: Unpack[RunOptions]) -> SuitGain:
    """The gain from throwing suited; `simulate` also scores that many cribs for every throw.

    >>> suits().gain, suits().estimate
    (Fraction(9973, 254800), Fraction(429, 13328))
    """
    samples = sample(simulate, **run)
    throws = tuple(_rank_pair(low, high, samples) for low, high in combinations(range(13), 2))
    return SuitGain(throws, tuple(_patterns()), *((samples.each, samples.seed) if samples else ()))


def _rank_pair(low: int, high: int, samples: Samples | None) -> RankPair:
    suited, offsuit = crib_parts(low, high, True), crib_parts(low, high, False)
    gains = Parts(*(one - other for one, other in zip(suited, offsuit, strict=True)))
    simulated = None
    if samples:
        simulated = _combined([samples.estimate(low, high, way) for way in (True, False)], (1, -1))
    ranks = RANKS_ALONE[low], RANKS_ALONE[high]
    return RankPair(ranks, sum(suited), sum(offsuit), sum(gains), *gains, simulated)


def _patterns() -> Iterator[Pattern]:
    hands, pairs = ways(5, np.full(13, 4)), parts_by_set()[PARTS.index("pairs")]
    for score, name in _PATTERNS.items():
        yield Pattern(name, Fraction(int(hands[pairs == score].sum()), int(hands.sum())), score)


def _combined(estimates: Sequence[Estimate], factors: Sequence[float]) -> Estimate:
    """A weighted sum of independent estimates, whose margins add as squares."""
    terms = list(zip(estimates, factors, strict=True))
    value = sum(estimate.value * factor for estimate, factor in terms)
    margin = hypot(*(estimate.margin * factor for estimate, factor in terms))
    return Estimate(value, value - margin, value + margin)
