"""Scoring and discarding for arrays of card numbers, on every core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardodds import limits
from cardodds.cribbage.analysis.card_arrays import refuse_row, whole_numbers
from cardodds.cribbage.exact import bulk_kernels, throw_totals
from cardodds.cribbage.exact.rank_tables import points_by_ranks
from cardodds.cribbage.exact.throw_tables import Factors, against_random, against_skilled
from cardodds.cribbage.questions import deal_size, read_crib_owner, read_opponent
from cardodds.errors import ImpossibleError, one_of, read_flag, within
from cardodds.probability.runner import cores

# Rows in one task: a few milliseconds' work, so that threads pay and Ctrl-C is heard.
_HANDS, _DEALS = 1 << 19, 1 << 14


def score_many(
    hands: ArrayLike, crib: bool = False, *, jobs: int | None = None
) -> NDArray[np.int16]:
    """The points of each row of five card numbers, with the cut last.

    >>> score_many([[18, 17, 16, 43, 19]]).tolist()
    [29]
    """
    table = _table(hands, 5, "hands")
    points = np.empty(len(table), np.int16)
    tables = points_by_ranks().ravel(), bulk_kernels.suit_points(read_flag("crib", crib))
    _fill(points, table, "hands", _HANDS, jobs, bulk_kernels.score_rows, *tables)
    return points


def discard_many(
    deals: ArrayLike,
    dealer: bool | None = None,
    *,
    pone: bool | None = None,
    partner: bool = False,
    opponent: str | None = None,
    players: int = 2,
    value: str | None = None,
    jobs: int | None = None,
) -> NDArray[np.float64]:
    """What `discard` ranks by, or the `value` named, for each deal and each throw from it.

    The columns follow `itertools.combinations(range(6), 2)` over the places thrown. With three or
    four players there are five, one for each card.

    >>> discard_many([[3, 2, 15, 21, 25, 28]], dealer=True, opponent="random").argmax(1).tolist()
    [1]
    """
    size = deal_size(players)
    table = _table(deals, size, "deals")
    sign = -1 if read_crib_owner(dealer, pone, partner, players) == "opponent" else 1
    skilled = read_opponent(opponent, players) == "skilled"
    if skilled and size == 5:
        raise ImpossibleError("In bulk, a skilled opponent is for 2 players.", "opponent")
    parts = {"net": Factors(1, sign), "hand": Factors(1, 0), "crib": Factors(0, 1)}
    if skilled:
        parts |= {"pegging": Factors(0, 0, 1), "total": Factors(1, sign, 1)}
    ranked_by = "total" if skilled else "net"
    factors = parts[one_of("value", ranked_by if value is None else value, parts)]
    by_ranks = against_skilled(int(sign > 0), factors) if skilled else against_random(size, factors)
    values = np.empty((len(table), len(throw_totals.splits(size))))
    tables = throw_totals.splits(size), throw_totals.options(size), by_ranks, factors
    _fill(values, table, "deals", _DEALS, jobs, bulk_kernels.discard_rows, *tables)
    return values


def _table(cards: ArrayLike, width: int, field: str) -> NDArray[Any]:
    table = whole_numbers(cards, field)
    if table.shape == (0,):
        return table.reshape(0, width)
    if table.shape[1:] != (width,):
        raise ImpossibleError(f"{field} must have shape (n, {width}), not {table.shape}.", field)
    return table


def _fill(
    out: NDArray[Any],
    table: NDArray[Any],
    field: str,
    chunk: int,
    jobs: int | None,
    kernel: Callable[..., int],
    *tables: Any,
) -> None:
    """Run a kernel over the rows; it returns how many it did before meeting a faulty one."""
    native = table.dtype.newbyteorder("=")

    def fill_from(start: int) -> None:
        rows = np.require(table[start : start + chunk], native, ["C", "A"])
        # Seen as unsigned, a negative number is simply too large.
        done = kernel(rows.view(f"u{native.itemsize}"), out[start : start + chunk], *tables)
        if done < len(rows):
            refuse_row(table, start + done, field)

    starts = range(0, len(table), chunk)
    workers = cores() if jobs is None else within("jobs", jobs, 1, limits.JOBS)
    if min(workers, len(starts)) <= 1:
        list(map(fill_from, starts))
    else:
        with ThreadPoolExecutor(workers) as threads:
            list(threads.map(fill_from, starts))
