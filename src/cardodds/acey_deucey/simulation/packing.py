"""The table, its deals and its strategies, as Numba takes them. Money is in chips."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.rules.deal import HIGH_ACE, SHUFFLES, every_deal, first_heights
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.acey_deucey.simulation.strategies import AnyStrategy, Setting, Strategy
from cardodds.cards import ACE

type Integers = NDArray[np.int64]
# Weights of a win, an outside card and a sting share one integer, so one sum adds all three.
BITS = 20
ENDLESS = 2**62
_DEAL = np.dtype(
    [
        *(
            (name, np.int64)
            for name in ("spread", "sting", "payment", "sides", "can_win", "splits")
        ),
        ("outcomes", np.int64, (2, 13)),  # by side and third rank
        ("packed", np.int64, (2, 13)),  # 1 in that outcome's bits
        ("unseen", np.int64, (2, 14)),  # by side and how many ranks are counted; packed
    ]
)
_SEAT = np.dtype(
    [
        *(("spread", np.int64), ("fraction", np.float64)),
        *(("counted", np.int64), ("flat", np.int64)),
        *(("asked_to_bet", np.bool_), ("asked_to_call", np.bool_)),
    ],
    align=True,
)


class House(NamedTuple):
    """The table and its house rules."""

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
    pot_sting: bool
    forced: bool
    fee: int
    shuffle: int
    fewest: int


def pack_house(setting: Setting) -> House:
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
        smallest=setting.chips(rules.smallest),
        largest=setting.chips(rules.max_bet) if rules.max_bet else ENDLESS,
        pot_sting=rules.pot_sting,
        forced=bool(rules.forced_bet),
        fee=setting.chips(rules.pass_fee),
        shuffle=SHUFFLES[rules.shuffle],
        fewest=rules.fewest,
    )


@lru_cache(maxsize=8)
def pack_deals(rules: HouseRules) -> NDArray[np.void]:
    """Every deal, by the first card's height and the second's rank."""
    deals = np.zeros((HIGH_ACE + 1, 13), _DEAL)
    for deal in every_deal(rules):
        row = deals[deal.first, deal.ranks[1]]
        row["spread"], row["sting"], row["sides"] = deal.spread, deal.sting, len(deal.sides)
        row["payment"] = int(deal.payment / rules.chip)
        row["can_win"], row["splits"] = deal.can_win, deal.splits
        unseen = rules.copies - np.bincount(deal.ranks, minlength=13)
        for side, outcomes in enumerate(deal.sides.values()):
            row["outcomes"][side] = outcomes
            row["packed"][side] = 1 << BITS * np.array(outcomes)
            row["unseen"][side, :13] = (row["packed"][side] * unseen)[::-1].cumsum()[::-1]
    return deals


def pack_seats(setting: Setting, mine: AnyStrategy) -> NDArray[np.void]:
    """A Python strategy with no `call_ace` has its aces called as by a player who doesn't count."""
    seats = [
        (each.spread, each.fraction, each.counted, setting.chips(each.flat), False, False)
        if isinstance(each, Strategy)
        else (0, 0.0, 0, 0, True, hasattr(each.bet, "call_ace"))
        for each in setting.seats(mine)
    ]
    return np.array(seats, _SEAT)
