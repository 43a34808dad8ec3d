"""Solving the play by discounted regret minimisation (Brown and Sandholm, 2019)."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import kernel
from cardodds.cribbage.engine.holdings import COPIES, FIRST, HOLDINGS, RANKS_HELD
from cardodds.cribbage.engine.model import Strategy
from cardodds.cribbage.engine.strategy import LOTS, chance_of, choosers, has_choice
from cardodds.cribbage.exact import rank_sets
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.training.regret import Floats, Sweep, walk
from cardodds.cribbage.training.steps import save
from cardodds.cribbage.training.tree import Tree

_DEPTH = 16  # six cards and their goes, with room to spare
_RARE = 0.1  # a card laid less often than this is the solver's noise, and costs space
_SELDOM = 0.03  # a holding that gets somewhere less often than this never mixes its cards there
_SAVE_EVERY = 10
_ORDERS = np.array([1, 1, 2, 6, 24])[COPIES].prod(1)


class Replies(NamedTuple):
    """What an exact best reply to a strategy pegs, less what the strategy does."""

    by_keep: NDArray[np.float64]  # by seat and keep
    by_seat: NDArray[np.float64]

    @property
    def exploitability(self) -> float:
        return float(self.by_seat.mean())

    @property
    def value(self) -> float:
        """Pone's points less the dealer's at equilibrium, to within the exploitability."""
        return float(self.by_seat[PONE] - self.by_seat[DEALER]) / 2


def solve(
    tree: Tree,
    rates: NDArray[np.float64],
    iterations: int,
    tremble: float = 0.0,
    done: Callable[[], None] = lambda: None,
    checkpoint: Path | None = None,
) -> Floats:
    """The average strategy, by slot. `rates[seat, keep]` is how readily those cards are kept.

    Against an opponent who sometimes trembles, the strategy also learns to answer bad plays.
    """
    regrets, average, finished = *np.zeros((2, tree.first_slot[-1]), np.float32), 0
    if checkpoint and checkpoint.exists():
        with np.load(checkpoint) as saved:
            regrets, average, finished = saved["regrets"], saved["average"], int(saved["finished"])
    emphases = np.arange(1, iterations + 1) ** 3.0
    for iteration, emphasis in enumerate(emphases / emphases.sum()):
        if iteration >= finished:
            discount = iteration**1.5 / (iteration**1.5 + 1)
            for seat in (PONE, DEALER):
                learning = Sweep(
                    seat,
                    True,
                    regrets,
                    average,
                    tremble,
                    discount,
                    emphasis,
                    *_workspace(tree, rates),
                )
                walk(tree, learning, 0, 0, 1.0, 0)
            if checkpoint and iteration % _SAVE_EVERY == _SAVE_EVERY - 1:
                save(checkpoint, regrets=regrets, average=average, finished=np.array(iteration + 1))
        done()
    return np.asarray(average)


def best_replies(tree: Tree, rates: NDArray[np.float64], strategy: Floats) -> Replies:
    ways, keeps = meetings(tree.cards[0]), _keeps(tree.cards[0])
    by_keep, by_seat = np.zeros((2, len(ways))), np.zeros(2)
    for seat in (PONE, DEALER):
        replying = Sweep(seat, False, strategy, strategy, 0.0, 0.0, 0.0, *_workspace(tree, rates))
        walk(tree, replying, 0, 0, 1.0, 0)
        totals, chances = (
            replying.values[0, keeps] / _ORDERS[keeps],
            (ways * rates[1 - seat]).sum(1),
        )
        by_keep[seat] = totals / chances
        by_seat[seat] = rates[seat] @ totals / (rates[seat] @ chances)
    return Replies(by_keep, by_seat)


def pack(tree: Tree, average: Floats) -> Strategy:
    """The strategy as it ships."""
    first_lot = np.cumulative_sum(tree.rows * (tree.cards - 1), include_initial=True)
    lots = np.zeros(first_lot[-1] + first_lot[-1] % 2, np.uint8)
    _round_to_lots(tree, average, lots)
    return Strategy(tree.first_child, first_lot.astype(np.int32), lots[::2] | lots[1::2] << 4)


@kernel
def unpack(tree: Tree, strategy: Strategy) -> Floats:
    """A shipped strategy by slot, read just as the players read it."""
    shares = np.zeros(tree.first_slot[-1], np.float32)
    for node, position in enumerate(tree.positions):
        first, end = choosers(position)
        for holding in range(first, end):
            for place in range(tree.cards[node] * has_choice(position, holding)):
                slot = tree.first_slot[node] + (holding - first) * tree.cards[node] + place
                shares[slot] = chance_of(strategy, node, position, holding, place)
    return shares


@kernel
def _round_to_lots(tree: Tree, average: Floats, lots: NDArray[np.uint8]) -> None:
    at, running = 0, np.zeros(4)
    for node, position in enumerate(tree.positions):
        size, (first, end) = tree.cards[node], choosers(position)
        for holding in range(first, end):
            slot = tree.first_slot[node] + (holding - first) * size
            weights = average[slot : slot + size]
            whole, favourite, kept = weights.sum(), weights.argmax(), 0.0
            for place in range(size):
                if whole < _SELDOM or weights[0] == weights[1] == whole / 2:
                    kept += place == favourite
                elif weights[place] >= _RARE * whole:
                    kept += weights[place]
                running[place] = kept
            for place in range(size - 1):
                lots[at] = round(LOTS * running[place] / kept)
                at += 1


def meetings(kept: int = 4) -> NDArray[np.float64]:
    """In how many ways each keep can face each other."""
    sets = rank_sets.numbers_of(RANKS_HELD[_keeps(kept), :kept].astype(np.int64))
    own, lefts = rank_sets.ways(kept, np.full(13, 4))[sets], 4 - rank_sets.copies(kept)[sets]
    facing = np.array([rank_sets.ways(kept, left)[sets] for left in lefts], float)
    both: NDArray[np.float64] = own[:, None] * facing
    return both


def _keeps(kept: int) -> slice:
    return slice(FIRST[kept, 0], FIRST[kept, 13])


def _workspace(
    tree: Tree,
    rates: NDArray[np.float64],
) -> tuple[NDArray[np.int64], Floats, Floats, Floats, Floats]:
    reach = np.zeros((_DEPTH, 2, HOLDINGS), np.float32)
    # The sweep counts a hand's cards in the order laid, so a pair would count twice.
    keeps = _keeps(tree.cards[0])
    reach[0, :, keeps] = rates / _ORDERS[keeps]
    shares, worths = np.zeros((2, _DEPTH, HOLDINGS, 13), np.float32)
    return np.full(13, 4), reach, np.zeros((_DEPTH, HOLDINGS), np.float32), shares, worths
