from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from cardodds.acey_deucey import red_dog

NAMES = dict(zip(range(2, 15), "23456789TJQKA", strict=True))


def paid(first, second, third):
    low, high = sorted((first, second))
    if high - low < 2:
        return 11 * (low == high == third)
    return {1: 5, 2: 4, 3: 2}.get(high - low - 1, 1) if low < third < high else -1


@pytest.mark.parametrize("decks", range(1, 9))
def test_every_three_cards_enumerated(decks):
    shoe, edge = Counter([*NAMES] * 4 * decks), 0
    for first, second in product(NAMES, repeat=2):
        left = shoe - Counter((first, second))
        pays = [paid(first, second, third) for third in left.elements()]
        ev, found = (
            Fraction(sum(pays), len(pays)),
            red_dog(NAMES[first], NAMES[second], decks=decks),
        )
        assert (found.ev, found.win) == (ev, Fraction(sum(pay > 0 for pay in pays), len(pays)))
        assert found.advice == ("Raise" if abs(first - second) > 7 else "Stand")
        best = max(ev, 2 * ev) if abs(first - second) > 1 else ev
        edge -= best * Fraction(4 * decks - (first == second), 13 * (52 * decks - 1))
    assert red_dog(decks=decks).edge == edge


def test_the_published_edges(cli):
    assert cli("acey-deucey red-dog --json").json["edge"]["exact"] == "523/16575"
    assert cli("acey-deucey red-dog --decks 6 --json").json["edge"]["exact"] == "17533/626665"
    assert cli("acey-deucey red-dog jack 3h").out.startswith("Raise: J and 3")


@pytest.mark.parametrize(
    ("options", "named"), [("3", "two cards"), ("3H 3H", "3H"), ("--decks 9", "1 to 8")]
)
def test_refusals(cli, options, named):
    assert named in cli(f"acey-deucey red-dog {options}").refusal
