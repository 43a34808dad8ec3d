"""A chunk of a match on the compiled referee: six-card games between built-in players."""

import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.contest.terms import Terms
from cardodds.cribbage.engine import players, referee
from cardodds.cribbage.engine.workspace import new_workspace
from cardodds.cribbage.play.game import NOBODY, Game
from cardodds.layout import blank


@dataclass
class Series:
    """The task that a match gives to the runner."""

    terms: Terms
    recording: bool

    def __call__(self, seed: np.uint64, games: int) -> tuple[NDArray[np.int64], list[list[Game]]]:
        """Each pair's sums; and if recording, each game as it stood at the end of each deal."""
        terms, series, game = self.terms, blank(referee.Series), blank(Game)
        series.players[:] = [*map(NAMES.index, terms.names)]
        series.games, series.target, series.seeds = games, terms.rules.target, seed
        series.scores[:] = terms.start or 0
        series.duplicate, series.pausing = terms.duplicate, self.recording
        sums = np.zeros(((games + 1) // 2, referee.COLUMNS), np.int64)
        known, work = players.knowledge(int(series.players.max())), new_workspace(~seed)
        recorded: list[list[Game]] = [[]]
        while referee.play_on(series, game, known, work, sums) != referee.FINISHED:
            recorded[-1].append(copy.copy(game))
            if game.winner != NOBODY:
                recorded.append([])
        return sums, recorded[:-1]
