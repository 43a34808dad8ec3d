"""Strategies compared over many evenings of whole games."""

from collections.abc import Iterable
from dataclasses import astuple
from decimal import Decimal
from functools import partial
from math import ceil, expm1
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import Amount, Whole, money, read_money, read_whole
from cardodds.acey_deucey.rules.deal import every_deal
from cardodds.acey_deucey.rules.house_rules import Rules, rules_of
from cardodds.acey_deucey.simulation import strategies as usual
from cardodds.acey_deucey.simulation.comparison import Comparison, Contrast, Standing, described
from cardodds.acey_deucey.simulation.evenings import play
from cardodds.acey_deucey.simulation.strategies import (
    AnyStrategy,
    PythonStrategy,
    Setting,
    Strategies,
    Strategy,
    read_each,
    read_strategies,
)
from cardodds.errors import ImpossibleError, read_flag
from cardodds.probability import Estimate, Run, RunOptions
from cardodds.results import Rows

_CHUNK_GAMES, _CHUNK_TURNS = 10_000, 10**7  # the second keeps endless games quick to stop
PROFIT, GROWTH, DRAWDOWN, RUINED, PLAYED, CUT_SHORT, TURNS = range(7)  # as in `_measures`


@overload
def simulate(
    strategy: Strategies | None = None, *, rows: Literal[False] = False, **options: Any
) -> Comparison: ...
@overload
def simulate(
    strategy: Strategies | None = None, *, rows: Literal[True], **options: Any
) -> Rows: ...
def simulate(
    strategy: Strategies | None = None,
    *,
    games: Whole = usual.GAMES,
    players: Whole | None = None,
    opponents: Strategies = usual.OPPONENTS,
    bankroll: Amount | None = None,
    evening: Whole = usual.EVENING,
    turn_limit: Whole = usual.TURN_LIMIT,
    rows: bool = False,
    rules: Rules = None,
    **options: Any,
) -> Comparison | Rows:
    """Play `games` with each strategy, rounded up to whole evenings of `evening` games.

    A strategy is a name, or any callable that takes a `BetView`. With `rows`, the answer has a row
    for each evening of each strategy. Other keywords are house rules, or the runner's `seed`,
    `jobs`, `scheduler` and `progress`.
    """
    run = Run(**{name: options.pop(name) for name in RunOptions.__annotations__ if name in options})
    setting, strategies, evenings = read_simulation(
        games, evening, turn_limit, strategy, players, opponents, bankroll, rules, **options
    )
    chunk = max(1, min(_CHUNK_GAMES, _CHUNK_TURNS // setting.turn_limit) // setting.evening)
    python = any(isinstance(each, PythonStrategy) for each in (*strategies, *setting.opponents))
    if read_flag("rows", rows):
        task = partial(_rows, setting, strategies)
        chunks = partial(run.rows, "evening", task, evenings, chunk, python)
        return Rows(evenings * len(strategies), run.seed, chunks, [described(setting)])
    sums = run.total(partial(_sums, setting, strategies), evenings, chunk, python)
    return _compare(setting, strategies, evenings, run.seed, sums)


def read_simulation(
    games: Whole,
    evening: Whole,
    turn_limit: Whole,
    strategy: Strategies | None = None,
    players: Whole | None = None,
    opponents: Strategies = (),
    bankroll: Amount | None = None,
    rules: Rules = None,
    **house: Any,
) -> tuple[Setting, tuple[AnyStrategy, ...], int]:
    """The table, the strategies to compare there, and how many evenings each plays."""
    rules = rules_of(rules, house)
    games = read_whole("games", games, 1, limits.TRIALS)
    others = tuple(read_each(opponents, "opponents") or [Strategy.read(usual.OPPONENTS)])
    if players is None:
        players = usual.PLAYERS if len(others) == 1 else len(others) + 1
    if bankroll is None:
        bankroll = min(usual.BANKROLL_ANTES * rules.ante, Decimal(limits.MONEY))
    setting = Setting(
        rules,
        players=read_whole("players", players, 2, limits.SEATS),
        opponents=others,
        bankroll=read_money("bankroll", bankroll),
        evening=min(games, read_whole("evening", evening, 1, limits.EVENING)),
        turn_limit=read_whole("turn_limit", turn_limit, 1, limits.GAME_TURNS),
    )
    if len(others) not in (1, setting.players - 1):
        raise ImpossibleError(
            f"{len(others)} opponents and you make {len(others) + 1} players, not "
            f"{setting.players}. Name one strategy for all of them, or one for each.",
            "opponents",
        )
    strategies = read_strategies(strategy)
    _check_chips(setting, strategies)
    return setting, strategies, ceil(games / setting.evening)


def _check_chips(setting: Setting, strategies: tuple[AnyStrategy, ...]) -> None:
    rules, bankroll = setting.rules, setting.bankroll
    if bankroll < rules.ante:
        raise ImpossibleError(
            f"A bankroll of {money(bankroll)} can't pay the ante of {money(rules.ante)}.",
            "bankroll",
        )
    amounts = {"ante": rules.ante, "bankroll": bankroll, "pass_fee": rules.pass_fee}
    for field, group in (("strategy", strategies), ("opponents", setting.opponents)):
        for each in group:
            if isinstance(each, Strategy) and each.flat % rules.chip:
                raise ImpossibleError(
                    f"{each} can't be bet in chips of {money(rules.chip)}.", field
                )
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


def _measures(
    setting: Setting, strategy: AnyStrategy, seed: np.uint64, evenings: int
) -> dict[str, NDArray[Any]]:
    """Of each evening."""
    ends = play(setting, strategy, seed, evenings)
    start, final = setting.chips(setting.bankroll), ends.bankroll[:, -1]
    chip, per = setting.rules.chip.as_integer_ratio()  # so that three chips of 0.1 are 0.3
    return {
        "profit": (final - start) * float(chip) / per,
        "log_growth": np.log(np.maximum(final, 1) / start),
        "drawdown": ends.drawdown[:, -1] * float(chip) / per,
        "ruined": final < setting.chips(setting.rules.ante),
        "games": np.count_nonzero(ends.turns, axis=1),
        "cut_short": np.count_nonzero(ends.unfinished, axis=1),
        "turns": ends.turns.sum(axis=1),
    }


def _rows(
    setting: Setting, strategies: tuple[AnyStrategy, ...], seed: np.uint64, evenings: int
) -> dict[str, NDArray[Any]]:
    found = [_measures(setting, strategy, seed, evenings) for strategy in strategies]
    return {
        "evening": np.arange(evenings).repeat(len(strategies)),
        "strategy": np.tile(list(map(str, strategies)), evenings),
        **{name: np.column_stack([each[name] for each in found]).ravel() for name in found[0]},
    }


def _sums(
    setting: Setting, strategies: tuple[AnyStrategy, ...], seed: np.uint64, evenings: int
) -> NDArray[np.float64]:
    """By measure and strategy: the sums of products with each strategy, and last the plain sum."""
    found = np.array([[*_measures(setting, each, seed, evenings).values()] for each in strategies])
    with_ones = np.concatenate([found, np.ones_like(found[:1])])
    return np.asarray(np.einsum("ame,bme->mab", found, with_ones))


def _growth(logarithm: Estimate) -> Estimate:
    return Estimate(*map(expm1, astuple(logarithm)))


def _compare(
    setting: Setting,
    strategies: tuple[AnyStrategy, ...],
    evenings: int,
    seed: int,
    sums: NDArray[np.float64],
) -> Comparison:
    built_in = [each for each in strategies if isinstance(each, Strategy)]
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
        seed,
        dict(zip(map(str, strategies), strategies, strict=True)),
        standings,
        counting=contrasts((each, each._replace(counted=0)) for each in built_in),
        racing=contrasts(
            (each, each._replace(fraction=1.0))
            for each in built_in
            if not (each.spread or each.flat) and not 0 < each.fraction < 1
        ),
    )
