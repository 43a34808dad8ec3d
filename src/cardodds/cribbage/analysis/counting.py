"""Counting a hand or a crib."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations
from typing import Any

from cardodds.cards import JACK, Card, Cards, spell
from cardodds.cribbage.analysis.counting_report import Combination, aloud
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_tables import points_by_ranks
from cardodds.cribbage.play import suits
from cardodds.cribbage.play.rules import CRIB_CARDS, read_rules
from cardodds.cribbage.questions import read_show
from cardodds.errors import read_flag
from cardodds.results import Block, Report, Result, Table, plural

_RANK = tuple(Card(number).rank for number in range(65))  # quicker than the property


class Count(Result):
    """A hand's or a crib's points. `heels` is the dealer's, and no part of `total`."""

    __slots__ = ("_shown", "crib", "flush", "nobs", "nobs_undecided", "total")
    table = "combinations"
    empty = ("kind", "cards", "points")
    exported = (
        *("cards", "cut", "crib", "total", "fifteens", "pairs", "runs", "flush", "nobs", "heels"),
        *("suits_known", "nobs_undecided", "combinations", "aloud"),
    )

    flush: int
    nobs: int
    nobs_undecided: bool

    def __init__(self, shown: tuple[Card, ...], crib: bool) -> None:
        self._shown, self.crib = shown, crib
        if len(shown) == 4:
            self._by_suits()
            self.total: int = show.rank_points(self._ranks) + self.flush + self.nobs
            return
        a, b, c, d, cut = shown
        if a < 52 and b < 52 and c < 52 and d < 52 and cut < 52:
            self.flush, self.nobs = show.flush(a, b, c, d, cut, crib), show.nobs(a, b, c, d, cut)
            self.nobs_undecided = False
        else:
            self._by_suits()
        ranks = _RANK[a], _RANK[b], _RANK[c], _RANK[d], _RANK[cut]
        self.total = _points()[ranks] + self.flush + self.nobs

    def _by_suits(self) -> None:
        nobs = suits.nobs(self.cards, self.cut)
        self.flush = suits.flush(self.cards, self.cut, self.crib)
        self.nobs, self.nobs_undecided = nobs or 0, nobs is None

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._shown[:-1]

    @property
    def cut(self) -> Card:
        return self._shown[-1]

    @property
    def fifteens(self) -> int:
        return show.fifteens(self._ranks)

    @property
    def pairs(self) -> int:
        return show.pairs(self._ranks)

    @property
    def runs(self) -> int:
        return show.runs(self._ranks)

    @property
    def heels(self) -> int:
        return show.heels(self.cut.rank)

    @property
    def suits_known(self) -> bool:
        return all(card.suit is not None for card in self._shown)

    @property
    def combinations(self) -> tuple[Combination, ...]:
        """Everything that scores, in the order that players count it."""
        return tuple(
            Combination(kind, tuple(self._shown[place] for place in places), points, places)
            for kind, places, points in self._scoring_places()
        )

    @property
    def aloud(self) -> str:
        """As players say it: `fifteen two, fifteen four, and a pair is six`."""
        return aloud(self.combinations)

    @property
    def why(self) -> str:
        return f"{self.aloud.capitalize()}."

    def report(self) -> Report:
        combinations = self.combinations
        headline = (
            f"{'The crib ' if self.crib else ''}{spell(self.cards)} with {self.cut.face} cut "
            f"scores {plural(self.total, 'point')}"
            f"{', and one more if it has nobs' if self.nobs_undecided else ''}."
        )
        blocks: list[Block] = [self.why]
        if combinations:
            running = accumulate(found.points for found in combinations)
            rows = [
                (found.kind, spell(found.cards), str(found.points), str(total))
                for found, total in zip(combinations, running, strict=True)
            ]
            blocks.append(Table(("Combination", "Cards", "Points", "Total"), rows, labels=2))
        if self.heels:
            blocks.append(f"The cut jack also gives the dealer {self.heels} for his heels.")
        return Report(headline, [*blocks, *self.caveats])

    @property
    def caveats(self) -> list[str]:
        nobs = " Nobs is undecided: it needs the jack of the cut's suit." * self.nobs_undecided
        if not self.suits_known:
            return [f"Where suits are unknown, no flush is counted.{nobs}"]
        denied = not self.flush and suits.flush(self.cards, self.cut, crib=False)
        return ["Four of a suit score nothing in the crib: the cut must match too."] * bool(denied)

    @property
    def _ranks(self) -> list[int]:
        return [card.rank for card in self._shown]

    def _scoring_places(self) -> Iterator[tuple[str, tuple[int, ...], int]]:
        ranks = self._ranks
        in_order = sorted(range(len(ranks)), key=ranks.__getitem__)
        groups = [
            (places, [ranks[place] for place in places])
            for size in range(2, 6)
            for places in combinations(in_order, size)
        ]
        yield from (("fifteen", at, 2) for at, held in groups if sum(map(show.pips, held)) == 15)
        yield from (("pair", at, 2) for at, held in groups if len(at) == 2 and show.pairs(held))
        runs = [at for at, held in groups if len(set(held)) == len(at) == show.runs(held)]
        yield from (("run", at, len(at)) for at in runs if len(at) == len(runs[-1]))
        if self.flush:
            yield "flush", tuple(range(self.flush)), self.flush
        if self.nobs:
            jacks = [place for place in range(len(ranks) - 1) if ranks[place] == JACK]
            fit = {self.cut.suit: 0, None: 1}
            yield "nobs", (min(jacks, key=lambda at: fit.get(self._shown[at].suit, 2)),), 1

    def __repr__(self) -> str:
        hand = " ".join(map(str, self.cards))
        variant = ", variant='five-card'" * (len(self.cards) == 3)
        return f"score({hand!r}, cut={str(self.cut)!r}, crib={self.crib}{variant})"


def score(
    cards: Cards, cut: Cards | None = None, *, crib: bool = False, variant: str | None = None
) -> Count:
    """Count four cards with the cut, or the three of a hand in five-card cribbage.

    >>> score("5H 5D 5C JS", cut="5S").total
    29
    >>> score("5H 6H 7H", cut="8H", variant="five-card").total
    10
    """
    crib = crib is not False and read_flag("crib", crib)
    kept = 4 if variant is None else read_rules(variant).kept
    return Count(read_show(cards, cut, CRIB_CARDS if crib else kept), crib)


@cache
def _points() -> Any:
    return points_by_ranks().data  # a memoryview gives Python's own integers, and quickly
