"""Whole games, compiled. An evening is a run of games with one deck and one bankroll.

You sit at seat 0, and money is in chips. The other players start every game with a full bankroll.
"""

from functools import lru_cache
from inspect import isfunction
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.betting import staking
from cardodds.acey_deucey.betting.knowledge import weigh
from cardodds.acey_deucey.rules.deal import (
    GAME,
    HIGH_ACE,
    LOW_ACE,
    ROUND,
    SHUFFLES,
    TURN,
    ante_due,
    every_deal,
    first_heights,
    payable,
    payoff,
    shuffle_due,
)
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.acey_deucey.simulation.strategies import Setting, Strategy
from cardodds.cards import ACE
from cardodds.compiled import inner, lean_kernel, share
from cardodds.probability.splitmix import below, next_bits

share(ante_due, payable, payoff, shuffle_due, weigh)
share(*(rule for rule in vars(staking).values() if isfunction(rule)))

type Integers = NDArray[np.int64]
# Weights of a win, an outside card and a sting share one integer, so one sum adds all three.
_BITS = 20
_MASK = 2**_BITS - 1
_DEAL = np.dtype(
    [
        *((name, np.int64) for name in ("spread", "sting", "payment", "sides")),
        ("outcomes", np.int64, (2, 13)),  # by side and third rank
        ("packed", np.int64, (2, 13)),  # 1 in that outcome's bits
        ("unseen", np.int64, (2, 14)),  # by side and how many ranks are counted; packed
    ]
)


class House(NamedTuple):
    """The table and its house rules, as Numba takes them."""

    players: int
    bankroll: int
    evening: int
    turn_limit: int
    copies: int
    first_ace: int  # its height, unless it is called
    called: bool
    ante: int
    ante_each_round: bool
    ante_each_shuffle: bool
    smallest: int
    largest: int
    shuffle: int
    fewest: int


class GameEnds(NamedTuple):
    """How each game ended, by evening and game. After your ruin no more are played."""

    bankroll: Integers
    others: Integers  # what the other players gained
    drawdown: Integers  # your deepest fall from a peak so far
    turns: Integers
    unfinished: Integers  # the pot at the turn limit, which the players then shared


def _house(setting: Setting) -> House:
    rules, heights = setting.rules, first_heights(setting.rules, ACE)
    return House(
        setting.players,
        setting.chips(setting.bankroll),
        setting.evening,
        setting.turn_limit,
        rules.copies,
        first_ace=heights[0],
        called=len(heights) > 1,
        ante=setting.chips(rules.ante),
        ante_each_round=rules.reante == "round",
        ante_each_shuffle=rules.reante == "shuffle",
        smallest=ceil(rules.min_bet / rules.chip),
        largest=setting.chips(rules.max_bet) if rules.max_bet else 2**62,
        shuffle=SHUFFLES[rules.shuffle],
        fewest=rules.fewest,
    )


@lru_cache(maxsize=8)
def _deals(rules: HouseRules) -> NDArray[np.void]:
    """Every deal, by the first card's height and the second's rank."""
    deals = np.zeros((HIGH_ACE + 1, 13), _DEAL)
    for deal in every_deal(rules):
        row = deals[deal.first, deal.ranks[1]]
        row["spread"], row["sting"], row["sides"] = deal.spread, deal.sting, len(deal.sides)
        row["payment"] = int(deal.payment / rules.chip)
        unseen = rules.copies - np.bincount(deal.ranks, minlength=13)
        for side, outcomes in enumerate(deal.sides.values()):
            row["outcomes"][side] = outcomes
            row["packed"][side] = 1 << _BITS * np.array(outcomes)
            row["unseen"][side, :13] = (row["packed"][side] * unseen)[::-1].cumsum()[::-1]
    return deals


def play(setting: Setting, mine: Strategy, seed: np.uint64, evenings: int) -> GameEnds:
    rules, house = setting.rules, _house(setting)
    ends = GameEnds(*np.zeros((len(GameEnds._fields), evenings, house.evening), np.int64))
    deck, left, bankrolls = (np.empty(size, np.int64) for size in (rules.cards, 13, house.players))
    _play(house, _deals(rules), mine, setting.opponents, seed, deck, left, bankrolls, ends)
    return ends


@inner
def _unpack(packed: int) -> tuple[int, int, int]:
    return packed & _MASK, packed >> _BITS & _MASK, packed >> 2 * _BITS


@inner
def _best_side(
    deal: np.void, counted: int, left: Integers, cards_left: int
) -> tuple[int, int, int, int]:
    """The side to bet on and its weights, for a player who counts the lowest `counted` ranks."""
    best = (0, 0, 0, 0)
    for side in range(deal["sides"]):
        known, unseen = 0, deal["unseen"][side, counted]
        for rank in range(counted):
            known += left[rank] * deal["packed"][side, rank]
        rest = cards_left - sum(_unpack(known))
        win, outside, stung = _unpack(weigh(known, unseen, rest, sum(_unpack(unseen))))
        if side == 0 or win > best[1]:  # both sides have the same stings
            best = (side, win, outside, stung)
    return best


@inner
def _worth(deal: np.void, counted: int, left: Integers, cards_left: int, pot: int) -> float:
    _, win, outside, stung = _best_side(deal, counted, left, cards_left)
    ev = staking.edge(win, outside, stung, deal["sting"]) / (win + outside + stung)
    return staking.deal_worth(ev, float(deal["payment"]), float(pot))


@inner
def _call_ace(
    deals: NDArray[np.void], copies: int, counted: int, left: Integers, cards_left: int, pot: int
) -> int:
    """The better height for a first ace, weighing forfeits and payouts against the pot."""
    rest, all_unseen = cards_left, (13 - counted) * copies - (counted == 0)
    for rank in range(counted):
        rest -= left[rank]
    low = high = total = 0.0
    for rank in range(13):
        known, unseen = (left[rank], 0) if rank < counted else (0, copies - (rank == ACE))
        weight = weigh(known, unseen, rest, all_unseen)
        if weight:
            left[rank] -= 1
            low += weight * _worth(deals[LOW_ACE, rank], counted, left, cards_left - 1, pot)
            high += weight * _worth(deals[HIGH_ACE, rank], counted, left, cards_left - 1, pot)
            total += weight
            left[rank] += 1
    return staking.better_call(low / total, high / total)


@inner
def _choose_bet(
    house: House,
    strategy: Strategy,
    deal: np.void,
    left: Integers,
    cards_left: int,
    bankroll: int,
    pot: int,
) -> tuple[int, int]:
    """The side and the bet."""
    side, portion, worst = 0, 1.0, deal["sting"]
    win = outside = stung = 0
    if strategy.spread:
        if deal["spread"] < strategy.spread:
            return 0, 0
    else:
        side, win, outside, stung = _best_side(deal, strategy.counted, left, cards_left)
        if staking.edge(win, outside, stung, deal["sting"]) <= 0:
            return 0, 0
        worst = staking.worst_loss(stung, deal["sting"])
        if strategy.fraction:
            portion = strategy.fraction * staking.kelly_share(win, outside, stung, deal["sting"])
    bet = staking.stake(portion, bankroll, pot, worst, 1, house.smallest, house.largest)
    if strategy.fraction and not bet:
        chances = win, outside, stung
        bet = staking.smallest_that_grows(chances, deal["sting"], bankroll, pot, 1, house.smallest)
    return side, bet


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


@lean_kernel
def _play(
    house: House,
    deals: NDArray[np.void],
    mine: Strategy,
    theirs: Strategy,
    seed: np.uint64,
    deck: Integers,
    left: Integers,
    bankrolls: Integers,
    ends: GameEnds,
) -> None:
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

                strategy = theirs if seat else mine
                generator, first, cards_left = _draw(generator, deck, left, cards_left)
                if first == ACE:
                    first = house.first_ace
                    if house.called and not strategy.spread:
                        first = _call_ace(
                            deals, house.copies, strategy.counted, left, cards_left, pot
                        )
                generator, second, cards_left = _draw(generator, deck, left, cards_left)
                deal = deals[first, second]
                side, bet = _choose_bet(
                    house, strategy, deal, left, cards_left, bankrolls[seat], pot
                )
                gain = payable(deal["payment"], pot, bankrolls[seat])
                if bet:
                    generator, third, cards_left = _draw(generator, deck, left, cards_left)
                    gain = bet * payoff(deal["outcomes"][side, third], deal["sting"])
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
