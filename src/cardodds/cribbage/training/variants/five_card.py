"""Five-card cribbage's table: its throws, and its play, solved as the six-card play is."""

from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.engine.holdings import FIRST, RANKS_HELD
from cardodds.cribbage.engine.strategy import LOTS, child
from cardodds.cribbage.exact.rank_sets import numbers_of
from cardodds.cribbage.play.rules import FIVE_CARD
from cardodds.cribbage.training import pegging
from cardodds.cribbage.training.regret import Floats
from cardodds.cribbage.training.tree import Tree, grow
from cardodds.cribbage.training.variants import five_card_board
from cardodds.cribbage.training.variants.throws import skilled_throws

ITERATIONS = 300
_TREMBLE = 0.002
# Each holding of three cards, by its number among the sets of three ranks.
KEEP_SETS = numbers_of(RANKS_HELD[FIRST[3, 0] : FIRST[3, 13], :3].astype(np.int64))


def build(iterations: int = ITERATIONS, deals: int = five_card_board.DEALS) -> dict[str, Any]:
    tree, by_keep = grow(five_card=True), np.zeros((2, len(KEEP_SETS)))
    for sweeps in iterations // 10 + 1, iterations:
        throws = skilled_throws(FIVE_CARD, by_keep)
        rates = throws.keep_rates[:, KEEP_SETS]
        solved = pegging.pack(tree, pegging.solve(tree, rates, sweeps, _TREMBLE))
        shares = pegging.unpack(tree, solved)
        by_keep[:, KEEP_SETS] = pegging.best_replies(tree, rates, shares).by_keep
    firsts, seconds = _by_cards_laid(tree, shares)
    return {
        "firsts": firsts,
        "seconds": seconds,
        "by_keep": by_keep,
        "keep_rates": throws.keep_rates,
        "throw_rates": throws.throw_rates,
        **five_card_board.build(throws.worths, firsts, seconds, deals),
    }


def _by_cards_laid(tree: Tree, shares: Floats) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The strategy as `five_card_play` reads it."""
    firsts, seconds = np.zeros((14, 13, 13, 13), np.uint8), np.zeros((13, 13, 14, 13, 13), np.uint8)
    for size in range(4):
        for laid in product(range(13), repeat=size):
            node = 0
            for rank in laid:
                node = child(tree.first_child, node, int(tree.positions[node]), rank)
            latest = laid[-1] + 1 if size % 2 else 0
            _fill(firsts[latest] if size < 2 else seconds[*laid[:2], latest], tree, shares, node)
    return firsts, seconds


def _fill(lots: NDArray[np.uint8], tree: Tree, shares: Floats, node: int) -> None:
    size = lots.ndim
    ranks = RANKS_HELD[FIRST[size, 0] : FIRST[size, 13], :size]
    by_place = np.zeros(ranks.shape)
    slots = shares[tree.first_slot[node] : tree.first_slot[node + 1]].reshape(-1, size)
    by_place[: len(slots)] = np.rint(slots * LOTS)
    by_place[:, 0] += LOTS - by_place.sum(1)  # with no choice, the lowest card comes first
    for order in permutations(range(size)):
        lots[*ranks.T[[*order]]] = (by_place * (ranks == ranks[:, order[:1]])).sum(1)
