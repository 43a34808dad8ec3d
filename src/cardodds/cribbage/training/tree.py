"""The public tree of the play, laid out as `engine.strategy` reads it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import KING
from cardodds.compiled import inner, kernel
from cardodds.cribbage.engine.holdings import FIRST
from cardodds.cribbage.engine.strategy import choosers, forced_move, is_ending
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, GO, PONE

_A_CARD_EACH = 0x101 << 8  # in a position


class Tree(NamedTuple):
    positions: NDArray[np.int64]
    first_child: NDArray[np.int32]
    cards: NDArray[np.int64]  # that the mover holds
    rows: NDArray[np.int64]  # holdings that have one
    first_slot: NDArray[np.int64]  # a row has a slot for each card
    first_exit: NDArray[np.int32]
    exits: NDArray[np.int32]  # for each card that leads to an ending, which one
    endings: NDArray[np.float32]  # net points, by ending, seat, its last card and the other's


def grow(lowest: int = 0, five_card: bool = False) -> Tree:
    """In five-card cribbage the cards left after the first count are laid for no points."""
    opening = pegging.opening(lowest) - five_card * _A_CARD_EACH
    positions, first_child, cards, rows, first_exit, exits = map(np.array, _branches(opening))
    endings, which = np.unique(exits, return_inverse=True)
    # Few endings differ in their points, and so they fit in the processor's cache.
    distinct, kind = np.unique(
        _play_out(endings, five_card).reshape(-1, 169).view("V169"), return_inverse=True
    )
    nets = distinct.view(np.int8).reshape(-1, 13, 13).astype(np.float32)
    return Tree(
        positions,
        first_child.astype(np.int32),
        cards,
        rows,
        np.cumulative_sum(rows * cards, include_initial=True),
        first_exit.astype(np.int32),
        kind.ravel()[which].astype(np.int32),
        np.ascontiguousarray(np.stack([nets, -nets.mT], 1)),
    )


@kernel
def _branches(opening: int) -> tuple[list[int], ...]:
    positions = [opening]
    first_child, cards, rows, first_exit, exits = [0][:0], [0][:0], [0][:0], [0][:0], [0][:0]
    while len(first_child) < len(positions):
        position = positions[len(first_child)]
        seat, ceiling = pegging.turn(position), pegging.ceiling(position)
        first, end = choosers(position)
        first_child.append(len(positions))
        first_exit.append(len(exits))
        cards.append(pegging.held(position, seat))
        rows.append(end - first)
        if ceiling < KING:
            positions.append(pegging.step(position, GO)[0])
        for rank in range(pegging.floor(position, seat), ceiling + 1):
            after = pegging.step(position, rank)[0]
            (exits if is_ending(after) else positions).append(after)
    return positions, first_child, cards, rows, first_exit, exits


@kernel
def _play_out(endings: NDArray[np.int64], five_card: bool) -> NDArray[np.int8]:
    nets = np.zeros((len(endings), 13, 13), np.int8)
    for number, ending in enumerate(endings):
        pone_first, dealer_first = (
            FIRST[pegging.held(ending, PONE), 0],
            FIRST[pegging.held(ending, DEALER), 0],
        )
        for pone_card in range(13 if pone_first else 1):
            for dealer_card in range(13 if dealer_first else 1):
                position, pone, dealer = ending, pone_first + pone_card, dealer_first + dealer_card
                while not (pegging.is_over(position) or (five_card and _count_ended(position))):
                    move = forced_move(position, dealer if pegging.turn(position) else pone)
                    position, points = pegging.step(position, move)
                    nets[number, pone_card, dealer_card] += (
                        -points if pegging.last(position) else points
                    )
    return nets


@inner
def _count_ended(position: int) -> bool:
    """Whether any of five-card cribbage's six cards is neither held nor in this count."""
    held = pegging.held(position, PONE) + pegging.held(position, DEALER)
    return held + pegging.moves_in(pegging.pile(position)) < 6
