"""Every quick answer, whole, three ways; and how the long jobs grow at ten times their size."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from statistics import median
from urllib.parse import urlencode

import numpy as np

from benchmarks.timing import CARDODDS, Row, command, seconds
from benchmarks.web import Client, serving
from cardodds import acey_deucey, best_card, cribbage
from cardodds.results import Result

# Each command's words, function, argument and options.
QUESTIONS: list[tuple[str, Callable[..., Result], dict[str, str], dict[str, object]]] = [
    ("cribbage score", cribbage.score, {"cards": "7C 8D 8H KS"}, {"cut": "9C"}),
    ("cribbage discard", cribbage.discard, {"cards": "2H 3C 7S 9D JH QH"}, {"pone": True}),
    ("cribbage crib-table", cribbage.crib_table, {}, {}),
    ("cribbage suits", cribbage.suits, {}, {}),
    ("cribbage stats", cribbage.stats, {}, {}),
    ("cribbage tally", cribbage.tally, {"cards": "8 J 6 5 A A 2 K"}, {}),
    ("cribbage peg", cribbage.peg, {"kept": "3 6 8 Q"}, {"dealer": True, "played": "4"}),
    ("cribbage board", cribbage.board, {"score": "71-80"}, {"dealer": True}),
    ("best-card", best_card.odds, {"card": "JH"}, {"players": 6, "hand_size": 4, "trump": "S"}),
    ("best-card table", best_card.table, {}, {}),
    ("acey-deucey odds", acey_deucey.odds, {"cards": "4 K"}, {"pot": 12, "bankroll": 35}),
    ("acey-deucey ace", acey_deucey.ace, {}, {"seen": "K K Q 3"}),
    ("acey-deucey card", acey_deucey.card, {}, {}),
    ("acey-deucey track", acey_deucey.track, {"events": "5 9 pass 3 Q"}, {"bankroll": 20}),
]


def rows() -> Iterator[Row]:
    yield from three_ways()
    yield from ten_times()


def three_ways() -> Iterator[Row]:
    with serving() as (link, _), closing(Client(link)) as client:
        while "data-poll" in client.visit("/play"):
            pass  # the engine is compiling
        for words, function, argument, options in QUESTIONS:
            python = seconds(partial(_json, function, *argument.values(), **options), 3)
            address = f"/api/{words.replace(' ', '/')}?{urlencode(argument | options)}"
            client.close()  # the server has let an idle connection go
            http = median(client.timed(address)[0] for _ in range(21))
            flags = [
                f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
                for name, value in options.items()
            ]
            wall, megabytes = command(
                CARDODDS, *words.split(), *argument.values(), *flags, repeats=3
            )
            measured = f"Python {python * 1e3:.2f} ms, HTTP {http:.1f} ms"
            unit = f"s and {megabytes:.0f} MB as a command"
            yield Row(f"`{words}`", measured, wall, unit, 1.2, lower_is_better=True)


def ten_times() -> Iterator[Row]:
    deals = next(cribbage.all_deals(5_000_000))[np.random.default_rng(1).permutation(5_000_000)]
    jobs: list[tuple[str, int, Callable[[int], object]]] = [
        ("`discard_many` deals", 500_000, lambda n: cribbage.discard_many(deals[:n], True, jobs=1)),
        ("`match` games", 4_000, lambda n: cribbage.match("fast", "greedy", n, seed=1, jobs=1)),
        ("Acey Deucey games", 20_000, lambda n: acey_deucey.simulate(games=n, seed=1, jobs=1)),
        ("tracked turns", 200, lambda n: acey_deucey.track("5 9 pass shuffle " * n)),
    ]
    for what, size, job in jobs:
        usual, large = (seconds(partial(job, n), 2) for n in (size, 10 * size))
        unit = "times as long as a tenth of them"
        yield Row(f"{10 * size:,} {what}", f"{large:.2f} s", large / usual, unit, 12, True)


def _json(function: Callable[..., Result], *arguments: str, **options: object) -> str:
    return function(*arguments, **options).to_json()
