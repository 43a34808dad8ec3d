"""How the solved play turns out with each keep: who pegs how much, and who gets there first."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, kernel
from cardodds.cribbage import tables
from cardodds.cribbage.engine import model, strategy
from cardodds.cribbage.engine.holdings import FIRST_KEEP, WITHOUT
from cardodds.cribbage.engine.model import Strategy
from cardodds.cribbage.engine.strategy import LOTS
from cardodds.cribbage.engine.throwing.midgame import PEGGED
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.cribbage.training.pegging import meetings
from cardodds.probability.splitmix import below, uniform

PLAYS = 20_000  # with each keep in each seat
_NEEDS = 8  # both players hardly ever peg more than this


def build(plays: int = PLAYS, done: Callable[[], None] = lambda: None) -> dict[str, NDArray[Any]]:
    rates, ways = tables.read("throws", "keep_rates"), meetings()
    chances = np.zeros((2, len(ways), PEGGED, PEGGED))
    firsts = np.zeros((2, len(ways), 2, _NEEDS, _NEEDS))
    for seat in (PONE, DEALER):
        for keep, facing in enumerate(ways * rates[1 - seat]):
            shares = facing * plays / facing.sum()
            _play(model.strategy(), seat, keep, shares, chances[seat, keep], firsts[seat, keep])
        done()
    # Unlike a matrix product, `einsum` adds in the same order on any number of threads.
    kept = np.einsum("k,kt,t->k", rates[PONE], ways, rates[DEALER])
    overall = np.einsum("k,k...->...", kept, firsts[PONE])
    return {
        "chances": np.rint(chances).astype(np.uint16),
        "pone_first": ((firsts[:, :, PONE] + 0.5) / (firsts.sum(2) + 1)).astype(np.float16),
        "pone_first_overall": overall[PONE] / overall.sum(0),
    }


@kernel
def _play(
    solved: Strategy,
    seat: int,
    keep: int,
    shares: NDArray[np.float64],
    chances: NDArray[np.float64],
    firsts: NDArray[np.float64],
) -> None:
    """Face each keep in its share of the plays, which is steadier than drawing them."""
    generator, due = uniform(np.uint64(2 * keep + seat))
    holdings, pegged = np.zeros(2, np.int64), np.zeros(2, np.int64)
    for theirs, share in enumerate(shares):
        due += share
        while due >= 1:
            due -= 1
            holdings[seat], holdings[1 - seat] = FIRST_KEEP + keep, FIRST_KEEP + theirs
            generator = _play_once(solved, generator, holdings, pegged, firsts)
            chances[min(pegged[PONE], PEGGED - 1), min(pegged[DEALER], PEGGED - 1)] += 1


@inner
def _play_once(
    solved: Strategy,
    generator: np.uint64,
    holdings: NDArray[np.int64],
    pegged: NDArray[np.int64],
    firsts: NDArray[np.float64],
) -> np.uint64:
    position, node = pegging.opening(0), 0
    pegged[PONE] = pegged[DEALER] = 0
    while not pegging.is_over(position):
        mover = pegging.turn(position)
        generator, lot = below(generator, LOTS)
        move = strategy.solved_move(solved, node, position, holdings[mover], lot)
        if move != GO:
            holdings[mover] = WITHOUT[holdings[mover], move]
        node = strategy.child(solved.first_child, node, position, move)
        position, points = pegging.step(position, move)
        scorer = pegging.last(position)
        # For each total that the scorer now reaches, the other was first to all of theirs.
        for reached in range(pegged[scorer], min(pegged[scorer] + points, _NEEDS)):
            for earlier in range(min(pegged[1 - scorer], _NEEDS)):
                pone, dealer = (earlier, reached) if scorer == DEALER else (reached, earlier)
                firsts[1 - scorer, pone, dealer] += 1
        pegged[scorer] += points
    return generator
