"""Red Dog, the casino's version: a stake before the deal, which may be doubled after it."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from cardodds import limits
from cardodds.acey_deucey.betting.advice import read_posts
from cardodds.acey_deucey.betting.knowledge import deal_chance, fresh, read_knowledge
from cardodds.acey_deucey.rules.amounts import Whole, read_whole
from cardodds.acey_deucey.rules.deal import Deal, deal_of, height
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import Card, Cards
from cardodds.errors import ImpossibleError
from cardodds.results import Fields, Report, Result, Table, exactly, percent, plural, signed

_PAYS = {0: 11, 1: 0, 2: 5, 3: 4, 4: 2}  # to 1, by spread; any wider pays evens
_RULES = (
    "Aces are high. One, two or three ranks between pay 5, 4 or 2 to 1, and more pay evens. "
    "Consecutive cards are a push, and so is a pair unless the third card matches, for 11 to 1."
)


@dataclass(frozen=True)
class Spread(Fields):
    """Every deal with that difference in rank, which is all that matters on a fresh shoe."""

    spread: int
    chance: Fraction  # of being dealt
    win: Fraction
    lose: Fraction

    exported = ("spread", "between", "chance", "pays", "win", "ev", "advice", "gain")

    @property
    def between(self) -> int:
        return max(self.spread - 1, 0)

    @property
    def pays(self) -> int:
        return _PAYS.get(self.spread, 1)

    @property
    def ev(self) -> Fraction:
        """The value of a stake of 1."""
        return self.win * self.pays - self.lose

    @property
    def advice(self) -> str:
        return "Raise" if self.between and self.ev > 0 else "Stand"

    @property
    def gain(self) -> Fraction:
        """The mean gain on a first stake of 1, with any raise that is advised."""
        return self.ev * (2 if self.advice == "Raise" else 1)


@dataclass(frozen=True)
class RedDogEdge(Result):
    decks: int
    spreads: tuple[Spread, ...]

    exported = ("edge", "decks", "spreads")
    table = "spreads"

    @property
    def edge(self) -> Fraction:
        """The house's mean gain on a first stake of 1, from a player who raises rightly."""
        return -Fraction(sum(each.chance * each.gain for each in self.spreads))

    def report(self) -> Report:
        least = min(each.between for each in self.spreads if each.advice == "Raise")
        rows = [
            (
                {0: "A pair", 1: "Consecutive"}.get(each.spread, str(each.between)),
                each.advice,
                f"{each.pays} to 1" if each.pays else "push",
                percent(each.win),
                signed(each.gain, 3),
            )
            for each in self.spreads
        ]
        return Report(
            f"Raise with {least} or more ranks between. The house then keeps "
            f"{percent(self.edge, 3)} of your first stake, with {plural(self.decks, 'deck')}.",
            [
                Table(("Ranks between", "Do", "Pays", "Wins", "Mean gain"), rows, labels=2),
                f"The edge is exactly {self.edge}, on a fresh shoe. {_RULES}",
            ],
        )


@dataclass(frozen=True)
class RedDogOdds(Result):
    first: Card
    second: Card
    decks: int
    _spread: Spread

    exported = ("advice", "first", "second", "between", "pays", "win", "ev", "gain", "decks")

    @property
    def advice(self) -> str:
        return self._spread.advice

    @property
    def between(self) -> int:
        return self._spread.between

    @property
    def pays(self) -> int:
        return self._spread.pays

    @property
    def win(self) -> Fraction:
        return self._spread.win

    @property
    def ev(self) -> Fraction:
        return self._spread.ev

    @property
    def gain(self) -> Fraction:
        return self._spread.gain

    def report(self) -> Report:
        cards = f"{self.first.face} and {self.second.face}"
        if not self.pays:
            reason = "are consecutive, so your stake comes back"
        elif not self.between:
            reason = f"can't lose or be raised, and win {percent(self.win)} of the time at 11 to 1"
        else:
            reason = (
                f"win {percent(self.win)} of the time at {self.pays} to 1, "
                f"for {signed(self.ev, 3)} per unit staked"
            )
        values = {"Value of a stake of 1": self.ev, "With the raise": self.gain}
        rows = [("Win", percent(self.win), exactly(self.win))]
        rows += [(name, signed(value, 4), exactly(value)) for name, value in values.items()]
        return Report(
            f"{self.advice}: {cards} {reason}.",
            [
                Table(("", "Figure", "Exactly"), rows if self.advice == "Raise" else rows[:2]),
                f"With {plural(self.between, 'rank')} between, from a fresh shoe of "
                f"{plural(self.decks, 'deck')}. {_RULES}",
            ],
        )


def red_dog(
    first: Cards | None = None, second: Cards | None = None, *, decks: Whole = 1
) -> RedDogOdds | RedDogEdge:
    """Whether to raise on two cards, which `first` may hold. Without cards, the house's edge.

    >>> red_dog().edge, red_dog("3 J").advice
    (Fraction(523, 16575), 'Raise')
    """
    rules = HouseRules(ace_rank="high", decks=read_whole("decks", decks, 1, limits.DECKS))
    spreads = _spreads(rules)
    if first is None:
        if second is not None:
            raise ImpossibleError("Give the two cards showing, not 1.", "first")
        return RedDogEdge(rules.decks, spreads)
    one, other = showing = read_posts(first, second)
    read_knowledge(rules, showing)  # refuses a card twice from one deck
    return RedDogOdds(one, other, rules.decks, spreads[_deal(rules, one.rank, other.rank).spread])


def _deal(rules: HouseRules, first: int, second: int) -> Deal:
    return deal_of(rules, height(rules, first), second)


def _spreads(rules: HouseRules) -> tuple[Spread, ...]:
    alike: dict[int, list[Deal]] = {}
    for ranks in product(range(13), repeat=2):
        deal = _deal(rules, *ranks)
        alike.setdefault(deal.spread, []).append(deal)
    spreads = []
    for spread, deals in sorted(alike.items()):
        _, chances = fresh(rules, deals[0].ranks).best_side(deals[0])
        between, _, match = (Fraction(weight, sum(chances)) for weight in chances)
        win, lose = match if spread == 0 else between, 1 - between if between else Fraction(0)
        spreads.append(Spread(spread, len(deals) * deal_chance(rules, deals[0]), win, lose))
    return tuple(spreads)
