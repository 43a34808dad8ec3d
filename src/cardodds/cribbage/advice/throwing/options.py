"""Every throw from a deal, priced and ranked."""

from dataclasses import dataclass
from functools import cached_property

from cardodds.cards import RANKS_ALONE, Card
from cardodds.cribbage.advice.endings import Endings
from cardodds.cribbage.advice.throwing.prices import Prices
from cardodds.cribbage.engine.stakes import SKUNK_POINTS, WIN_POINTS
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.exact.throw_outcomes import Outcomes
from cardodds.cribbage.exact.unseen import ratio
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.play.scores import Standing
from cardodds.probability.distribution import Distribution, Value
from cardodds.results import Fields

_SKUNK_BONUS = SKUNK_POINTS - WIN_POINTS


@dataclass(frozen=True)
class CutValue(Fields):
    """A throw's means, given the rank cut."""

    cut: Card
    chance: Value
    hand: Value
    crib: Value
    net: Value


@dataclass(frozen=True)
class Distributions(Fields):
    """Hand and crib share the cut, so `net` doesn't follow from the other two."""

    hand: Distribution
    crib: Distribution
    net: Distribution


class Option(Fields):
    """One throw. `lowest` and `highest` are of its net, and `cost` is points against the best."""

    exported = (
        *(
            "throw",
            "keep",
            "hand",
            "crib",
            "net",
            "pegging",
            "total",
            "win",
            "match_points",
            "cost",
        ),
        *("lowest", "highest", "hand_lowest", "hand_highest", "endings", "distributions", "by_cut"),
    )

    def __init__(self, throws: Throws, place: int) -> None:
        self._throws, self._place = throws, place
        self._prices = throws.prices

    @property
    def throw(self) -> tuple[Card, ...]:
        return self._cards[self._throws.rules.kept :]

    @property
    def keep(self) -> tuple[Card, ...]:
        return self._cards[: self._throws.rules.kept]

    @property
    def hand(self) -> Value:
        return ratio(self._prices.hand[self._place], self._prices.per)

    @property
    def crib(self) -> Value:
        return ratio(self._prices.crib[self._place], self._prices.per)

    @property
    def net(self) -> Value:
        return ratio(self._throws._nets[self._place], self._prices.per)

    @property
    def pegging(self) -> float | None:
        return None if self._prices.pegging is None else self._prices.pegging[self._place]

    @property
    def total(self) -> float | None:
        if self.pegging is None:
            return None
        spared = (self._throws.share - self._throws.sign) * float(self.crib)
        return float(self.net) + spared + self.pegging

    @property
    def win(self) -> float | None:
        return None if self._prices.win is None else self._prices.win[self._place]

    @property
    def match_points(self) -> float | None:
        return None if self._prices.match_points is None else self._prices.match_points[self._place]

    @property
    def skunk(self) -> float | None:
        """The chance to skunk them, where match points are the aim."""
        if self.match_points is None or self.win is None:
            return None
        return max(0.0, round((self.match_points - WIN_POINTS * self.win) / _SKUNK_BONUS, 5))

    @property
    def is_dealers(self) -> bool:
        return self._throws.crib_owner == "you"

    @property
    def endings(self) -> Endings | None:
        """In an endgame."""
        ways = self._prices.ways
        return None if ways is None else Endings.of(ways[self._place], self.is_dealers)

    @property
    def points(self) -> Value:
        """`total` where pegging is priced, and otherwise `net`."""
        return self.net if self.total is None else self.total

    @property
    def cost(self) -> Value:
        best = self._throws.best.points
        return self.points - best if self._throws.rules.lowball else best - self.points

    @property
    def lowest(self) -> int:
        return self.distributions.net.lowest

    @property
    def highest(self) -> int:
        return self.distributions.net.highest

    @property
    def hand_lowest(self) -> int:
        return self.distributions.hand.lowest

    @property
    def hand_highest(self) -> int:
        return self.distributions.hand.highest

    @cached_property
    def distributions(self) -> Distributions:
        outcomes, place = self._throws.outcomes, self._place
        return Distributions(
            Distribution.from_counts(outcomes.hand[place].tolist()),
            Distribution.from_counts(outcomes.crib[place].tolist()),
            Distribution.from_counts(outcomes.net[place].tolist(), outcomes.lowest_net),
        )

    @cached_property
    def by_cut(self) -> tuple[CutValue, ...]:
        """For each rank that can be cut."""
        hands, cribs, weights = (
            part[self._place].tolist() for part in self._throws.outcomes.by_cut
        )
        return tuple(
            CutValue(
                cut,
                ratio(weight, sum(weights)),
                *(ratio(total, weight) for total in (hand, crib, hand + self._throws.sign * crib)),
            )
            for cut, hand, crib, weight in zip(RANKS_ALONE, hands, cribs, weights, strict=True)
            if weight
        )

    @property
    def _cards(self) -> tuple[Card, ...]:
        deal = self._throws.cards
        return tuple(
            deal[at] for at in throw_totals.splits(len(deal), self._throws.rules.kept)[self._place]
        )

    def __repr__(self) -> str:
        return f"<Option: throw {' '.join(map(str, self.throw))}, net {float(self.net):.4f}>"


class Throws:
    """Every throw from a deal, best first: by `match_points` or `win` if priced, then `points`.

    In lowball the fewest points are best.
    """

    def __init__(
        self,
        cards: tuple[Card, ...],
        rules: Rules,
        crib_owner: str,
        opponent: str,
        prices: Prices,
        standing: Standing | None = None,
    ) -> None:
        self.cards, self.rules, self.crib_owner = cards, rules, crib_owner
        self.opponent, self.prices, self.standing = opponent, prices, standing
        self.sign = sign = -1 if crib_owner == "opponent" else 1  # of the crib in the net
        self._nets = prices.nets(sign)
        # Of the crib in the total. With two rivals, points for one of them count half.
        self.share = sign / 2 if sign < 0 and rules.sides == 3 and prices.pegging else sign
        points = self._nets if prices.pegging is None else prices.points(self.share)
        aims = prices.match_points or prices.win
        merits = points if aims is None else list(zip(aims, points, strict=True))
        self._order = sorted(range(len(points)), key=merits.__getitem__, reverse=not rules.lowball)

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def game(self) -> str:
        return self.rules.name

    @property
    def score(self) -> str | None:
        return str(self.standing) if self.standing else None

    @property
    def best(self) -> Option:
        return Option(self, self._order[0])

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(self, place) for place in self._order)

    @property
    def distinct_options(self) -> list[Option]:
        """Without the repeats that ranks alone give: either king of K K is the same throw."""
        first: dict[tuple[Card, ...], Option] = {}
        for option in self.options:
            first.setdefault(tuple(sorted(option.throw)), option)
        return list(first.values())

    @cached_property
    def outcomes(self) -> Outcomes:
        weigh = self.prices.weigh
        return Outcomes(self.cards, self.sign > 0, weigh() if weigh else None, self.rules.kept)

    @property
    def suits_known(self) -> bool:
        return all(card.suit is not None for card in self.cards)
