"""Whole games, compiled. An evening is a run of games with one deck and one bankroll.

You sit at seat 0, and money is in chips. The other players start every game with a full bankroll.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.rules.deal import GAME, ROUND, TURN, ante_due, payable, shuffle_due
from cardodds.acey_deucey.simulation import packing
from cardodds.acey_deucey.simulation.asking import NO_ANSWER, NO_CARD, Asker
from cardodds.acey_deucey.simulation.choosing import call_ace, choose_bet, terms_of
from cardodds.acey_deucey.simulation.packing import House, Integers
from cardodds.acey_deucey.simulation.strategies import AnyStrategy, Setting
from cardodds.cards import ACE
from cardodds.compiled import inner, lean_kernel, share
from cardodds.probability.splitmix import below, next_bits

share(ante_due, payable, shuffle_due)

type Ask = Callable[[int, int, int, int, int], None] | None


class GameEnds(NamedTuple):
    """How each game ended, by evening and game. After your ruin no more are played."""

    bankroll: Integers
    others: Integers  # what the other players gained
    drawdown: Integers  # your deepest fall from a peak so far
    turns: Integers
    unfinished: Integers  # the pot at the turn limit, which the players then shared


def play(setting: Setting, mine: AnyStrategy, seed: np.uint64, evenings: int) -> GameEnds:
    house, deals = packing.pack_house(setting), packing.pack_deals(setting.rules)
    ends = GameEnds(*np.zeros((len(GameEnds._fields), evenings, house.evening), np.int64))
    sizes = setting.rules.cards, 13, house.players
    deck, left, bankrolls = (np.empty(size, np.int64) for size in sizes)
    seats, asker = packing.pack_seats(setting, mine), Asker(setting, mine, int(seed), left)
    if not _play(
        house, deals, seats, asker.callback, asker.answer, seed, deck, left, bankrolls, ends
    ):
        raise asker.failure
    return ends


@inner
def _draw(
    generator: np.uint64, deck: Integers, left: Integers, cards_left: int
) -> tuple[np.uint64, int, int]:
    """A random undealt card moves behind the others, so a shuffle only resets `cards_left`."""
    generator, place = below(generator, cards_left)
    rank = deck[place]
    deck[place], deck[cards_left - 1] = deck[cards_left - 1], rank
    left[rank] -= 1
    return generator, rank, cards_left - 1


@inner
def _asked(ask: Ask, answer: Integers, position: tuple[int, int, int, int, int]) -> tuple[int, int]:
    if ask is None:  # so a table of built-in strategies compiles without the asking
        return 0, 0
    answer[0] = NO_ANSWER
    ask(*position)
    return answer[0], answer[1]


@lean_kernel
def _play(
    house: House,
    deals: NDArray[np.void],
    seats: NDArray[np.void],
    ask: Ask,
    answer: Integers,
    seed: np.uint64,
    deck: Integers,
    left: Integers,
    bankrolls: Integers,
    ends: GameEnds,
) -> bool:
    """False if a Python strategy gave no answer."""
    for evening in range(len(ends.bankroll)):
        # Each evening has its own stream, so that every strategy starts on the same cards.
        seed, generator = next_bits(seed)
        generator, seat = below(generator, house.players)
        for place in range(len(deck)):
            deck[place] = place % 13
        cards_left = 0
        bankrolls[0] = peak = house.bankroll
        drawdown = 0
        for number in range(house.evening):
            bankrolls[1:] = house.bankroll
            pot, turns, opener, starting = 0, 0, seat, GAME
            playing = bankrolls[0] >= house.ante
            while playing:
                shuffled = shuffle_due(starting, house.shuffle, cards_left, house.fewest)
                if shuffled:
                    cards_left = len(deck)
                    left[:] = house.copies
                if ante_due(starting, shuffled, house.ante_each_round, house.ante_each_shuffle):
                    for player in range(house.players):
                        paid = min(house.ante, bankrolls[player])
                        bankrolls[player] -= paid
                        pot += paid
                    drawdown = max(drawdown, peak - bankrolls[0])

                strategy = seats[seat]
                generator, first, cards_left = _draw(generator, deck, left, cards_left)
                if first == ACE:
                    first, counted = house.first_ace, strategy["counted"]
                    if house.called and strategy["asked_to_call"]:
                        first, _ = _asked(ask, answer, (seat, first, NO_CARD, pot, bankrolls[seat]))
                        if first == NO_ANSWER:
                            return False
                    elif house.called and (counted > 0 or not strategy["spread"]):
                        first = call_ace(house, deals, counted, left, cards_left, pot)

                generator, second, cards_left = _draw(generator, deck, left, cards_left)
                split = deals[first, second]["splits"]
                for half in range(1 + split):
                    if split:
                        if half and not pot:
                            break
                        generator, second, cards_left = _draw(generator, deck, left, cards_left)
                    deal = deals[first, second]
                    terms, side, bet = terms_of(house, deal, bankrolls[seat], pot), 0, 0
                    if strategy["asked_to_bet"] and deal["can_win"]:
                        side, bet = _asked(ask, answer, (seat, first, second, pot, bankrolls[seat]))
                        if side == NO_ANSWER:
                            return False
                    else:
                        side, bet = choose_bet(strategy, deal, left, cards_left, terms)
                    gain = payable(deal["payment"] - terms.fee, pot, bankrolls[seat])
                    if bet:
                        generator, third, cards_left = _draw(generator, deck, left, cards_left)
                        gain = staking.gain(deal["outcomes"][side, third], bet, terms)
                    bankrolls[seat] += gain
                    pot -= gain
                    peak = max(peak, bankrolls[0])
                    drawdown = max(drawdown, peak - bankrolls[0])

                turns += 1
                seat = seat + 1 if seat + 1 < house.players else 0
                starting = ROUND if seat == opener else TURN
                playing = pot > 0 and turns < house.turn_limit
            if pot:
                for player in range(house.players):  # the odd chips go by turn order
                    bankrolls[player] += (
                        pot + (seat - player - 1) % house.players
                    ) // house.players
                peak = max(peak, bankrolls[0])
            ends.bankroll[evening, number] = bankrolls[0]
            ends.others[evening, number] = (
                bankrolls[1:].sum() - (house.players - 1) * house.bankroll
            )
            ends.drawdown[evening, number] = drawdown
            ends.turns[evening, number] = turns
            ends.unfinished[evening, number] = pot
    return True
