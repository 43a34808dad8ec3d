"""Builds the `endgame` table, in rounds of self-play.

In a round each seat learns its cards against the other, then learns how its keeps turn out, and
then shifts part of the way to the keeps that this favours. The steps shorten from round to round,
so that the two seats settle instead of chasing each other.
"""

import copy
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.engine import model
from cardodds.cribbage.engine.endgame.cards import Reading
from cardodds.cribbage.engine.endgame.keeps import FIRST_NETWORK
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.holdings import KEEPS, with_parts
from cardodds.cribbage.engine.model import RATE_STEPS, REACH, USUAL_RATE, Endgame, Habits
from cardodds.cribbage.engine.shows import SHOW_POINTS
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.training.endgame import habits, self_play
from cardodds.cribbage.training.endgame.learning import Blame, new_networks
from cardodds.cribbage.training.endgame.self_play import Deal, Lesson, Scores
from cardodds.cribbage.training.steps import save
from cardodds.layout import blank, blanks

type Table = dict[str, NDArray[Any]]

_WEIGHTS = ("rows", "middle", "outputs")
_RATES = tuple(Habits.__annotations__)
_SEATS = (PONE, DEALER)
_BATCH = 20_000  # deals, after which each seat meets what the other has learned


class Round(NamedTuple):
    card_deals: int  # for each seat
    card_steps: tuple[float, float]  # the first and the last
    keep_deals: int
    keep_steps: tuple[float, float]
    shift: float  # of the way to the keeps that now seem best


ROUNDS = (
    Round(300_000, (0.02, 0.015), 800_000, (0.015, 0.002), 0.9),
    Round(700_000, (0.02, 0.01), 1_500_000, (0.01, 0.001), 0.7),
    Round(1_000_000, (0.015, 0.008), 2_000_000, (0.008, 0.0005), 0.5),
    Round(1_500_000, (0.012, 0.008), 3_000_000, (0.006, 0.0005), 0.5),
    Round(2_000_000, (0.01, 0.006), 4_000_000, (0.005, 0.0003), 0.4),
    Round(4_000_000, (0.008, 0.002), 10_000_000, (0.01, 0.0002), 0.45),
    Round(1_600_000, (0.002, 0.0), 16_000_000, (0.008, 0.0001), 0.45),
    Round(0, (0.0, 0.0), 32_000_000, (0.005, 0.0), 0.3),
)


def build(
    rounds: tuple[Round, ...] = ROUNDS,
    most_need: int = REACH,
    done: Callable[[], None] = lambda: None,
    work: Path | None = None,
) -> Table:
    """Each round's table is kept in `work`, and a later call carries on from there."""
    table = _first_table()
    with ThreadPoolExecutor(len(_SEATS)) as threads:
        for number, plan in enumerate(rounds):
            file = work / f"{number}.npz" if work else None
            if file and file.exists():
                table = dict(np.load(file))
            else:
                _Round(table, number, most_need, threads).play(plan)
                if file:
                    save(file, compress=False, **table)
            done()
    return table | {name: table[name].astype(np.float16) for name in _WEIGHTS}


def _first_table() -> Table:
    """Both seats start by keeping cards for points."""
    endgame, for_points = new_networks(0), model.habits()[0, 0]
    table = {name: getattr(endgame, name).copy() for name in Endgame.__annotations__}
    for name in _RATES:
        rates = getattr(for_points, name).astype(np.float64)
        rates = with_parts(rates.T).T if name == "keep_rates" else rates
        table[name] = _codes(np.broadcast_to(rates, (REACH + 1, REACH + 1, *rates.shape)))
    return table | {"wins": np.full((REACH + 1, REACH + 1), 0.5)}


def _codes(rates: NDArray[np.floating] | float) -> NDArray[np.uint8]:
    return np.asarray(np.rint(np.log2(rates) * RATE_STEPS) + USUAL_RATE, np.uint8)


class _Round:
    """Changes a table in place. Each seat has a thread, and writes only to its own networks."""

    def __init__(self, table: Table, number: int, most_need: int, threads: ThreadPoolExecutor):
        self.table, self.threads = table, threads
        self.needs = list(product(range(1, most_need + 1), range(1, most_need + 1)))
        self.habits = model.endgame_habits(table.__getitem__)
        endgame, scores = model.endgame_networks(table.__getitem__), self._scores()
        self.lessons = []
        for seat in _SEATS:
            signals: Any = blanks(Signals, 5, 4)
            deal, room = blank(Deal), (blank(Reading), signals, blank(Blame))
            deal.generator = np.random.SeedSequence([number, seat]).generate_state(1, np.uint64)[0]
            self.lessons.append(Lesson(seat, 0.0, copy.copy(endgame), scores, deal, *room))

    def play(self, plan: Round) -> None:
        self._learn(self_play.learn_cards, plan.card_deals, plan.card_steps)
        self._learn(self_play.learn_keeps, plan.keep_deals, plan.keep_steps)
        for name in _WEIGHTS:
            self.table[name][:] = getattr(self.lessons[PONE].endgame, name)
        if plan.shift:
            list(self.threads.map(lambda needs: self._shift(needs, plan.shift), self.needs))

    def _learn(
        self, learn: Callable[[Lesson, int], None], deals: int, steps: tuple[float, float]
    ) -> None:
        batch = min(deals, _BATCH)
        for step in np.linspace(*steps, deals // max(batch, 1)).tolist():
            lessons = [lesson._replace(step=step) for lesson in self.lessons]
            list(self.threads.map(learn, lessons, (batch, batch)))
            for seat, name in product(_SEATS, _WEIGHTS):
                own = [*range(3 * seat, 3 * seat + 3), FIRST_NETWORK + seat]
                learned = getattr(lessons[seat].endgame, name)
                getattr(lessons[1 - seat].endgame, name)[own] = learned[own]

    def _shift(self, needs: tuple[int, int], shift: float) -> None:
        before, found = self.habits[needs], []
        for seat in _SEATS:
            best = habits.choices(self.lessons[seat].endgame, before, needs, seat)
            keep_rates = before.keep_rates[seat].astype(np.float64)
            keep_rates[KEEPS] = best.keep_rates
            wanted: tuple[Any, ...] = with_parts(keep_rates), best.throw_rates, best.flush_share
            for name, rates in zip(_RATES, wanted, strict=True):
                mixed = shift * rates + (1 - shift) * getattr(before, name)[seat]
                self.table[name][*needs, seat] = _codes(mixed)
            found.append(best)
        # The two chances add up to more than 1 by what the best keeps gain, so take half off each.
        pone, dealer = found
        self.table["wins"][needs] = (dealer.win + 1 - pone.win) / 2
        flattery = (pone.win + dealer.win - 1) / 2
        self.table["true_odds"][needs] = [
            np.exp(np.clip(-flattery / max(each.leverage, 1e-9), -1, 1)) for each in found
        ]

    def _scores(self) -> Scores:
        chosen = np.zeros((REACH + 1, REACH + 1))
        cribs = np.zeros((*chosen.shape, 13, SHOW_POINTS))
        for needs in self.needs:
            # The fewer holes are left, the more each choice weighs, and the more practice it gets.
            chosen[needs] = 1 / ((needs[PONE] + 6) * (needs[DEALER] + 3))
            thrown = self.habits[needs].throw_rates[DEALER] * habits.THROW_WAYS
            by_throw = habits.crib_chances(self.habits[needs], DEALER)
            cribs[needs] = np.average(by_throw, -1, thrown)
        rates = model.rates_from(self.table["keep_rates"])[..., KEEPS]
        # The learner also practises keeps that it wouldn't choose, since advice has to price them.
        kept = np.stack([rates * habits.KEEP_WAYS, (rates + 0.7) * habits.KEEP_WAYS**0.8], 2)
        running = kept.cumsum(-1).astype(np.float32)
        return Scores(self.habits, chosen.cumsum(), running, cribs, self.table["wins"].copy())
