"""Acey Deucey: one answer against icepool, all states, and games against plain Python."""

import random
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import icepool

from benchmarks.timing import CARDODDS, Row, command, seconds
from cardodds import acey_deucey
from cardodds.acey_deucey import HouseRules, Strategy
from tests.acey_deucey import oracle

TABLES = (
    ("kelly@all", "spread:8"),
    ("kelly@aces-twos", "kelly@aces-twos"),
    ("spread:8", "spread:8"),
)


def ours() -> tuple[Fraction, ...]:
    odds = acey_deucey.odds("2", "10", aces=1, twos=1, cards_left=40)
    return odds.win, odds.outside, odds.sting, odds.ev


def with_icepool() -> tuple[Fraction, ...]:
    others = icepool.Die({rank: 3 if rank == 10 else 4 for rank in range(3, 14)})
    third = icepool.Die([14, 2, others], times=[1, 1, 38])
    gain = third.map(lambda rank: -2 if rank in (2, 10) else 1 if 2 < rank < 10 else -1)
    return gain.probability(1), gain.probability(-1), gain.probability(-2), gain.mean()


def games(mine: str, theirs: str) -> Row:
    def compiled() -> int:
        found = acey_deucey.simulate(mine, opponents=theirs, games=200_000, seed=1, jobs=1)
        return found.strategies[0].turns

    def plain() -> int:
        rules, deck = HouseRules(), oracle.Deck(1, random.Random(1))
        table = [*map(Strategy.read, [mine, *[theirs] * 4])], int(Decimal(40) / rules.chip)
        evenings = (oracle.evening(rules, deck, *table, 20, 1_000) for _ in range(100))
        return sum(turns for ledger in evenings for _, _, _, turns, _ in ledger)

    fast, slow = (play() / seconds(play, repeats=3) for play in (compiled, plain))
    return Row(
        f"Acey Deucey games, {mine} against {theirs}",
        f"{fast / 1e6:.1f} million turns/s",
        fast / slow,
        "times a plain Python loop",
        100,
    )


def rows() -> Iterator[Row]:
    assert ours() == with_icepool()
    one = seconds(ours)
    yield Row(
        "One Acey Deucey answer",
        f"{one * 1e6:.0f} µs",
        seconds(with_icepool) / one,
        "times icepool",
        5,
    )

    count = acey_deucey.table().count
    spent = seconds(lambda: acey_deucey.table().columns())
    yield Row("All one-deck states, as arrays", f"{count:,} states", spent, "s", 0.1, True)
    spent = seconds(lambda: sum(map(len, acey_deucey.table().stream_csv())), repeats=3)
    yield Row("All one-deck states, as CSV", f"{count:,} states", spent, "s")

    for table in TABLES:
        yield games(*table)

    wall, megabytes = command(CARDODDS, "acey-deucey", "odds", "3", "Q", repeats=3)
    yield Row("`acey-deucey odds`, whole command", f"{megabytes:.0f} MB", wall, "s")
