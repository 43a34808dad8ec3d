"""How the compiled game asks a strategy written in Python: by a C callback."""

from ctypes import CFUNCTYPE, c_int64
from decimal import Decimal
from functools import partial
from random import Random
from typing import Any

import numpy as np

from cardodds.acey_deucey.betting.knowledge import Knowledge
from cardodds.acey_deucey.rules.amounts import read_choice, read_money
from cardodds.acey_deucey.rules.deal import ACE_HEIGHTS, deal_of
from cardodds.acey_deucey.simulation.packing import Integers
from cardodds.acey_deucey.simulation.strategies import AnyStrategy, PythonStrategy, Setting
from cardodds.acey_deucey.simulation.views import AceView, BetView
from cardodds.errors import ImpossibleError
from cardodds.probability.players import ask

NO_CARD = NO_ANSWER = -1
_CALLBACK = CFUNCTYPE(None, *[c_int64] * 5)


class Asker:
    """`answer` takes a side and a bet in chips, or an ace's height."""

    def __init__(self, setting: Setting, mine: AnyStrategy, seed: int, left: Integers) -> None:
        self.setting, self.left = setting, left
        self.seats = {
            seat: (strategy, Random(seed * setting.players + seat))
            for seat, strategy in enumerate(setting.seats(mine))
            if isinstance(strategy, PythonStrategy)
        }
        self.answer = np.zeros(2, np.int64)
        # No exception can cross C, so it waits here. Only Ctrl-C can strike before it is caught.
        self.failure: BaseException = KeyboardInterrupt()
        self.callback = _CALLBACK(self._ask) if self.seats else None

    def _ask(self, seat: int, first: int, second: int, pot: int, bankroll: int) -> None:
        try:
            (strategy, random), rules = self.seats[seat], self.setting.rules
            left = tuple(self.left.tolist())
            amounts = pot * rules.chip, bankroll * rules.chip
            table = (
                rules,
                self.setting.players,
                *amounts,
                random,
                Knowledge((0,) * 13, left, sum(left)),
            )
            if second == NO_CARD:
                call = strategy.bet.call_ace  # type: ignore[attr-defined]
                self.answer[0] = ask(strategy.name, call, AceView(*table), _read_call)
            else:
                view = BetView(*table, deal_of(rules, first, second))
                side, bet = ask(strategy.name, strategy.bet, view, partial(_read_bet, view))
                self.answer[:] = side, self.setting.chips(bet)
        except BaseException as error:
            self.failure = error


def _read_call(answer: Any) -> int:
    return ACE_HEIGHTS[read_choice("The call", answer, ACE_HEIGHTS)]


def _read_bet(view: BetView, answer: Any) -> tuple[int, Decimal]:
    amount, side = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, None)
    bet = Decimal(0) if amount is None else read_money("A bet", amount)
    if not (bet or view.rules.forced_bet):
        return 0, bet
    if objection := view.odds.objection(bet):
        raise ImpossibleError(f"{objection}.")
    return view.sides.index(read_choice("The side", side or view.odds.side, view.sides)), bet
