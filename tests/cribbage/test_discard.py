from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.cards import PACK, Card, read_cards
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.advice.throwing.prices import Prices
from cardodds.cribbage.exact.rank_sets import numbers_of
from cardodds.cribbage.exact.throw_outcomes import Outcomes
from cardodds.cribbage.exact.unseen import Unseen
from cardodds.cribbage.play.rules import SIX_CARD
from cardodds.probability import Distribution
from tests.cribbage import naive

HAND, CRIB = np.indices((30, 30))
deals = st.lists(st.sampled_from(PACK), min_size=5, max_size=6, unique=True)


def ask(cards, dealer=True):
    players = 2 if len(read_cards(cards)) == 6 else 3
    return cribbage.discard(cards, dealer, opponent="random", players=players)


def tally(points, weights):
    counts = np.bincount((points + 29).ravel(), weights.ravel())
    return Distribution.from_counts(counts.astype(int).tolist(), -29)


def by_throw(answer, outcomes):
    throws = list(combinations(answer.cards, len(answer.cards) - 4))
    assert sorted(option.throw for option in answer.options) == sorted(throws)
    return [(option, outcomes[throws.index(option.throw)]) for option in answer.options]


@pytest.mark.parametrize(
    "cards",
    [
        *("AS AH 4S 6D 7D 8C", "2H 5H 9H JH QH KH", "JC JD JH JS 5C 5D", "5C 5D 5H 5S JS TS"),
        *("3C 4C 5C JC JD 6D", "5H 6S 7D JC KH", "JH 4H 5H 6H 7H"),
        *("J J 5 5 5 6", "J J J J 5", "5H 6H 7H 8H J K", "JH J 5H 5 9H TH", "2S 3S J J JS 4S"),
        "5H 6H 7H 8H J",
    ],
)
def test_everything_matches_brute_force(cards):
    outcomes = naive.outcomes(read_cards(cards))
    for dealer, net in ((True, HAND + CRIB), (False, HAND - CRIB)):
        answer, parts = ask(cards, dealer), {"hand": HAND, "crib": CRIB, "net": net}
        for option, weights in by_throw(answer, outcomes):
            for part, points in parts.items():
                expected = tally(points, weights.sum(0))
                assert getattr(option.distributions, part) == expected
                assert getattr(option, part) == expected.mean
                assert {cut.cut.rank: getattr(cut, part) for cut in option.by_cut} == {
                    rank: Fraction(int((cut * points).sum()), int(cut.sum()))
                    for rank, cut in enumerate(weights)
                    if cut.any()
                }
            assert (option.lowest, option.highest) == (expected.lowest, expected.highest)
            assert option.cost == max(other.net for other in answer.options) - option.net
        costs = [option.cost for option in answer.options]
        assert costs == sorted(costs)


@settings(max_examples=60)
@given(deals, st.booleans(), st.booleans())
def test_the_closed_form_is_the_mean_of_the_distribution(cards, dealer, ranks_alone):
    cards = [Card(52 + card.rank) for card in cards] if ranks_alone else cards
    for option in ask(cards, dealer).options:
        means = [found.mean for found in option.distributions.fields().values()]
        assert [option.hand, option.crib, option.net] == means
        assert sum(cut.chance * cut.net for cut in option.by_cut) == option.net


def test_known_answers(cli):
    answer = cli("cribbage discard AS AH 4S 6D 7D 8C --dealer --opponent random --json").json
    best, second, *_ = answer["options"]
    assert (best["throw"], best["keep"]) == (["AS", "4S"], ["AH", "6D", "7D", "8C"])
    exact = [best[part]["exact"] for part in ("hand", "crib", "net")]
    assert exact == ["433/46", "4252/759", "991/66"]
    assert (second["throw"], second["crib"]["exact"]) == (["AH", "4S"], "16843/3036")
    assert second["net"]["exact"] == "45421/3036"
    hands = best["distributions"]["hand"]
    cuts = {int(score): 46 * Fraction(chance["exact"]) for score, chance in hands.items()}
    assert cuts == {7: 23, 8: 4, 9: 4, 10: 4, 13: 2, 14: 3, 16: 6}


@pytest.mark.parametrize("table", ["--players 3 --dealer", "--players 4 --partner"])
def test_five_cards(cli, table):
    answer = cli(f"cribbage discard 5H 6S 7D JC KH {table} --opponent random --json").json
    king = next(option for option in answer["options"] if option["throw"] == ["KH"])
    hand, crib, net = (Fraction(king[part]["exact"]) for part in ("hand", "crib", "net"))
    assert (hand, crib, net) == (Fraction(380, 47), Fraction(21106, 5405), hand + crib)


def test_another_model_of_the_opponent():
    deal = read_cards("3C 4C 5C JC JD 6C")
    liking = np.random.default_rng(1).random((91, 13)) * (np.arange(91) % 3 > 0)[:, None]
    weights = Unseen(deal).random_weights(2) * liking
    prices = Prices(*Outcomes(deal, False, weights).totals(), weigh=lambda: weights)
    outcomes = naive.outcomes(
        deal, lambda others, cut: liking[numbers_of(np.transpose(others) // 4), cut // 4]
    )
    for option, found in by_throw(Discard(deal, SIX_CARD, "opponent", "random", prices), outcomes):
        nets = np.bincount((HAND - CRIB + 29).ravel(), found.sum(0).ravel())
        expected = Distribution.from_counts(nets.tolist(), -29)
        assert dict(option.distributions.net) == pytest.approx(dict(expected))
        assert option.net == pytest.approx(expected.mean)


def test_options_rank_by_win_and_then_by_total():
    deal = read_cards("AS AH 4S 6D 7D 8C")
    pegging, win = [0.1 * place for place in range(15)], [0.6, 0.6] + [0.5] * 13
    answer = Discard(
        deal, SIX_CARD, "you", "random", Prices([8.0] * 15, [4.0] * 15, 1, None, pegging, win)
    )
    assert [option.total for option in answer.options[:3]] == pytest.approx([12.1, 12.0, 13.4])
    assert "0.10 more in pegging" in answer.why
    assert answer.to_dict()["options"][0]["win"] == {"value": 0.6}
    assert "60.0%" in str(answer)


@pytest.mark.parametrize(
    ("cards", "dealer", "words"),
    [
        ("AS AH 4S 6D 7D 8C", True, "It beats throwing A♥ 4♠ by 0.05 points: A♠ 4♠ leaves 0.05 "
         "more in your crib, since only a suited throw can make a flush."),
        ("A49QKK", False, "It beats throwing 9 K by 1.54 points: 9 Q leaves 1.70 more in hand, "
         "against 0.16 more in their crib."),
        ("5C 5D 5H 5S QS KD", False, "It beats throwing"),
        ("AC AD 4H 6S 7S 8S", True, "Throwing A♦ 4♥ is just as good. Each beats"),
    ],
)  # fmt: skip
def test_why(cards, dealer, words):
    assert ask(cards, dealer).why.startswith(words)


@settings(max_examples=25)
@given(deals, st.booleans())
def test_no_row_of_a_report_wraps(cards, dealer):
    answer = ask(cards, dealer)
    lines = [line.split() for line in str(answer).splitlines()]
    for option in answer.options:
        row = next(
            line for line in lines if line[: len(cards)] == [*map(text, option.throw + option.keep)]
        )
        assert row[-2:] == [str(option.lowest), str(option.highest)]


def text(card):
    return str(card).replace("T", "10")


def test_ranks_alone_list_each_throw_once_and_say_what_they_leave_out(cli):
    out = cli("cribbage discard A-4-9-Q-K-K --pone --opponent random").out
    assert out.count("A 4 9 K") == 1
    assert "nobs counts at its average" in " ".join(out.split())


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("AS AH 4S 6D 7D --dealer", "--players 3 or 4"),
        ("AS AH 4S 6D 7D 8C 9C --dealer", "6 cards, not 7"),
        ("AS AH 4S 6D 7D 8C --dealer --players 3", "5 cards, not 6"),
        ("AS AH 4S 6D 7D --dealer --players 5", "players"),
        ("AS AS 4S 6D 7D 8C --dealer", "AS is given twice"),
        ("A55555 --dealer", "5 cards of rank 5"),
        ("55555K --dealer", "5 cards of rank 5"),
        ("5 5 x x 6 7 --dealer", "'x'"),
        ("AS AH 4S 6D 7D 8C please --dealer", "please"),
        ("AS AH 4S 6D 7D 8C", "--dealer"),
        ("AS AH 4S 6D 7D 8C --dealer --pone", "not both"),
        ("AS AH 4S 6D 7D 8C --partner", "--players 4"),
        ("AS AH 4S 6D 7D --players 4 --partner --pone", "Choose one"),
    ],
)
def test_refusals(cli, question, cause):
    assert cause in cli(f"cribbage discard {question} --opponent random").refusal


def test_refusals_in_python():
    with pytest.raises(ValueError, match="dealer must be True or False"):
        cribbage.discard("A49QKK", dealer="false")
    with pytest.raises(ValueError, match="psychic"):
        cribbage.discard("A49QKK", dealer=True, opponent="psychic")
