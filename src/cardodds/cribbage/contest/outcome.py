"""A match's result, with its intervals."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.contest.deals import KINDS
from cardodds.cribbage.contest.programs import PREFIX
from cardodds.cribbage.contest.terms import Terms
from cardodds.probability import Estimate
from cardodds.results import Fields, Report, Result, Table, percent, plural, points, signed


@dataclass(frozen=True)
class Points(Fields):
    """Points a deal, over deals as dealer and as pone alike."""

    player: str
    hand: Estimate
    crib: Estimate
    pegging: Estimate
    heels: Estimate
    total: Estimate


@dataclass(frozen=True)
class Match(Result):
    """The rates are the first player's, and `edge` is their points less the others' mean."""

    players: tuple[str, ...]
    game: str  # such as six-card, lowball or three-player
    games: int
    target: int
    score: str | None  # that the games start from, the dealer's last
    seed: int
    win: Estimate
    skunk: Estimate | None  # there are none with three players, or in lowball
    skunked: Estimate | None
    first_dealer_wins: Estimate
    deals: int
    points: tuple[Points, ...]
    edge: Points

    def report(self) -> Report:
        first, *others = self.players
        games = plural(self.games, "game" if self.game == "six-card" else f"{self.game} game")
        headline = (
            f"{first} won {percent(self.win)} of {games} against {' and '.join(others)}"
            f"{f', taking each side of {self.score}' if self.score else ''}."
        )
        rows = [
            (
                kind.title(),
                *(points(getattr(side, kind), 3) for side in self.points),
                signed(getattr(self.edge, kind), 3),
            )
            for kind in (*KINDS, "total")
        ]
        names = [
            f"player {place}" if name.lower().startswith(PREFIX) else name
            for place, name in enumerate(self.players, 1)
        ]
        return Report(
            headline,
            [
                self._meaning(),
                Table(("", *names, "Edge"), rows, "Points a deal"),
                f"{plural(self.deals, 'deal')}. Intervals are 95%. Seed {self.seed}.",
            ],
        )

    def _meaning(self) -> str:
        if self.skunk and self.skunked:
            return (
                f"It skunked in {percent(self.skunk)} and was skunked in {percent(self.skunked)}."
            )
        if len(self.players) == 2:
            return "The first to reach the target loses, so fewer points are better."
        return "An even share is a third, and Edge is against the mean of the other two."


def outcome(terms: Terms, seed: int, sums: Sums) -> Match:
    from cardodds.cribbage.engine import referee

    rules, names, columns = terms.rules, terms.names, np.eye(len(sums.totals))
    win, skunk, skunked, first_dealer = (
        sums.rate(columns[count], columns[referee.GAMES])
        for count in (referee.WINS, referee.SKUNKS, referee.SKUNKED, referee.FIRST_DEALER_WINS)
    )
    by_side = columns[referee.POINTS :].reshape(rules.sides, len(KINDS), -1)

    def per_deal(name: str, kinds: NDArray[np.float64]) -> Points:
        parts = (*kinds[[*KINDS.values()]], kinds.sum(0))
        return Points(name, *(sums.ratio(part, columns[referee.DEALS]) for part in parts))

    has_skunks = rules.sides == 2 and not rules.lowball
    return Match(
        players=names,
        game=rules.name,
        games=int(sums.totals[referee.GAMES]),
        target=rules.target,
        score=f"{'-'.join(map(str, terms.start))}*" if terms.start else None,
        seed=seed,
        win=win,
        skunk=skunk if has_skunks else None,
        skunked=skunked if has_skunks else None,
        first_dealer_wins=first_dealer,
        deals=int(sums.totals[referee.DEALS]),
        points=tuple(map(per_deal, names, by_side, strict=True)),
        edge=per_deal(names[0], by_side[0] - by_side[1:].mean(0)),
    )


@dataclass
class Sums:
    """Sums over sets of games. A set shares its cards, so intervals are taken over sets."""

    totals: NDArray[np.float64] = field(default_factory=lambda: np.zeros(1))
    products: NDArray[np.float64] = field(default_factory=lambda: np.zeros(1))
    sets: int = 0

    def add(self, sets: NDArray[np.int64]) -> None:
        self.totals, self.products = self.totals + sets.sum(0), self.products + sets.T @ sets
        self.sets += len(sets)

    def ratio(self, amount: NDArray[np.float64], per: NDArray[np.float64]) -> Estimate:
        """One combination of the columns over another, by the delta method."""
        divisor = float(per @ self.totals)
        value = float(amount @ self.totals) / divisor
        residual = (amount - value * per) * self.sets / divisor
        squares = float(residual @ self.products @ residual)
        margin = Estimate.of_mean(0, squares, self.sets).margin
        return Estimate(value, value - margin, value + margin)

    def rate(self, count: NDArray[np.float64], per: NDArray[np.float64]) -> Estimate:
        """Wilson's interval, for as many independent games as would vary as these sets do."""
        games = float(per @ self.totals)
        share = float(count @ self.totals) / games
        residual = count - share * per
        # One set more, as uneven as can be, keeps a few level sets from passing for certainty.
        variance = (float(residual @ self.products @ residual) + 1) / games**2
        worth = share * (1 - share) / variance if 0 < share < 1 else self.sets
        wilson = Estimate.of_proportion(share * worth, worth)
        return Estimate(share, min(wilson.low, share), max(wilson.high, share))
