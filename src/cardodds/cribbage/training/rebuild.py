"""Rebuilding the shipped tables in order, carrying on from wherever a run was stopped."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cardodds.cribbage import tables
from cardodds.cribbage.engine import model, players, stakes
from cardodds.cribbage.engine.holdings import KEEP_SETS
from cardodds.cribbage.engine.throwing import opponent
from cardodds.cribbage.exact import throw_tables
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import FIVE_CARD, read_rules
from cardodds.cribbage.training import board, exact, outcomes, pegging, throws, tree
from cardodds.cribbage.training.endgame import rounds
from cardodds.cribbage.training.steps import counter, save
from cardodds.cribbage.training.variants import five_card, five_card_board, self_play
from cardodds.cribbage.variants import five_card_chances, habits, search
from cardodds.probability import Progress
from cardodds.probability.runner import cores

_TREMBLE = 0.005


class Size(NamedTuple):
    """How much work each table gets. The shipped ones are built at the usual size."""

    throw_rounds: int = throws.ROUNDS
    rough_iterations: int = 15
    iterations: int = 60
    plays: int = outcomes.PLAYS
    endgame_rounds: tuple[rounds.Round, ...] = rounds.ROUNDS
    most_need: int = model.REACH
    blind_deals: int = board.DEALS
    gain_deals: int = board.GAIN_DEALS
    five_card_iterations: int = five_card.ITERATIONS
    five_card_deals: int = five_card_board.DEALS
    self_play_deals: int = self_play.DEALS


USUAL = Size()
type Step = Callable[[Path, Progress, Size], None]


def rebuild(
    names: Sequence[str], work: Path, progress: Callable[[str, int, int], None], size: Size = USUAL
) -> None:
    """Rebuild the named tables from the others; with no names, all of them from nothing."""
    # Throws and pegging depend on each other, so a rough solve comes before the real one.
    everything: list[tuple[str, Step]] = [
        ("exact", _exact),
        ("throws without pegging", partial(_throws, with_pegging=False)),
        ("rough pegging", partial(_pegging, rough=True)),
        ("throws", _throws),
        ("pegging", _pegging),
        ("outcomes", _outcomes),
        ("endgame", _endgame),
        ("board", _board),
        ("variants", _variants),
    ]
    work /= "-".join(sorted({*names})) or "all"
    for name, step in everything:
        folder = work / name
        if (name in names or not names) and not (folder / "done").exists():
            folder.mkdir(parents=True, exist_ok=True)
            progress(name, 0, 1)
            step(folder, partial(progress, name), size)
            (folder / "done").touch()
    shutil.rmtree(work)


def _exact(work: Path, progress: Progress, size: Size) -> None:
    exact.build_rank_points()


def _throws(work: Path, progress: Progress, size: Size, with_pegging: bool = True) -> None:
    by_keep = tables.read("pegging", "by_keep") if with_pegging else np.zeros((2, len(KEEP_SETS)))
    _ship(
        "throws", **throws.build(by_keep, size.throw_rounds, counter(progress, size.throw_rounds))
    )


def _pegging(work: Path, progress: Progress, size: Size, rough: bool = False) -> None:
    iterations = size.rough_iterations if rough else size.iterations
    whole, rates = tree.grow(), tables.read("throws", "keep_rates")
    done = counter(progress, iterations)
    solved = pegging.pack(
        whole, pegging.solve(whole, rates, iterations, _TREMBLE, done, work / "solver.npz")
    )
    by_keep = np.zeros((2, len(KEEP_SETS)))
    by_keep[:, KEEP_SETS] = pegging.best_replies(
        whole, rates, pegging.unpack(whole, solved)
    ).by_keep
    children = np.diff(solved.first_child, prepend=0).astype(np.uint8)
    widths = np.diff(solved.first_lot, prepend=0).astype(np.uint16)
    _ship("pegging", children=children, widths=widths, lots=solved.lots, by_keep=by_keep)


def _outcomes(work: Path, progress: Progress, size: Size) -> None:
    _ship("outcomes", **outcomes.build(size.plays, counter(progress, 2)))


def _endgame(work: Path, progress: Progress, size: Size) -> None:
    done = counter(progress, len(size.endgame_rounds))
    _ship("endgame", **rounds.build(size.endgame_rounds, size.most_need, done, work))


def _board(work: Path, progress: Progress, size: Size) -> None:
    blind = board.sample_deals(players.knowledge(players.FAST), size.blind_deals)
    solve = partial(board.solve, *blind, tables.read("outcomes", "pone_first_overall"))
    gains, endgame = np.zeros((HOME, HOME)), tables.read("endgame", "wins")
    whole = model.shipped(endgame=True, play=True, outcomes=True)
    known = players.knowledge_of(whole, stakes.for_playing(solve(gains, endgame)))

    def row(dealer: int) -> None:
        file = work / f"{dealer}.npz"
        if not file.exists():
            save(file, gains=board.gains_in_row(known, dealer, size.gain_deals))
        with np.load(file) as saved:
            gains[dealer] = saved["gains"]

    with ThreadPoolExecutor(cores()) as threads:
        longest_first = reversed(range(HOME - board.WATCHED, HOME))
        for finished, _ in enumerate(threads.map(row, longest_first), 1):
            progress(finished, board.WATCHED)
    _ship("board", chances=solve(board.smooth(gains), endgame))


def _variants(work: Path, progress: Progress, size: Size) -> None:
    done = counter(progress, 4)
    solved = five_card.build(size.five_card_iterations, size.five_card_deals)
    _ship(f"variants/{FIVE_CARD.name}", **solved)
    done()
    for rules in read_rules(players=3), read_rules(players=4), read_rules(lowball=True):
        _ship(f"variants/{rules.name}", **self_play.build(rules, size.self_play_deals))
        done()


def _ship(table: str, **arrays: Any) -> None:
    save(tables.FOLDER / f"{table}.npz", compress=True, **arrays)
    forget_tables()


def forget_tables() -> None:
    """Have whatever was made from the tables be made again."""
    for reader in (
        tables.read,
        throw_tables.against_skilled,
        opponent.skilled,
        players.knowledge,
        stakes.stakes,
        model.shipped,
        model.strategy,
        model.networks,
        model.habits,
        model.pegs,
        habits.skilled_rates,
        search.policy_for,
        five_card_chances.stakes_for,
    ):
        reader.cache_clear()
