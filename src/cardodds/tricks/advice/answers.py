"""The answers to `bid` and `card`, and their tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardodds.probability import Estimate
from cardodds.results import Block, Report, Result, Table, percent, plural, points
from cardodds.tricks.advice.options import BidOption, CardOption, HeldCard
from cardodds.tricks.games import Game

_SPREAD_FROM = 0.005


@dataclass(frozen=True, repr=False)
class _Advice[Option: (BidOption, CardOption)](Result):
    game: Game
    seat: int
    advice: str
    reason: str
    options: Sequence[Option]  # best first
    deals: int  # played out for the best option
    seed: int

    table = "options"

    @property
    def best(self) -> Option:
        return self.options[0]

    def fields(self) -> dict[str, Any]:
        return super().fields() | {"game": self.game.name}

    def _options(self, heading: str, names: Sequence[str], **more: Sequence[str]) -> Table:
        places = self.game.places
        rows = [
            (
                name,
                points(option.points, places),
                "" if option.made is None else _chance(option.made),
                "" if not place else "equal" if option.equal else points(option.cost.value, places),
                *cells,
            )
            for place, (name, option, *cells) in enumerate(
                zip(names, self.options, *more.values(), strict=True)
            )
        ]
        best = [place for place, option in enumerate(self.options) if option.equal]
        return Table((heading, "Points", "Made", "Cost", *more), rows, best=best)

    def _spread(self, name: str) -> Table:
        whose = "your side takes" if self.game.calls_trumps else "you take"
        shares: dict[str, str] = {
            str(tricks): percent(chance.value, 0)
            for tricks, chance in self.best.tricks.items()
            if chance.value >= _SPREAD_FROM
        }
        title = f"What {whose} after {name}"
        return Table(("Tricks", *shares), [("Chance", *shares.values())], title)

    def _method(self) -> str:
        less = ", less the other side's" if self.game.partners else ""
        return (
            f"Points are for this deal{less}. Intervals are 95%, from playing out up to "
            f"{plural(self.deals, 'deal')} that fit what you know. Seed {self.seed}."
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.advice}>"


@dataclass(frozen=True, repr=False)
class BidAdvice(_Advice[BidOption]):
    cards: Sequence[HeldCard]  # likeliest to take a trick first

    def report(self) -> Report:
        exact = any(card.trick is not None for card in self.cards)
        rows = [
            (card.card.face, _chance(card.wins), *([percent(card.trick or 0)] if exact else []))
            for card in self.cards
        ]
        headings = ("Card", "Takes a trick", *(["Safe if led first"] if exact else []))
        blocks: list[Block] = [
            self.reason,
            self._options("Bid", [option.bid for option in self.options]),
            self._spread("that bid"),
            Table(headings, rows, "Your cards"),
            self._method(),
        ]
        return Report(self.advice, blocks)


@dataclass(frozen=True, repr=False)
class CardAdvice(_Advice[CardOption]):
    throwing: bool  # the cards are a Euchre dealer's throws

    def report(self) -> Report:
        names = [option.card.face for option in self.options]
        wins = {"Wins trick": [percent(option.wins.value, 0) for option in self.options]}
        options = (
            self._options("Throw", names) if self.throwing else self._options("Card", names, **wins)
        )
        return Report(self.advice, [self.reason, options, self._spread(names[0]), self._method()])


def _chance(chance: Estimate) -> str:
    return f"{percent(chance.value, 0)} ± {max(1, round(100 * chance.margin))}"
