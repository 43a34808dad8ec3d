"""Playing duplicate deals: the first player takes each seat in turn, with the same cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import SUIT_NAMES
from cardodds.compiled import lean_kernel
from cardodds.layout import Records, blanks
from cardodds.probability.players import ask, name_of
from cardodds.tricks.contest.view import View, view_of
from cardodds.tricks.engine import playouts
from cardodds.tricks.engine.thinking import think
from cardodds.tricks.engine.workspace import (
    ASKED,
    GREEDY,
    RANDOM,
    SKILLED,
    Workspace,
    new_workspace,
)
from cardodds.tricks.games import PLAYERS, Game
from cardodds.tricks.model.deal import OVER, Deal, are_allies
from cardodds.tricks.model.rules import Rules, rules_of
from cardodds.tricks.model.scoring import is_made, score
from cardodds.tricks.model.table import Table, cards_in
from cardodds.tricks.position import read_move

type Player = str | Callable[[View], Any]

STYLES = dict(zip(PLAYERS, (RANDOM, GREEDY, SKILLED, ASKED), strict=True))
# An outcome's columns. Those that come in pairs are the first player's, then the others'.
POINTS, CONTRACTS, MADE, TRICKS, COLUMNS = 0, 2, 4, 6, 7


def expert_move(table: Table, seed: int) -> int:
    moves = table.legal()
    return moves[0] if len(moves) == 1 else think(table, seed, choosing=True)[0].move


@dataclass(frozen=True)
class Referee:
    game: Game
    first: Player
    second: Player

    @property
    def sides(self) -> int:
        """How many times each shuffle is played."""
        return 2 if self.game.partners else self.game.players

    def outcomes(self, seed: np.uint64, deals: int) -> NDArray[np.float64]:
        return self._play(seed, deals)[0]

    def rows(self, seed: np.uint64, deals: int) -> dict[str, NDArray[Any]]:
        outcomes, starts, ends = self._play(seed, deals)
        seats = np.arange(deals) % self.sides
        game, told = self.game, []
        for seat, start, end in zip(seats, starts, ends, strict=True):
            table = Table.of(game, start)
            table.deal = end
            bids = enumerate(end.bids[: end.bids_made].tolist())
            told.append(
                (
                    " ".join(map(str, cards_in(start.hands[seat]))),
                    " ".join(map(str, cards_in(start.turned))),
                    "" if table.trump is None else SUIT_NAMES[table.trump],
                    ",".join(table.bid_text(bid, place) for place, bid in bids),
                )
            )
        texts = dict(zip(("hand", "turned", "trump", "bids"), np.array(told).T, strict=True))
        return {
            "deal": np.arange(deals),
            "seat": seats + 1,
            **texts,
            "tricks": outcomes[:, TRICKS].astype(np.int64),
            "made": outcomes[:, MADE] > 0,
            "points": outcomes[:, POINTS],
            "other_points": outcomes[:, POINTS + 1],
            "edge": outcomes[:, POINTS] - outcomes[:, POINTS + 1],
        }

    def _play(
        self, seed: np.uint64, deals: int
    ) -> tuple[NDArray[np.float64], Records[Deal], Records[Deal]]:
        """Each deal's outcome, and the deal before and after."""
        rules, random = rules_of(self.game), Random(int(seed))
        starts, ends = blanks(Deal, deals), blanks(Deal, deals)
        outcomes = np.zeros((deals, COLUMNS))
        workspace = new_workspace(self.game.name, [], seed)
        styles = [
            STYLES[each] if isinstance(each, str) else ASKED for each in (self.first, self.second)
        ]
        _deal_all(rules, starts, workspace, self.sides)
        if ASKED in styles:
            for place in range(deals):
                _seat(rules, workspace, place % self.sides, *styles)
                ends[place] = self._ask_through(
                    starts[place], place % self.sides, workspace, random
                )
        else:
            _play_all(rules, starts, ends, workspace, self.sides, *styles)
        _score_all(rules, ends, self.sides, outcomes)
        return outcomes, starts, ends

    def _ask_through(self, start: Deal, seat: int, workspace: Workspace, random: Random) -> Deal:
        table = Table.of(self.game, start)
        while table.phase != OVER:
            player = self.first if table.turn % self.sides == seat else self.second
            if callable(player):
                view = view_of(table, random)
                move = ask(name_of(player), player, view, partial(read_move, table))
            elif player == "expert":
                move = expert_move(table, random.getrandbits(63))
            else:
                move = playouts.choose(table.rules, table.deal, workspace)
            table.push(move)
        return table.deal


@lean_kernel
def _deal_all(rules: Rules, deals: Records[Deal], workspace: Workspace, sides: int) -> None:
    for place in range(len(deals)):
        if place % sides:
            deals[place] = deals[place - 1]
        else:
            playouts.shuffle(rules, deals[place], workspace)


@lean_kernel
def _seat(rules: Rules, workspace: Workspace, seat: int, first: int, second: int) -> None:
    for other in range(rules.players):
        workspace.styles[other] = first if are_allies(rules, seat, other) else second


@lean_kernel
def _play_all(
    rules: Rules,
    starts: Records[Deal],
    ends: Records[Deal],
    workspace: Workspace,
    sides: int,
    first: int,
    second: int,
) -> None:
    for place in range(len(starts)):
        ends[place] = starts[place]
        _seat(rules, workspace, place % sides, first, second)
        playouts.play_out(rules, ends[place], workspace)


@lean_kernel
def _score_all(
    rules: Rules, ends: Records[Deal], sides: int, outcomes: NDArray[np.float64]
) -> None:
    for place in range(len(ends)):
        deal, seat, outcome = ends[place], place % sides, outcomes[place]
        for other in range(sides):
            share = 1.0 if other == seat else 1 / (sides - 1)
            outcome[POINTS + (other != seat)] += share * score(rules, deal, other)
        for other in range(rules.players):
            theirs = not are_allies(rules, seat, other)
            if not rules.calls_trumps or other == deal.maker:
                outcome[CONTRACTS + theirs] += 1
                outcome[MADE + theirs] += is_made(rules, deal, other)
            if not theirs:
                outcome[TRICKS] += deal.taken[other]
