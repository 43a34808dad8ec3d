"""Matches on duplicate deals: every shuffle is played once with each side as the first dealer."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from numbers import Real
from typing import Any, Literal, Unpack, overload

from cardodds import limits
from cardodds.cribbage.contest.deals import Deals
from cardodds.cribbage.contest.outcome import Match as Match
from cardodds.cribbage.contest.outcome import Sums, outcome
from cardodds.cribbage.contest.programs import Programs
from cardodds.cribbage.contest.table import Table
from cardodds.cribbage.contest.terms import Entrant, Terms, read_entrants, read_start
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.play.scores import Score
from cardodds.errors import CardOddsError, one_of, read_flag, within
from cardodds.probability import Run, RunOptions
from cardodds.probability.runner import Columns
from cardodds.results import Rows

ROWS = ("games", "deals")
# Games in a chunk, by the slowest player: a fraction of a second's work, in whole sets.
_COMPILED_CHUNKS = {"random": 10_000, "greedy": 2_000, "fast": 2_000, "expert": 20}
_CHUNK, _SLOW_CHUNK = 120, 12


@overload
def match(
    first: Entrant, second: Entrant, *more: Entrant | int, rows: None = None, **options: Any
) -> Match: ...
@overload
def match(
    first: Entrant,
    second: Entrant,
    *more: Entrant | int,
    rows: Literal["games", "deals"],
    **options: Any,
) -> Rows: ...
def match(  # type: ignore[misc]
    first: Entrant,
    second: Entrant,
    *more: Entrant | int,
    games: int = 1000,
    variant: str | None = None,
    players: int = 2,
    lowball: bool = False,
    target: int | None = None,
    score: Score | None = None,
    rows: str | None = None,
    time_limit: float = limits.MOVE_SECONDS,
    duplicate: bool = True,
    recorder: Callable[[Any], None] | None = None,
    **run: Unpack[RunOptions],
) -> Match | Rows:
    """Play a match. Name a player for each side, and then, if you like, the number of games.

    A player is `random`, `greedy`, `fast`, `expert`, `cmd:PROGRAM ARGS`, or any callable that takes
    a `Question` and returns its cards. With `rows`, the answer has a row for each of the `games` or
    `deals`. Without `duplicate`, every game has its own cards. From a `score` such as `117-118*`,
    each player takes each side of it. `recorder` is given each game in order, for `record_of`.

    >>> match(lambda asked: asked.legal[: 1 if asked.cut else 2], "random", 10, seed=1).games
    10
    """
    entrants: list[Any] = [first, second, *more]
    if more and not (isinstance(more[-1], str) or callable(more[-1])):
        games = entrants.pop()
    rules = read_rules(variant, players, lowball, target)
    terms = Terms(
        read_entrants(entrants, rules),
        rules,
        read_start(score, rules),
        read_flag("duplicate", duplicate),
    )
    games, runner = within("games", games, 1, limits.TRIALS), Run(**run)
    if not (isinstance(time_limit, Real) and 0 < time_limit <= limits.MOST_MOVE_SECONDS):
        raise CardOddsError(
            f"time-limit must be above 0 and at most {limits.MOST_MOVE_SECONDS:,} seconds.",
            "time_limit",
        )
    if runner.scheduler and terms.has_programs:
        raise CardOddsError(
            "A cmd: player runs on this machine, so it can't use --scheduler.", "scheduler"
        )
    chunks = partial(_chunks, terms, games, runner, time_limit)
    if rows is not None:
        if recorder:
            raise CardOddsError("Ask for rows or for a record, not both.", "rows")
        by_deal = one_of("rows", rows, ROWS) == "deals"
        return Rows(
            games,
            runner.seed,
            partial(_rows, partial(chunks, terms.is_compiled), by_deal),
            [_sides(terms)],
            "game" if by_deal else "row",
        )

    sums = Sums()
    with closing(chunks(recorder is not None)) as played:
        for table, recorded in played:
            sums.add(table.sums(rules) if isinstance(table, Deals) else table)
            if recorder:
                list(map(recorder, recorded))
    return outcome(terms, runner.seed, sums)


def _chunks(
    terms: Terms, games: int, runner: Run, time_limit: float, recording: bool
) -> Generator[tuple[Any, list[Any]]]:
    if terms.is_compiled:
        from cardodds.cribbage.contest.series import Series

        chunk = min(_COMPILED_CHUNKS[name] for name in terms.names)
        yield from runner.chunks(Series(terms, recording), games, chunk)
        return
    chunk = _SLOW_CHUNK if terms.has_programs or "expert" in terms.names else _CHUNK
    with closing(Programs(time_limit)) as programs:
        table = Table(terms, recording, programs)
        # Programs are processes already, and threads can stop them in mid-move.
        yield from runner.chunks(table, games, chunk, programs.close, not terms.has_programs)


def _rows(
    chunks: Callable[[], Generator[tuple[Any, list[Any]]]], by_deal: bool
) -> Generator[Columns]:
    done = 0
    with closing(chunks()) as played:
        for table, recorded in played:
            deals = table if isinstance(table, Deals) else Deals.of_compiled(recorded)
            columns = deals.by_deal() if by_deal else deals.by_game()
            yield columns | {"game": columns["game"] + done + 1}
            done += len(deals.lasts)


def _sides(terms: Terms) -> str:
    return " ".join(f"Side {side} is {name}." for side, name in enumerate(terms.names, 1))
