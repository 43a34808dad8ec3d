"""Strategies compared over many evenings of whole games."""

from collections.abc import Iterable
from dataclasses import astuple
from decimal import Decimal
from functools import partial
from math import ceil, expm1
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import Amount, Whole, money, read_money, read_whole
from cardodds.acey_deucey.rules.deal import every_deal
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.acey_deucey.simulation import strategies as usual
from cardodds.acey_deucey.simulation.comparison import Comparison, Contrast, Standing
from cardodds.acey_deucey.simulation.evenings import play
from cardodds.acey_deucey.simulation.strategies import Setting, Strategy, read_strategies
from cardodds.errors import ImpossibleError
from cardodds.probability import Estimate, Run, RunOptions

_CHUNK_GAMES, _CHUNK_TURNS = 10_000, 10**7  # the second keeps endless games quick to stop
PROFIT, GROWTH, DRAWDOWN, RUINED, PLAYED, CUT_SHORT, TURNS = range(7)


def simulate(
    strategy: str | Iterable[str] | None = None,
    *,
    games: Whole = usual.GAMES,
    players: Whole = usual.PLAYERS,
    opponents: str = usual.OPPONENTS,
    bankroll: Amount | None = None,
    evening: Whole = usual.EVENING,
    turn_limit: Whole = usual.TURN_LIMIT,
    rules: Rules = None,
    **options: Any,
) -> Comparison:
    """Play `games` with each strategy, rounded up to whole evenings of `evening` games.

    Other keywords are house rules, or the runner's `seed`, `jobs`, `scheduler` and `progress`.
    """
    run = {name: options.pop(name) for name in RunOptions.__annotations__ if name in options}
    setting, evenings = read_setting(
        games, players, opponents, evening, turn_limit, bankroll, rules, **options
    )
    return _compare(setting, read_strategies(strategy), evenings, **run)


def read_setting(
    games: Whole,
    players: Whole,
    opponents: str,
    evening: Whole,
    turn_limit: Whole,
    bankroll: Amount | None = None,
    rules: Rules = None,
    **house: Any,
) -> tuple[Setting, int]:
    """The table at which strategies are compared, and how many evenings they play there."""
    rules = rules_of(rules, house)
    games = read_whole("games", games, 1, limits.TRIALS)
    if bankroll is None:
        bankroll = min(usual.BANKROLL_ANTES * rules.ante, Decimal(limits.MONEY))
    setting = Setting(
        rules,
        players=read_whole("players", players, 2, limits.SEATS),
        opponents=Strategy.read(str(opponents), "opponents"),
        bankroll=read_money("bankroll", bankroll),
        evening=min(games, read_whole("evening", evening, 1, limits.EVENING)),
        turn_limit=read_whole("turn_limit", turn_limit, 1, limits.GAME_TURNS),
    )
    _check_chips(rules, setting.bankroll)
    return setting, ceil(games / setting.evening)


def _check_chips(rules: HouseRules, bankroll: Decimal) -> None:
    if bankroll < rules.ante:
        raise ImpossibleError(
            f"A bankroll of {money(bankroll)} can't pay the ante of {money(rules.ante)}.",
            "bankroll",
        )
    amounts = {"ante": rules.ante, "bankroll": bankroll}
    for deal in every_deal(rules):
        if deal.payment:
            amounts["consecutive_amount" if deal.spread else "pair_amount"] = abs(deal.payment)
    for field, amount in amounts.items():
        if amount % rules.chip:
            raise ImpossibleError(
                f"{field.replace('_', '-')} {money(amount)} can't be paid in chips of "
                f"{money(rules.chip)}: give a smaller chip.",
                field,
            )


def _sums(
    setting: Setting, strategies: tuple[Strategy, ...], seed: np.uint64, evenings: int
) -> NDArray[np.float64]:
    """By measure and strategy: the sums of products with each strategy, and last the plain sum."""
    chip, measures = float(setting.rules.chip), []
    start, ante = setting.chips(setting.bankroll), setting.chips(setting.rules.ante)
    for strategy in strategies:
        ends = play(setting, strategy, seed, evenings)
        final = ends.bankroll[:, -1]
        measures.append(
            [
                (final - start) * chip,
                np.log(np.maximum(final, 1) / start),
                ends.drawdown[:, -1] * chip,
                final < ante,
                np.count_nonzero(ends.turns, axis=1),
                np.count_nonzero(ends.unfinished, axis=1),
                ends.turns.sum(axis=1),
            ]
        )
    found = np.array(measures)
    with_ones = np.concatenate([found, np.ones_like(found[:1])])
    return np.asarray(np.einsum("ame,bme->mab", found, with_ones))


def _growth(logarithm: Estimate) -> Estimate:
    return Estimate(*map(expm1, astuple(logarithm)))


def _compare(
    setting: Setting, strategies: tuple[Strategy, ...], evenings: int, **options: Unpack[RunOptions]
) -> Comparison:
    run = Run(**options)
    chunk = max(1, min(_CHUNK_GAMES, _CHUNK_TURNS // setting.turn_limit) // setting.evening)
    sums = run.total(partial(_sums, setting, strategies), evenings, chunk)
    totals = sums[:, :, -1]

    def mean(measure: int, one: int) -> Estimate:
        return Estimate.of_mean(totals[measure, one], sums[measure, one, one], evenings)

    def gap(measure: int, one: int, other: int) -> Estimate:
        # The two play from the same seeds, so the interval is that of their paired difference.
        products = sums[measure]
        squares = products[one, one] - 2 * products[one, other] + products[other, other]
        return Estimate.of_mean(totals[measure, one] - totals[measure, other], squares, evenings)

    def contrasts(pairs: Iterable[tuple[Strategy, Strategy]]) -> tuple[Contrast, ...]:
        places = [
            (strategies.index(one), strategies.index(other))
            for one, other in pairs
            if one != other and other in strategies
        ]
        return tuple(
            Contrast(
                str(strategies[a]),
                str(strategies[b]),
                gap(PROFIT, a, b),
                _growth(gap(GROWTH, a, b)),
            )
            for a, b in places
        )

    standings = tuple(
        Standing(
            str(strategy),
            profit=mean(PROFIT, one),
            growth=_growth(mean(GROWTH, one)),
            ruin=Estimate.of_proportion(totals[RUINED, one], evenings),
            drawdown=mean(DRAWDOWN, one),
            games=int(totals[PLAYED, one]),
            cut_short=int(totals[CUT_SHORT, one]),
            turns=int(totals[TURNS, one]),
        )
        for one, strategy in enumerate(strategies)
    )
    return Comparison(
        setting,
        evenings,
        run.seed,
        standings,
        counting=contrasts((each, each._replace(counted=0)) for each in strategies),
        racing=contrasts(
            (each, each._replace(fraction=1.0))
            for each in strategies
            if not each.spread and not 0 < each.fraction < 1
        ),
    )
