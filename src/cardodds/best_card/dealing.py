"""Simulation: shuffle, deal and look at the hands. It shares the rules, and no counting."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.best_card.deal import Deal
from cardodds.best_card.order import FOLLOWS, HIGHER, RUFF
from cardodds.cards import Card
from cardodds.compiled import inner, kernel
from cardodds.probability import Estimate, Run
from cardodds.probability.splitmix import below, next_bits

# A card is one bit that says what it is to yours, so a hand is its cards ORed together.
_HIGHER, _RUFF, _FOLLOWS = 1 << HIGHER, 1 << RUFF, 1 << FOLLOWS
_BEATS = _HIGHER | _RUFF
_CHUNK_CARDS = 2**24


class _Table(NamedTuple):
    stock: NDArray[np.uint8]  # the cards that nobody has seen, harmless ones first
    harmless: int
    unnamed: int
    hand_size: int
    opponents: int
    with_opponents: NDArray[np.uint8]
    partner_draws: int
    partner_holds: int


def simulate(deal: Deal, games: int, run: Run) -> list[Estimate]:
    """Estimates of best, unbeaten and trick."""
    roles, _ = deal.order.roles(deal.card)

    def as_bits(cards: Iterable[Card]) -> NDArray[np.uint8]:
        return np.array([1 << roles[card] for card in cards], np.uint8)

    stock = np.sort(as_bits((deal.order.copies - Counter(deal.known)).elements()))[::-1].copy()
    table = _Table(
        stock,
        int(np.count_nonzero(stock & _BEATS == 0)),
        deal.unnamed,
        deal.hand_size,
        deal.opponents,
        as_bits(deal.with_opponents),
        deal.hand_size - len(deal.with_partner) if deal.partner else 0,
        int(np.bitwise_or.reduce(as_bits(deal.with_partner))),
    )
    chunk = _CHUNK_CARDS // (deal.players * deal.hand_size)
    wins = run.total(partial(_play, table), games, chunk)
    return [Estimate.of_proportion(int(count), games) for count in wins]


@kernel
def _play(table: _Table, generator: np.uint64, games: int) -> NDArray[np.int64]:
    stock, size = table.stock.copy(), table.hand_size
    held = table.with_opponents.copy()
    best = unbeaten = trick = 0
    bits = np.uint64(0)
    for _ in range(games):
        for place in range(len(stock)):
            stock[place] = table.stock[place]
        top = 0
        for _ in range(min(table.unnamed, table.harmless)):
            generator, bits, _yours = _draw(generator, bits, stock, top, table.harmless)
            top += 1
        partner = table.partner_holds
        for _ in range(table.partner_draws):
            generator, bits, card = _draw(generator, bits, stock, top, len(stock))
            partner |= card
            top += 1
        against, taken, placed = 0, False, 0
        for opponent in range(table.opponents):
            hand, draws = 0, size
            if placed < len(held):
                for place in range(size):
                    # A held card is as likely to be in one opponent's place as any other.
                    generator, pick = below(generator, (table.opponents - opponent) * size - place)
                    if pick < len(held) - placed:
                        held[placed], held[placed + pick] = held[placed + pick], held[placed]
                        hand |= held[placed]
                        placed, draws = placed + 1, draws - 1
            for _ in range(draws):
                generator, bits, card = _draw(generator, bits, stock, top, len(stock))
                hand |= card
                top += 1
            against |= hand
            taken |= (hand & _HIGHER != 0) | (hand & (_RUFF | _FOLLOWS) == _RUFF)
        best += (against | partner) & _BEATS == 0
        unbeaten += against & _BEATS == 0
        trick += not taken
    return np.array([best, unbeaten, trick])


@inner
def _draw(
    generator: np.uint64, bits: np.uint64, stock: NDArray[np.uint8], top: int, end: int
) -> tuple[np.uint64, np.uint64, int]:
    """One step of Fisher and Yates's shuffle: any card from `top` up to `end`, at most 512.

    `bits` is a fraction in 55 bits. Times the number of cards, its whole part picks one, and what
    is left is random enough to pick three more.
    """
    if top % 4 == 0:
        generator, bits = next_bits(generator)
    bits = (bits & np.uint64(2**55 - 1)) * np.uint64(end - top)
    place = np.uint64(top) + (bits >> np.uint64(55))
    card = stock[place]
    stock[place] = stock[np.uint64(top)]  # unsigned, so Numba needn't allow for negative places
    return generator, bits, card
