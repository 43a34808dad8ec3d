"""Matches on duplicate deals: every shuffle is played twice, with the seats swapped."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from numbers import Real
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.contest.programs import PREFIX
from cardodds.cribbage.play.game import CRIB, HAND, HEELS, HOME, PEGGING, TARGETS, Game
from cardodds.cribbage.play.scores import Score, read_standing
from cardodds.errors import (
    AmbiguousError,
    CardOddsError,
    UnreadableError,
    one_of,
    quoted,
    read_flag,
    within,
)
from cardodds.probability import Estimate, Run, RunOptions
from cardodds.results import Fields, Report, Result, Table, percent, plural, points, signed

# Games in a chunk, by the slower player: a fraction of a second's work. Each is an even number.
_CHUNKS = {"random": 10_000, "greedy": 2_000, "fast": 2_000, "expert": 20}
_PROGRAM_CHUNK = 10


@dataclass(frozen=True)
class Points(Fields):
    """Points a deal, over deals as dealer and as pone alike."""

    player: str
    hand: Estimate
    crib: Estimate
    pegging: Estimate
    heels: Estimate
    total: Estimate


@dataclass(frozen=True)
class Match(Result):
    """The rates are the first player's, and `edge` is their points less the second's."""

    players: tuple[str, str]
    games: int
    target: int
    score: str | None  # that the games start from, pone's first
    seed: int
    win: Estimate
    skunk: Estimate
    skunked: Estimate
    first_dealer_wins: Estimate
    deals: int
    points: tuple[Points, Points]
    edge: Points

    def report(self) -> Report:
        first, second = self.players
        headline = (
            f"{first} won {percent(self.win)} of {plural(self.games, 'game')} against {second}"
            f"{f', taking each side of {self.score}' if self.score else ''}."
        )
        kinds = ("hand", "crib", "pegging", "heels", "total")
        rows = [
            (
                kind.title(),
                *(points(getattr(side, kind), 3) for side in self.points),
                signed(getattr(self.edge, kind), 3),
            )
            for kind in kinds
        ]
        names = [
            name if name in NAMES else f"player {place}"
            for place, name in enumerate(self.players, 1)
        ]
        return Report(
            headline,
            [
                f"It skunked in {percent(self.skunk)} and was skunked in {percent(self.skunked)}.",
                Table(("", *names, "Edge"), rows, "Points a deal"),
                f"{plural(self.deals, 'deal')}. Intervals are 95%. Seed {self.seed}.",
            ],
        )


def match(
    first: str,
    second: str,
    games: int = 1000,
    *,
    score: Score | None = None,
    target: int = HOME,
    time_limit: float = limits.MOVE_SECONDS,
    duplicate: bool = True,
    recorder: Callable[[list[Game]], None] | None = None,
    **run: Unpack[RunOptions],
) -> Match:
    """Play two of `random`, `greedy`, `fast`, `expert` and `cmd:PROGRAM ARGS` against each other.

    `recorder` is given each game in order, as it stood at the end of each of its deals. Without
    `duplicate`, every game has its own cards. From a `score` such as `117-118*`, each player takes
    each side of it.
    """
    names = read_player(first), read_player(second)
    games, target = within("games", games, 1, limits.TRIALS), one_of("target", target, TARGETS)
    if not (isinstance(time_limit, Real) and 0 < time_limit <= limits.MOST_MOVE_SECONDS):
        raise CardOddsError(
            f"time-limit must be above 0 and at most {limits.MOST_MOVE_SECONDS:,} seconds.",
            "time_limit",
        )
    start = read_start(score, target)
    runner, duplicate = Run(**run), read_flag("duplicate", duplicate)
    if runner.scheduler and not {*names} <= {*NAMES}:
        raise CardOddsError(
            "A cmd: player runs on this machine, so it can't use --scheduler.", "scheduler"
        )
    from cardodds.cribbage.contest.series import Contest
    from cardodds.cribbage.engine import referee

    sums = _Sums(
        np.zeros(referee.COLUMNS), np.zeros((referee.COLUMNS, referee.COLUMNS)), (games + 1) // 2
    )
    chunk = min(_CHUNKS.get(name, _PROGRAM_CHUNK) for name in names)
    with (
        closing(
            Contest(names, target, start, time_limit, duplicate, recorder is not None)
        ) as contest,
        closing(runner.chunks(contest, games, chunk, stop=contest.close)) as chunks,
    ):
        for products, totals, recorded in chunks:
            sums.totals += totals
            sums.products += products
            if recorder:
                list(map(recorder, recorded))

    columns = np.eye(referee.COLUMNS)
    rates = [
        sums.rate(columns[count], columns[referee.GAMES])
        for count in (referee.WINS, referee.SKUNKS, referee.SKUNKED, referee.FIRST_DEALER_WINS)
    ]
    mine, theirs = columns[referee.POINTS :].reshape(2, 4, -1)

    def per_deal(name: str, kinds: NDArray[np.float64]) -> Points:
        parts = (*kinds[[HAND, CRIB, PEGGING, HEELS]], kinds.sum(0))
        return Points(name, *(sums.ratio(part, columns[referee.DEALS]) for part in parts))

    win, skunk, skunked, first_dealer = rates
    sides = per_deal(names[0], mine), per_deal(names[1], theirs)
    deals = int(sums.totals[referee.DEALS])
    return Match(
        names,
        games,
        target,
        None if score is None else f"{start[0]}-{start[1]}*",
        runner.seed,
        win,
        skunk,
        skunked,
        first_dealer,
        deals,
        sides,
        per_deal(names[0], mine - theirs),
    )


def read_start(score: Score | None, target: int) -> tuple[int, int]:
    """The first pone's score and the first dealer's."""
    if score is None:
        return 0, 0
    if "*" not in str(score):
        raise AmbiguousError("Put a star on the dealer's score, as in 117-118*.", "score")
    mine, theirs, deals, head_start = read_standing(score, target=target)
    pone, dealer = (theirs, mine) if deals else (mine, theirs)
    return pone - head_start, dealer - head_start


def read_player(player: str) -> str:
    name = str(player).lower()
    if name in NAMES:
        return name
    if name.startswith(PREFIX):
        return player
    raise UnreadableError(
        f"{quoted(player)} is not a player: use {', '.join(NAMES)} or {PREFIX}PROGRAM.", "player"
    )


@dataclass
class _Sums:
    """Sums over pairs of games. A pair shares its cards, so intervals are taken over pairs."""

    totals: NDArray[np.float64]
    products: NDArray[np.float64]
    pairs: int

    def ratio(self, amount: NDArray[np.float64], per: NDArray[np.float64]) -> Estimate:
        """One combination of the columns over another, by the delta method."""
        divisor = float(per @ self.totals)
        value = float(amount @ self.totals) / divisor
        residual = (amount - value * per) * self.pairs / divisor
        squares = float(residual @ self.products @ residual)
        margin = Estimate.of_mean(0, squares, self.pairs).margin
        return Estimate(value, value - margin, value + margin)

    def rate(self, count: NDArray[np.float64], per: NDArray[np.float64]) -> Estimate:
        """Wilson's interval, for as many independent games as would vary as these pairs do."""
        games = float(per @ self.totals)
        share = float(count @ self.totals) / games
        residual = count - share * per
        # One pair more, as uneven as can be, keeps a few level pairs from passing for certainty.
        variance = (float(residual @ self.products @ residual) + 1) / games**2
        worth = share * (1 - share) / variance if 0 < share < 1 else self.pairs
        wilson = Estimate.of_proportion(share * worth, worth)
        return Estimate(share, min(wilson.low, share), max(wilson.high, share))
