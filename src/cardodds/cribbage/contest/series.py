"""One chunk of a match: compiled games, with Python stepping in for programs and records."""

import copy
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.contest.programs import Program, dismiss
from cardodds.cribbage.engine import players, referee
from cardodds.cribbage.engine.workspace import new_workspace
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play.asking import Question, make_move
from cardodds.cribbage.play.game import NOBODY, Game
from cardodds.cribbage.play.layout import blank
from cardodds.errors import ImpossibleError


class Chunk(NamedTuple):
    products: NDArray[np.int64]  # of each two of the referee's columns, summed over the pairs
    totals: NDArray[np.int64]
    games: list[list[Game]]  # if recording: each game as it stood at the end of each deal


@dataclass
class Contest:
    """The task that a match gives to the runner."""

    names: tuple[str, str]
    target: int
    scores: tuple[int, int]  # the first pone's and the first dealer's
    time_limit: float
    duplicate: bool
    recording: bool
    _idle: list[dict[int, Program]] = field(default_factory=list)
    _started: list[Program] = field(default_factory=list)
    _closed: bool = False

    def __call__(self, seed: np.uint64, games: int) -> Chunk:
        series, game = blank(referee.Series), blank(Game)
        series.players[:] = [
            NAMES.index(name) if name in NAMES else players.OUTSIDER for name in self.names
        ]
        series.games, series.target, series.seeds = games, self.target, seed
        series.scores[:] = self.scores
        series.duplicate, series.pausing = self.duplicate, self.recording
        rows = np.zeros(((games + 1) // 2, referee.COLUMNS), np.int64)
        strongest = max((code for code in series.players if code != players.OUTSIDER), default=0)
        known, work = players.knowledge(int(strongest)), new_workspace(~seed)
        recorded: list[list[Game]] = [[]]
        with self._programs() as programs:
            while (pause := referee.play_on(series, game, known, work, rows)) != referee.FINISHED:
                if pause == referee.ASKING:
                    _ask(programs[rules.player_in(game, rules.seat_to_move(game))], game)
                    continue
                recorded[-1].append(copy.copy(game))
                if game.winner != NOBODY:
                    recorded.append([])
        return Chunk(rows.T @ rows, rows.sum(0), recorded[:-1])

    def close(self) -> None:
        """Stop every program, even in mid-move, which ends the chunks that use them."""
        self._closed = True
        dismiss([self._started.pop() for _ in range(len(self._started))])

    @contextmanager
    def _programs(self) -> Iterator[dict[int, Program]]:
        """Programs serve one chunk at a time, and stay running for the next."""
        try:
            programs = self._idle.pop()
        except IndexError:
            programs = {}
        for player, name in enumerate(self.names):
            if name not in NAMES and player not in programs:
                programs[player] = Program(name, self.time_limit)
                self._started.append(programs[player])
        if self._closed:  # any that started too late are left for the match's last `close`
            raise CancelledError
        yield programs
        self._idle.append(programs)


def _ask(program: Program, game: Game) -> None:
    question = Question.from_game(game)
    cards = program.answer(question)
    try:
        make_move(game, cards)
    except ImpossibleError as error:
        raise program.fault(
            f"made an illegal move: {error} It was asked: {question.to_json()}"
        ) from None
