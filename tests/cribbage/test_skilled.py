import random
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from cardodds import cribbage
from cardodds.cribbage import tables
from cardodds.cribbage.exact.rank_sets import number_of, rank_sets
from tests.cribbage import naive


def test_skilled_is_the_default_and_ranks_by_total(cli):
    answer = cli("cribbage discard AS AH 4S 6D 7D 8C --dealer --json").json
    totals = [option["total"]["value"] for option in answer["options"]]
    best = answer["options"][0]
    assert answer["opponent"] == "skilled"
    assert totals == sorted(totals, reverse=True)
    assert best["total"] == {
        "value": pytest.approx(best["net"]["value"] + best["pegging"]["value"])
    }


@pytest.mark.parametrize("dealer", [True, False])
def test_the_crib_is_priced_over_every_deal_that_they_could_hold(dealer):
    """No jacks are left for them, and ranks alone make no flush."""
    deal = [4, 7, 10, 10, 10, 10]
    left, thrown = 4 - np.bincount(deal, minlength=13), tables.read("throws", "thrown")
    weights = Counter()
    for theirs in combinations_with_replacement(range(13), 6):
        if ways := prod(comb(left[rank], held) for rank, held in Counter(theirs).items()):
            throw = tuple(rank_sets(2)[thrown[int(not dealer), number_of(theirs)]].tolist())
            assert not Counter(throw) - Counter(theirs)
            for cut in range(13):
                weights[*throw, cut] += ways * (left[cut] - theirs.count(cut))
    crib = sum(weight * naive.rank_table()[4, 7, *rest] for rest, weight in weights.items())
    options = cribbage.discard("5 8 J J J J", dealer).options
    option = next(option for option in options if [card.rank for card in option.throw] == [4, 7])
    assert option.crib == pytest.approx(crib / weights.total(), abs=1e-3)


def test_arrays_distributions_and_single_answers_agree():
    luck = random.Random(1)
    deals = [luck.sample(range(52), 6) for _ in range(20)]
    for dealer in (True, False):
        for value in ("total", "pegging", "crib"):
            many = cribbage.discard_many(deals, dealer, value=value)
            for deal, row in zip(deals, many, strict=True):
                options = cribbage.discard(deal, dealer).options
                assert sorted(getattr(option, value) for option in options) == pytest.approx(
                    sorted(row)
                )
        for deal in deals[:6]:
            best = cribbage.discard(deal, dealer).best
            assert best.distributions.crib.mean == pytest.approx(best.crib, abs=0.02)


@pytest.mark.parametrize(
    ("dealer", "published"),
    [
        (True, [5.38, 7.00, 3.83, 8.79, 7.00, 5.13, 6.53, 2.84]),
        (False, [6.02, 7.33, 4.94, 9.37, 7.76, 6.26, 7.63, 3.88]),
    ],
)
def test_the_crib_table_is_near_schells(dealer, published):
    """The figures are Michael Schell's, from cribbageforum.com. The random model is 0.5 away."""
    table = cribbage.crib_table(dealer, opponent="skilled")
    cribs = [table.find(ranks).crib for ranks in ["AA", "23", "48", "55", "5J", "69", "78", "TK"]]
    assert np.abs(np.subtract(cribs, published)).mean() < 0.15


def test_three_players_face_random_throws_unless_asked(cli):
    words = "cribbage discard 5H 6S 7D JC KH --players 3 --pone --json"
    assert cli(words).json["opponent"] == "random"
    best = cli(f"{words} --opponent skilled").json["options"][0]
    hand, crib, pegging = (best[part]["value"] for part in ("hand", "crib", "pegging"))
    assert best["total"]["value"] == pytest.approx(hand - crib / 2 + pegging)
