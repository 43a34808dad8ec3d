"""Whole games beside `open_spiel`, and advice from Python and the command."""

import random
import time
from collections.abc import Iterator
from functools import partial

import pyspiel

from benchmarks.timing import CARDODDS, Row, command, one_core, seconds
from cardodds import cribbage
from cardodds.cards import PACK
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.laying import Play

MATCHES = [
    ("random", "random", 40_000, 200_000),
    ("fast", "fast", 4_000, 4_000),
    ("expert", "greedy", 300, 160),
]
COMMANDS = [
    "discard AS AH 4S 6D 7D 8C --dealer",
    "discard AS AH 4S 6D 7D 8C --score 111*-102",
    "peg 2 4 7 J --pone",
    "peg 2 4 7 J --score 111-102*",
    "board 97*-102",
]


def rows() -> Iterator[Row]:
    peer = seconds(partial(_open_spiel_games, 200)) / 200
    for first, second, games, target in MATCHES:
        each = seconds(partial(cribbage.match, first, second, games, seed=1, jobs=1), 3) / games
        measured = f"{peer / each:.3g} times `open_spiel`'s random games"
        yield Row(f"`{first}` against `{second}`", measured, 1 / each, "games/s", target)

    luck = random.Random(1)
    deals = [luck.sample(PACK, 7) for _ in range(40)]
    texts = [" ".join(map(str, deal[:6])) for deal in deals]
    each = seconds(
        lambda: [cribbage.discard(text, dealer=True).best.total for text in texts]
    ) / len(texts)
    yield Row("skilled `discard` from Python", "mean", each * 1e3, "ms", 1, lower_is_better=True)
    for what, score in (("for points", None), ("at a score", "105-108")):
        leads = [
            partial(cribbage.peg, deal[:4], pone=True, thrown=deal[4:6], cut=deal[6], score=score)
            for deal in deals
        ]
        yield Row(
            f"`peg` from Python, {what}",
            "slowest lead",
            _slowest(leads),
            "ms",
            20,
            lower_is_better=True,
        )
    expert = cribbage.bot("expert", seed=1)
    questions = [
        Question.in_play(Play.seen_by(0, deal[:4]), deal[:4], deal[4:6], deal[6], (108, 110))
        for deal in map(tuple, deals)
    ]
    questions += [Question.at_throw(0, deal[:6], (102, 99)) for deal in deals]
    slowest = _slowest([partial(expert.answer, question) for question in questions])
    yield Row("one decision by `expert`", "slowest", slowest, "ms", 50, lower_is_better=True)

    for words in COMMANDS:
        wall, megabytes = command(CARDODDS, "cribbage", *words.split(), repeats=5)
        yield Row(
            f"`cardodds cribbage {words}`",
            f"{megabytes:.0f} MB",
            wall,
            "s",
            1.2,
            lower_is_better=True,
        )


def _slowest(questions: list[partial]) -> float:
    def milliseconds(ask: partial) -> float:
        start = time.process_time()
        ask()
        return 1e3 * (time.process_time() - start)

    with one_core():
        return max(min(milliseconds(ask) for _ in range(3)) for ask in questions)


def _open_spiel_games(games: int) -> None:
    game, luck = pyspiel.load_game("cribbage"), random.Random(1)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(luck.choice(state.legal_actions()))
