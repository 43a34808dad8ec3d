"""`tricks.match`: two players on duplicate deals."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.errors import one_of, read_flag, within
from cardodds.probability import Estimate, Run
from cardodds.probability.players import name_of
from cardodds.results import Report, Result, Rows, Table, percent, plural, points, signed
from cardodds.tricks.contest.referee import CONTRACTS, MADE, POINTS, STYLES, Player, Referee
from cardodds.tricks.games import Game, HouseRules, read_game

# Shuffles in a chunk, by the slower player: a fraction of a second's work.
_SHUFFLES = {"random": 4_000, "greedy": 4_000, "fast": 2_000, "expert": 1}
_PYTHON_SHUFFLES = 25


@dataclass(frozen=True)
class Match(Result):
    """`edge` is the first player's points less those of one of the others, or of the other side."""

    game: Game
    players: tuple[str, str]
    deals: int
    seed: int
    edge: Estimate
    points: Estimate
    other_points: Estimate
    made: Estimate | None  # of the first player's bids; None in Euchre if it never called trumps
    other_made: Estimate | None

    nullable = ("made", "other_made")

    def fields(self) -> dict[str, Any]:
        return super().fields() | {"game": self.game.name, "hand_size": self.game.hand_size}

    def report(self) -> Report:
        (first, second), game = self.players, self.game
        seats = "as a partnership" if game.partners else f"in one seat of {game.players}"
        rows = [
            (name, points(mean), "" if made is None else percent(made))
            for name, mean, made in (
                (first, self.points, self.made),
                (second, self.other_points, self.other_made),
            )
        ]
        close = " That is too close to call." * self.edge.covers(0)
        return Report(
            f"{first} scored {signed(self.edge)} points a deal against {second}, "
            f"{seats} at {game.title}.{close}",
            [
                Table(("Player", "Points a deal", "Bids made"), rows),
                f"{plural(self.deals, 'deal')} of {plural(game.hand_size, 'card')} each. "
                f"Intervals are 95%. Seed {self.seed}.",
            ],
        )


@overload
def match(
    first: Player, second: Player, *, game: str, rows: Literal[False] = False, **options: Any
) -> Match: ...
@overload
def match(
    first: Player, second: Player, *, game: str, rows: Literal[True], **options: Any
) -> Rows: ...
def match(
    first: Player,
    second: Player,
    *,
    game: str,
    deals: int = 1000,
    players: int | None = None,
    hand_size: int | None = None,
    house: HouseRules = None,
    rows: bool = False,
    **run: Any,
) -> Match | Rows:
    """Play `first` in one seat, or as one partnership, with `second` in every other seat.

    A player is `random`, `greedy`, `fast`, `expert`, or any callable that takes a `View` and
    returns one of its `legal` moves. Each shuffle is played once from each seat, and each of those
    counts as a deal. With `rows`, the answer has a row for each deal.

    >>> match("greedy", lambda view: view.legal[0], game="euchre", deals=40, seed=1).edge.low > 0
    True
    """
    referee = read_match(first, second, game, deals, players, hand_size, house)
    runner, contestants = Run(**run), (referee.first, referee.second)
    chunk = referee.sides * min(
        _PYTHON_SHUFFLES if callable(each) else _SHUFFLES[each] for each in contestants
    )
    python = any(map(callable, contestants))
    if read_flag("rows", rows):
        chunks = partial(runner.rows, "deal", referee.rows, deals, chunk, python)
        return Rows(deals, runner.seed, chunks)
    products = runner.total(partial(_products, referee), deals, chunk, python)
    first_name, second_name = (name_of(each) if callable(each) else each for each in contestants)
    columns = np.eye(len(products))
    shuffles, played, outcome = columns[0], columns[1], columns[2:]

    def ratio(amount: NDArray[np.float64], per: NDArray[np.float64]) -> Estimate:
        """By the delta method, over shuffles, since the deals of one share their cards."""
        count, divisor = shuffles @ products @ shuffles, per @ products @ shuffles
        value = float(amount @ products @ shuffles / divisor)
        residual = (amount - value * per) * count / divisor
        margin = Estimate.of_mean(0, residual @ products @ residual, count).margin
        return Estimate(value, value - margin, value + margin)

    def rate(side: int) -> Estimate | None:
        if not (contracts := outcome[CONTRACTS + side] @ products @ shuffles):
            return None
        made = ratio(outcome[MADE + side], outcome[CONTRACTS + side])
        wilson = Estimate.of_proportion(made.value * contracts, contracts)
        low, high = min(made.low, wilson.low), max(made.high, wilson.high)
        return Estimate(made.value, max(0.0, low), min(1.0, high))

    ours, theirs = outcome[POINTS], outcome[POINTS + 1]
    means = (ratio(amount, played) for amount in (ours - theirs, ours, theirs))
    edge, own, other = means
    return Match(
        referee.game,
        (first_name, second_name),
        deals,
        runner.seed,
        edge,
        own,
        other,
        rate(0),
        rate(1),
    )


def read_match(
    first: Player,
    second: Player,
    game: str,
    deals: int = 1000,
    players: int | None = None,
    hand_size: int | None = None,
    house: HouseRules = None,
) -> Referee:
    within("deals", deals, 1, limits.TRIALS)
    one, other = (
        each if callable(each) else one_of("player", str(each).lower(), STYLES)
        for each in (first, second)
    )
    return Referee(read_game(game, players, hand_size, house), one, other)


def _products(referee: Referee, seed: np.uint64, deals: int) -> NDArray[np.float64]:
    """Sums of products over shuffles, of 1, the number of deals, and their outcomes' totals."""
    outcomes = np.column_stack([np.ones(deals), referee.outcomes(seed, deals)])
    totals = np.add.reduceat(outcomes, np.arange(0, deals, referee.sides, dtype=np.intp))
    totals = np.column_stack([np.ones(len(totals)), totals])
    return np.asarray(totals.T @ totals)
