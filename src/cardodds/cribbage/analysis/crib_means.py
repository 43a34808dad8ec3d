"""The mean crib from each two cards, knowing nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np

from cardodds import limits
from cardodds.cards import JACK, PACK, RANKS_ALONE, Card
from cardodds.cribbage import tables
from cardodds.cribbage.exact.rank_sets import copies, joined, number_of
from cardodds.cribbage.exact.rank_tables import parts_by_set
from cardodds.cribbage.exact.unseen import Unseen, Weights, ratio
from cardodds.errors import within
from cardodds.probability.distribution import Value
from cardodds.probability.estimate import Estimate
from cardodds.probability.runner import Run, RunOptions
from cardodds.results import Fields, plural

if TYPE_CHECKING:
    from cardodds.cribbage.analysis.crib_samples import Samples

THROWS = 1326


class Parts(NamedTuple):
    """Mean points, by how they are scored."""

    fifteens: Value
    pairs: Value
    runs: Value
    flush: Value
    nobs: Value


@dataclass(frozen=True)
class Throw(Fields):
    """`suited` is None for suited and offsuit together. `ways` is its share of the 1,326."""

    nullable = ("suited",)

    ranks: tuple[Card, Card]
    suited: bool | None
    ways: int
    crib: Value
    simulated: Estimate | None = None


def sample(simulate: int | None, **run: Unpack[RunOptions]) -> Samples | None:
    """The random cribs asked for, if any. Numba is imported only then."""
    runner = Run(**run)
    if simulate is None:
        return None
    each = within("simulate", simulate, 1, limits.TRIALS // THROWS)
    from cardodds.cribbage.analysis.crib_samples import Samples

    return Samples(each, runner)


def throws(samples: Samples | None = None) -> Iterator[Throw]:
    """For each two ranks: both together, suited where they can be, and offsuit."""
    for low, high in combinations_with_replacement(range(13), 2):
        ways = {False: 6} if low == high else {True: 4, False: 12}
        cribs = {suited: sum(crib_parts(low, high, suited)) for suited in ways}
        both = sum(ways.values())
        rows = [
            (None, both, sum(ways[suited] * cribs[suited] for suited in ways) / both),
            *((suited, ways[suited], cribs[suited]) for suited in ways),
        ]
        for suited, count, crib in rows:
            estimate = samples.estimate(low, high, suited) if samples else None
            yield Throw((RANKS_ALONE[low], RANKS_ALONE[high]), suited, count, crib, estimate)


def skilled_throws(dealer: bool) -> Iterator[Throw]:
    """Each crib over the deals that make a skilled player throw those ranks."""
    means = tables.read("throws", "mean_crib")[int(dealer)].tolist()
    for throw in throws():
        low, high = (card.rank for card in throw.ranks)
        if throw.suited is None:
            flush = crib_parts(low, high, True).flush / 4 if low < high else 0
            change = means[number_of((low, high))] + flush - throw.crib
        yield replace(throw, crib=throw.crib + change)


def crib_parts(low: int, high: int, suited: bool) -> Parts:
    """The mean crib from two ranks. No suit is special, so clubs and diamonds stand for all."""
    throw = PACK[4 * low], PACK[4 * high + (not suited)]
    unseen = Unseen(throw)
    weights = unseen.random_weights(2)
    by_ranks = parts_by_set()[:, _cribs()[number_of((low, high))]].reshape(3, -1) @ weights.ravel()
    flush = unseen.flush_chances(2)[0] * unseen.suits[:, 0] if suited else 0
    jacks = unseen.nobs_chances(throw).sum(0) + copies(2)[:, JACK, None] * unseen.suits[JACK]
    nobs = jacks @ unseen.suits.T * (np.arange(13) != JACK)
    by_suits = [round((points * weights).sum()) for points in (5 * flush, nobs)]  # whole cribs
    return Parts(*(ratio(total, weights.sum().item()) for total in by_ranks.tolist() + by_suits))


@cache
def _cribs() -> Weights:
    """The number of the five ranks in `[throw, opponent's throw, cut]`."""
    return joined(4, 1)[joined(2, 2)]


def sample_note(each: int | None, seed: int | None) -> str:
    return f"Scored {plural(each or 0, 'random crib')} for each of {THROWS:,} throws, seed {seed}."
