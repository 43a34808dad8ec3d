"""What a simulation found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.rules.amounts import money
from cardodds.acey_deucey.simulation.strategies import AnyStrategy, Setting, Strategy
from cardodds.probability import Estimate
from cardodds.results import Block, Fields, Report, Result, Table, percent, plural, points, signed

CHARTED_EVENINGS = 2_000


@dataclass(frozen=True)
class Standing(Fields):
    """One strategy. Estimates are for an evening, and counts for the whole run."""

    strategy: str
    profit: Estimate
    growth: Estimate  # the geometric mean change in the bankroll, which never ends below a chip
    ruin: Estimate  # too little is left to ante
    drawdown: Estimate  # the deepest fall from a peak
    games: int
    cut_short: int
    turns: int


@dataclass(frozen=True)
class Contrast(Fields):
    """What one strategy gains over another in an evening."""

    strategy: str
    against: str
    profit: Estimate
    growth: Estimate


@dataclass(frozen=True)
class Comparison(Result):
    setting: Setting
    evenings: int
    seed: int
    _by_name: dict[str, AnyStrategy] = field(repr=False, compare=False)
    strategies: tuple[Standing, ...]
    counting: tuple[Contrast, ...]  # against the same strategy without a count
    racing: tuple[Contrast, ...]  # against full Kelly with the same count

    table = "strategies"
    exported = ("games", "evenings", "seed", "strategies", "counting", "racing")

    def fields(self) -> dict[str, Any]:
        setting = vars(self.setting) | {"opponents": self.setting.opposition}
        return super().fields() | setting

    @property
    def games(self) -> int:
        """For each strategy; fewer are played where it is ruined."""
        return self.evenings * self.setting.evening

    @property
    def best(self) -> Standing:
        return max(self.strategies, key=lambda standing: standing.growth.value)

    @property
    def leaders(self) -> tuple[Standing, ...]:
        """Those whose interval of growth overlaps the best's, which is among them."""
        return tuple(each for each in self.strategies if each.growth.high >= self.best.growth.low)

    def bankrolls(self, strategy: str) -> NDArray[np.float64]:
        """A further sample of evenings: the bankroll at the start and after each game."""
        # Imported here so that other charts, which load this module, don't wait for Numba.
        from cardodds.acey_deucey.simulation.evenings import play

        setting, evenings = self.setting, min(self.evenings, CHARTED_EVENINGS)
        found = self._by_name.get(strategy) or Strategy.read(strategy)
        chips = play(setting, found, np.uint64(self.seed), evenings).bankroll
        return np.insert(chips * float(setting.rules.chip), 0, float(setting.bankroll), axis=1)

    @property
    def caveats(self) -> list[str]:
        cut = any(each.cut_short for each in self.strategies)
        return [described(self.setting)] + [self._cut_short()] * cut

    def report(self) -> Report:
        setting, leaders = self.setting, self.leaders
        rows = [
            (
                each.strategy,
                signed(each.profit),
                _growth(each.growth),
                f"{percent(each.ruin.value, 2)} ± {100 * each.ruin.margin:.2f}",
                points(each.drawdown),
            )
            for each in self.strategies
        ]
        intervals = "95% intervals" if self.evenings > 1 else "too few for intervals"
        return Report(
            self._headline(),
            [
                Table(
                    ("Strategy", "Profit", "Growth", "Ruin", "Drawdown"),
                    rows,
                    best=[self.strategies.index(self.best)] if len(leaders) == 1 else [],
                ),
                *self._questions(),
                self._cut_short(),
                f"{described(setting)} Growth is the geometric mean, which Kelly aims at. "
                f"{plural(self.evenings, 'evening')} each, {intervals}, seed {self.seed}. "
                f"{setting.rules.summary()}",
            ],
        )

    def _headline(self) -> str:
        best, names = self.best, [each.strategy for each in self.leaders]
        if self.evenings == 1:
            return "One evening is too few to judge a strategy by: simulate more games."
        if len(names) > 1:
            close = (
                f"{len(names)} strategies"
                if len(names) > 3
                else f"{', '.join(names[:-1])} and {names[-1]}"
            )
            return f"There is no clear best for growth: {close} are too close to call in this run."
        verb = "did best for growth, and made" if len(self.strategies) > 1 else "made"
        return (
            f"{best.strategy} {verb} {signed(best.profit)} an evening, "
            f"with a {percent(best.ruin.value)} risk of ruin."
        )

    def _questions(self) -> Iterator[Block]:
        if self.counting:
            proven = [contrast for contrast in self.counting if contrast.profit.low > 0]
            most = max(proven or self.counting, key=lambda contrast: contrast.growth.value)
            answer = f"{signed(most.profit)} an evening to {most.strategy}"
            yield f"What is counting worth? {answer if proven else 'No clear gain in this run'}."
            yield _contrasts(self.counting)
        if self.racing:
            most = max(self.racing, key=lambda contrast: contrast.growth.low)
            if most.growth.low > 0:
                answer = f"Yes: {most.strategy} grew faster than {most.against}"
            elif all(contrast.growth.high < 0 for contrast in self.racing):
                answer = "No: every larger bet tried grew more slowly"
            else:
                answer = "No larger bet did clearly better in this run"
            richest = max(self.racing, key=lambda contrast: contrast.profit.value)
            if most.growth.low <= 0 < richest.profit.low:
                answer += f", though {richest.strategy} made more on average"
            yield f"Does racing for the pot justify more than Kelly? {answer}."
            yield _contrasts(self.racing)

    def _cut_short(self) -> str:
        limit = f"the limit of {plural(self.setting.turn_limit, 'turn')}"
        counts = [
            f"{each.cut_short:,} of {each.games:,} with {each.strategy}"
            for each in self.strategies
            if each.cut_short
        ]
        if not counts:
            return f"No game reached {limit}."
        return f"Games cut short at {limit}, with the pot shared out: {'; '.join(counts)}."


def described(setting: Setting) -> str:
    return (
        f"An evening is {plural(setting.evening, 'game')} from a bankroll of "
        f"{money(setting.bankroll)}, against {plural(setting.players - 1, 'player')} using "
        f"{setting.opposition}."
    )


def _contrasts(contrasts: tuple[Contrast, ...]) -> Table:
    rows = [
        (each.strategy, each.against, signed(each.profit), _growth(each.growth))
        for each in contrasts
    ]
    return Table(("Strategy", "Against", "Profit", "Growth"), rows, labels=2)


def _growth(growth: Estimate) -> str:
    if growth.high == inf:
        return f"{growth.value:+z.0%}"
    if growth.margin > 1:  # too lopsided for a margin, since no loss passes 100%
        return f"{growth.value:+z.0%} ({growth.low:+z.0%} or more)"
    places = 1 if growth.margin > 0.001 else 2
    return f"{growth.value:+z.{places}%} ± {100 * growth.margin:.{places}f}"
