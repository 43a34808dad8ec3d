"""Skilled throws in any game: price the crib against the others' throws, and choose again."""

from typing import NamedTuple

import numpy as np

from cardodds.cards import JACK
from cardodds.cribbage.exact import throw_tables, throw_totals
from cardodds.cribbage.exact.rank_sets import copies, numbers_of, rank_sets, ways
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.habits import Floats

_ROUNDS = 6
_CLOSE = 0.2  # points: suits and taste decide between throws that are about this close
_ODD = 0.03  # the share of keeps and throws that no good player would make
_NOBS = 12 / 51  # for a jack


class Throws(NamedTuple):
    """By seat. Rates are against chance, by the number of a set of ranks."""

    keep_rates: Floats
    throw_rates: Floats
    worths: Floats  # by the deal's ranks and the throw from them, without flushes


def skilled_throws(rules: Rules, pegging: Floats) -> Throws:
    """`pegging` is each seat's lead in the play with each keep."""
    full, seats = np.full(13, 4), range(rules.players)
    chances = ways(rules.dealt, full) / ways(rules.dealt, full).sum()
    split = rank_sets(rules.dealt)[:, habits.places(rules)]
    keeps, throws = numbers_of(split[..., : rules.kept]), numbers_of(split[..., rules.kept :])
    hand, crib = throw_tables.rank_totals(rules.dealt, rules.kept) / throw_totals.draws(
        rules.dealt, rules.kept
    )
    hand += _NOBS * copies(rules.kept)[keeps, JACK]
    crib += _NOBS * copies(rules.thrown)[throws, JACK]
    rows = rank_sets(rules.thrown) @ 13 ** np.arange(rules.thrown)

    def rates(size: int, sets: np.ndarray, made: Floats) -> Floats:
        by_chance = ways(size, full) / ways(size, full).sum()
        return (1 - _ODD) * np.bincount(sets.ravel(), made.ravel()) / by_chance + _ODD

    found = Throws(
        np.ones_like(pegging), np.ones((len(seats), len(rows))), np.zeros((len(seats), *hand.shape))
    )
    for seat in [*seats] * _ROUNDS:
        others = habits.others_rates(rules, seat, found.throw_rates)
        cribs = crib + habits.crib_changes(rules, full, others, rows)[throws]
        worths = hand + habits.crib_share(rules, seat) * cribs + pegging[seat, keeps]
        found.worths[seat] = worths = habits.aim(rules) * worths
        made = np.exp((worths - worths.max(1, keepdims=True)) / _CLOSE)
        made *= (chances / made.sum(1))[:, None]
        found.keep_rates[seat] = rates(rules.kept, keeps, made)
        found.throw_rates[seat] = rates(rules.thrown, throws, made)
    return found
