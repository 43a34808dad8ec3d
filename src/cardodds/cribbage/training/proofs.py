"""Measurements of the engine that take too long for the tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from cardodds.cribbage import tables
from cardodds.cribbage.contest.matches import match
from cardodds.cribbage.contest.terms import read_start
from cardodds.cribbage.engine import model, stakes
from cardodds.cribbage.engine.holdings import KEEPS, RANKS_HELD
from cardodds.cribbage.play.game import Game
from cardodds.cribbage.play.rules import SIX_CARD
from cardodds.cribbage.training import pegging, tree
from cardodds.cribbage.training.steps import counter
from cardodds.probability import Estimate, Progress, RunOptions
from cardodds.probability.runner import choose_seed
from cardodds.results import Fields, Report, Result, Table, percent, plural, signed

BOARD_SCORES = (
    *("120*-120", "120*-118", "119*-119", "119*-115", "118*-118", "118*-112", "117*-116"),
    *("116*-120", "115*-111", "113*-117", "111*-109", "108*-113", "104*-112", "101*-107"),
    *("98*-116", "96*-111", "110*-96", "94*-103", "90*-95", "87*-112"),
)


@dataclass(frozen=True)
class Solution(Result):
    """`value` is pone's pegging less the dealer's; the true one is within `exploitability`."""

    keeps: str
    value: float
    exploitability: float

    def report(self) -> Report:
        return Report(
            f"With {self.keeps} keeps, the strategy loses {self.exploitability:.4f} points a deal "
            "to an exact best reply. "
            f"Pone's pegging less the dealer's is {signed(self.value, 4)}."
        )


@dataclass(frozen=True)
class Tenth(Fields):
    low: float
    deals: int
    given: float
    won: Estimate


@dataclass(frozen=True)
class Calibration(Result):
    table = "tenths"

    games: int
    seed: int
    first_dealer_wins: Estimate
    tenths: tuple[Tenth, ...]

    def report(self) -> Report:
        worst = max(abs(tenth.won.value - tenth.given) for tenth in self.tenths)
        rows = [
            (
                f"{tenth.low:.0%} to {tenth.low + 0.1:.0%}",
                f"{tenth.deals:,}",
                percent(tenth.given),
                percent(tenth.won),
            )
            for tenth in self.tenths
        ]
        return Report(
            f"Over {self.games:,} games, the board's worst tenth is {100 * worst:.2f} points out. "
            f"The first dealer won {percent(self.first_dealer_wins)}.",
            [Table(("Dealer's chance", "Deals", "Given", "Won"), rows), f"Seed {self.seed}."],
        )


@dataclass(frozen=True)
class Start(Fields):
    score: str
    given: float
    won: Estimate

    @property
    def beyond(self) -> float:
        """How far the chance given lies outside the interval."""
        return max(self.won.low - self.given, self.given - self.won.high, 0)


@dataclass(frozen=True)
class BoardCheck(Result):
    table = "starts"

    games: int
    seed: int
    starts: tuple[Start, ...]

    def report(self) -> Report:
        worst = max(self.starts, key=lambda start: start.beyond)
        rows = [(each.score, percent(each.given), percent(each.won)) for each in self.starts]
        return Report(
            f"At {plural(len(rows), 'score')} of {self.games:,} games each, the board is at most "
            f"{100 * worst.beyond:.2f} points outside the interval of the result.",
            [Table(("Score", "Given", "Won"), rows), f"Seed {self.seed}."],
        )


def board_check(games: int, scores: Sequence[str], **run: Unpack[RunOptions]) -> BoardCheck:
    """The dealer's chance from each score, against whole games between two experts."""
    seed, starts, progress = choose_seed(run.get("seed")), [], run.get("progress")
    done = counter(progress, len(scores or BOARD_SCORES))
    for place, score in enumerate(scores or BOARD_SCORES):
        options: RunOptions = {**run, "seed": seed + place, "progress": None}
        played = match("expert", "expert", games, score=score, duplicate=False, **options)
        pone, dealer = read_start(score, SIX_CARD) or (0, 0)
        given = float(stakes.chances()[0, dealer, pone])
        starts.append(Start(f"{dealer}*-{pone}", given, played.first_dealer_wins))
        done()
    return BoardCheck(games, seed, tuple(starts))


def exploitability() -> Solution:
    whole, rates = tree.grow(), tables.read("throws", "keep_rates")
    replies = pegging.best_replies(whole, rates, pegging.unpack(whole, model.strategy()))
    return Solution("skilled", replies.value, replies.exploitability)


def equilibrium(iterations: int, progress: Progress | None = None, lowest: int = 0) -> Solution:
    """For four random cards each, from the ranks `lowest` and up."""
    whole, rates = tree.grow(lowest), np.tile(RANKS_HELD[KEEPS, 0] >= lowest, (2, 1)).astype(float)
    average = pegging.solve(whole, rates, iterations, done=counter(progress, iterations))
    replies = pegging.best_replies(whole, rates, average)
    return Solution("random", replies.value, replies.exploitability)


def calibration(games: int, **run: Unpack[RunOptions]) -> Calibration:
    chances = stakes.chances()[0]
    sums, squares = np.zeros((10, 3)), np.zeros(10)

    def note(deals: list[Game]) -> None:
        scores, tenths = [0, 0], np.zeros_like(sums)
        for deal in deals:
            chance = chances[scores[deal.dealer], scores[1 - deal.dealer]]
            tenths[min(int(chance * 10), 9)] += (
                1,
                chance,
                (deals[-1].winner == deal.dealer) - chance,
            )
            scores = deal.scores.tolist()
        # A game's deals share its result, so the intervals are taken over games.
        sums[:] += tenths
        squares[:] += tenths[:, 2] ** 2

    played = match("expert", "expert", games, duplicate=False, recorder=note, **run)
    found = []
    for tenth, (deals, given, surplus) in enumerate(sums.tolist()):
        if deals:
            margin = Estimate.of_mean(surplus, squares[tenth], games).margin * games / deals
            won = (given + surplus) / deals
            found.append(
                Tenth(
                    tenth / 10, int(deals), given / deals, Estimate(won, won - margin, won + margin)
                )
            )
    return Calibration(played.games, played.seed, played.first_dealer_wins, tuple(found))
