from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, permutations, product
from math import log, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds.acey_deucey import RULES, HouseRules, ace, odds
from tests.acey_deucey import oracle
from tests.acey_deucey.house import HOUSES

NAMES = dict(zip(range(2, 15), "23456789TJQKA", strict=True))
# Every combination of the rules that bear on one bet.
BET_RULES = [
    HouseRules(sting=3, pair_sting=2, pair=pair, consecutive=near, ace_rank=rank, ace_sting=stings)
    for pair, near, rank, stings in product(
        *(rule.choices for rule in RULES if rule.name in ("pair", "consecutive", "ace_rank")),
        (True, False),
    )
]


def posts(rules, first, second):
    """Each call of the first card, with the posts that it makes."""
    calls = {"low": 1, "high": 14} if first == 14 and rules.ace_rank == "call" else None
    for call, post in (calls or {None: oracle.ranked(rules, first)}).items():
        yield call, *sorted((post, oracle.ranked(rules, second)))


@pytest.mark.parametrize(
    ("cards", "aces", "twos", "cards_left", "value"),
    [
        ("2 10", 1, 1, 40, "251/1720"),
        ("3 A", 1, 1, 40, "1163/1720"),
        ("5 10", 2, 2, 30, "-146/315"),
        ("3 3", 1, 1, 30, "-47/45"),
        ("A A --ace low", 0, 2, 40, "1"),
        ("4 10", 2, 2, 40, "-19/70"),
        ("A 10 --ace low", 1, 1, 40, "337/1720"),
        ("A 10 --ace low --ace-sting no", 1, 1, 40, "19/86"),
        ("2 9", 0, 0, 30, "2/43"),
    ],
)
def test_known_values(cli, cards, aces, twos, cards_left, value):
    line = f"acey-deucey odds {cards} --aces {aces} --twos {twos} --cards-left {cards_left} --json"
    assert cli(line).json["ev"] == {"value": float(Fraction(value)), "exact": value}


def test_the_next_card_by_rank():
    expected = dict.fromkeys("356789JQK", Fraction(3, 35))
    expected |= dict.fromkeys("A2", Fraction(1, 20)) | dict.fromkeys("4T", Fraction(9, 140))
    assert odds("4", "10", aces=2, twos=2, cards_left=40).ranks == expected


def test_a_fresh_deck():
    for low, high in combinations(range(2, 15), 2):
        assert odds(NAMES[low], NAMES[high]).ev == Fraction(4, 25) * (high - low - 8)
    assert [round(100 * odds("2", top).kelly, 2) for top in "JQKA"] == [10.95, 20, 26.95, 32]
    assert (ace().low, ace().high, ace().call) == (Fraction(226, 1275), Fraction(32, 255), "low")


def test_small_decks_enumerated_under_every_rule():
    deck = [14, 14, 2, 3, 3, 9, 12, 13]
    for rules, (first, second) in product(BET_RULES, set(permutations(deck, 2))):
        left = Counter(deck) - Counter((first, second))
        counts = {name: left[card] for card, name in NAMES.items()}
        for call, low, high in posts(rules, first, second):
            found = odds(
                NAMES[first], NAMES[second], ace=call, left=counts, cards_left=6, rules=rules
            )
            gain, _, side, sums = oracle.best_bet(rules, low, high, left)
            assert (found.side, found.ev) == (side, Fraction(gain, 6))
            assert [found.win * 6, found.outside * 6, found.sting * 6] == list(sums.values())
            assert found.deal.payment == oracle.payment(rules, low, high) * rules.chip


@pytest.mark.parametrize("rules", HOUSES[:5], ids=repr)
def test_a_partial_count_is_the_mean_over_the_decks_it_allows(rules):
    # Seven cards are unseen and four of them are left; only the aces and twos are counted.
    unseen, showing = [14, 2, 2, 5, 5, 9, 13], [3, 12]
    seen = Counter([*NAMES] * 4) - Counter(unseen + showing)
    decks = [deck for deck in combinations(unseen, 4) if (deck.count(14), deck.count(2)) == (1, 1)]
    gains = [oracle.best_bet(rules, 3, 12, Counter(deck))[0] for deck in decks]
    listed = [NAMES[card] for card in seen.elements()]
    found = odds("3 Q", aces=1, twos=1, cards_left=4, seen=listed, rules=rules)
    assert found.ev == Fraction(sum(gains), 4 * len(decks))


@pytest.mark.parametrize(
    "rules",
    [*HOUSES[:3], *HOUSES[7:9], HouseRules(sting_pays="pot", pass_fee=1, pair="split")],
    ids=repr,
)
def test_the_call_of_an_ace_by_enumeration(rules):
    def mean_worth(ace, deck, split=False):
        total = 0
        for second in deck:
            rest = Counter(deck) - Counter([second])
            if second == ace and rules.pair == "split" and not split:
                total += 2 * mean_worth(ace, [*rest.elements()], split=True)
            else:
                total += oracle.worth(rules, *sorted((ace, second)), rest, pot=20)
        return total / len(deck)

    deck = [14, 2, 2, 3, 8, 13, 13]
    worth = {"low": mean_worth(1, deck), "high": mean_worth(14, deck)}
    counts = {name: deck.count(card) for card, name in NAMES.items()}
    found = ace(left=counts, cards_left=7, stake=5, rules=rules)
    assert (found.low, found.high, found.call) == (*worth.values(), max(worth, key=worth.get))


amounts = st.decimals(0, 500, places=2)


@given(st.permutations([*NAMES.values()] * 4), st.integers(2, 51), amounts, amounts, st.data())
def test_a_bet_is_kelly_within_every_cap(deck, dealt, pot, bankroll, data):
    rules = data.draw(st.sampled_from(HOUSES[:5]))
    found = odds(*deck[:2], seen=deck[2:dealt], pot=pot, bankroll=bankroll, rules=rules)
    for each in getattr(found, "calls", [found]):
        assert each.win + each.outside + each.sting == 1 == sum(each.ranks.values())
        gains = [(each.win, 1), (each.outside, -1), (each.sting, -each.deal.sting)]
        worst = max(1, *(-gain for chance, gain in gains if chance))

        def growth(share, gains=gains):
            return sum(chance * log(1 + share * gain) for chance, gain in gains if chance)

        tried = max(growth(step / 200 / worst) for step in range(200))
        assert growth(min(each.kelly, 1 - 1e-12)) >= tried - 1e-9
        cap = min(pot, bankroll / worst, rules.max_bet or pot, Decimal(each.kelly) * bankroll)
        assert each.bet % rules.chip == 0
        if each.bet > cap + Decimal("1e-9"):
            assert each.bet == rules.chip <= min(pot, bankroll / worst)
            assert growth(float(each.bet / bankroll)) > 0
        assert cap - rules.chip < each.bet
        assert (each.advice == "Pass") == (each.bet == 0)
        assert each.report().headline.startswith(each.advice)
        assert each.to_dict()["bet"] == each.bet


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("5 9 --pot 10 --bankroll 20", "Pass:"),
        ("2 10 --pot 10 --bankroll 20", "Pass:"),
        ("2 Q", "Favourable:"),
        ("2 Q --pot 10", "Favourable:"),
        ("2 Q --pot 10 --bankroll 15", "Bet 3:"),  # exactly a fifth: no chip is lost to a float
        ("2 Q --pot 10 --bankroll 15 --fraction half", "Bet 1.50:"),
        ("2 Q --pot 10 --bankroll 1.5 --chip 0.1", "Bet 0.30:"),
        ("2 Q --pot 10 --bankroll 1", "Bet 0.25:"),
        ("2 Q --pot 10 --bankroll 0.5", "Pass:"),
        ("2 Q --pot 10 --bankroll 0", "Pass:"),
        ("2 Q --pot 0", "Pass:"),
        ("3 Q --pot 8 --bankroll 9 --min-bet 1", "Bet 1:"),
        ("3 Q --pot 8 --bankroll 9 --min-bet 1.1", "Bet 1.25:"),
        ("3 Q --pot 8 --bankroll 9 --min-bet 2", "Pass:"),
        ("3 Q --pot 1 --bankroll 9 --min-bet 2", "Bet 1:"),
        ("2 Q --pot 0 --bankroll 15", "Pass:"),
        ("2 Q --pot 10 --bankroll 15 --min-bet 4", "Bet 4:"),
        ("2 Q --pot 2 --bankroll 15 --min-bet 4", "Bet 2:"),
        ("2 Q --pot 10 --bankroll 15 --max-bet 2", "Bet 2:"),
        ("2 Q --pot 99 --bankroll 15 --fraction 5", "Bet 7.50:"),
        ("'two of clubs' QH --pot '$1,000' --bankroll 2,5", "Bet 0.50:"),
        ("2 2 --pair higher-lower --pot 5 --bankroll 50", "Bet 5 on higher:"),
        ("2 2 --pair payout", "Pass: 2 and 2 pay you 2,"),
        (
            "5 9 --forced-bet 1",
            "Bet 1: 5 and 9 win 24.0% of the time, for -0.640 per unit bet, but a",
        ),
        ("5 6 --forced-bet 1", "Pass:"),
        ("5 9 --forced-bet 2 --bankroll 1.5", "Bet 0.75:"),
        ("5 9 --pass-fee 0.5", "Bet 0.25:"),
        ("5 9 --pass-fee 0.5 --min-bet 1", "Pass:"),
        ("7 7 --pair split", "Split:"),
        ("2 A --sting-pays pot --pot 5 --bankroll 20", "Bet 5:"),
        ("2 A --sting-pays pot --pot 20 --bankroll 20", "Pass:"),
        ("2 Q --sting-pays pot --pot 20 --max-bet 1", "Pass:"),
        ("A Q", "Favourable if the ace is low; Pass if it is high."),
    ],
)
def test_the_advice_leads(cli, options, advice):
    assert cli(f"acey-deucey odds {options}").out.startswith(advice)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("odds 3 9 --aces 5 --cards-left 40", "5 aces"),
        ("odds 3 A --aces 4 --cards-left 40", "1 showing"),
        ("odds 3 9 --aces 4 --twos 4 --cards-left 7", "more than the 7 cards"),
        ("odds 3 9 --aces 0 --twos 0 --cards-left 50", "too few"),
        ("odds 3 9 --cards-left 0", "empty"),
        ("odds 3 9 --cards-left 51", "at most 50"),
        ("odds 3 9 --aces 1", "--cards-left"),
        ("odds 3 9 --aces 1 --left A=2 --cards-left 30", "Both 1 and 2 aces"),
        ("odds 3 9 --left K --cards-left 30", "RANK=N"),
        ("odds 3 9 --aces 3 --seen 'A A'", "2 showing or seen"),
        ("odds 3 9 --seen '3 3 3 3'", "rank 3"),
        ("odds 3H 3H", "3H"),
        ("odds 3 9 J", "two cards"),
        ("odds 3 9 --cards-left 5 --shuffle-below 15", "fewer than 15"),
        ("odds 3 A --ace low", "only a first card"),
        ("odds A 3 --ace low --ace-rank high", "every ace is high"),
        ("odds 3 9 --pot -1", "pot"),
        ("odds 3 9 --pot nan", "pot"),
        ("odds 3 9 --pot inf", "pot"),
        ("odds 3 9 --bankroll 1e999999999", "bankroll"),
        ("odds 3 9 --fraction 0", "fraction"),
        ("odds 3 9 --sting-pays pot", "what the pot holds"),
        ("odds 3 9 --sting-pays pot --sting 3", "leave out sting"),
        ("odds 3 9 --forced-bet 1 --pass-fee 1", "no pass-fee"),
        ("odds 3 9 --forced-bet 3 --max-bet 2", "forced-bet 3"),
        ("ace --aces 4 --cards-left 40", "1 showing"),
        ("ace --ace-rank low", "nothing to call"),
    ],
)
def test_conflicts_are_named(cli, options, named):
    assert named in cli(f"acey-deucey {options}").refusal


@pytest.mark.parametrize("bankroll", range(1, 30))
def test_the_minimum_is_bet_exactly_when_it_grows_the_bankroll(bankroll):
    found = odds("3 Q", pot=50, bankroll=bankroll, min_bet=4)
    grows = bankroll > 8 and oracle.grows(bankroll, 4, cost=2, win=32, outside=12, sting=6)
    assert found.advice == ("Bet 4" if grows else "Pass")
    assert ("too much for your bankroll" in found.headline) != grows


def test_growth_is_the_figure_that_is_printed():
    found = odds("3 Q", pot=8, bankroll=20)
    assert found.growth == pytest.approx(1.1**0.64 * 0.9**0.24 * 0.8**0.12 - 1)
    assert f"{found.growth:+.2%}" in str(found)
    assert f"{found.pot_growth:+.2%}" in str(found)


def test_counts_as_people_type_them():
    clean = odds("3", "Q", left={"K": 1, "T": 2}, cards_left=30).ev
    for left in ("k=1, 10=2", ["King = 1", "ten:2"], "K=1;T=2;K=1"):
        assert odds("3h,qs", left=left, cards_left=" 30 ").ev == clean


@pytest.mark.parametrize("rules", HOUSES[7:], ids=repr)
def test_no_allowed_move_grows_the_bankroll_much_faster_than_the_advice(rules):
    rules, deck = HouseRules.read({"shuffle": "low"}, rules), [14, 2, 3, 3, 5, 8, 9, 9, 12, 13]
    for (first, second), pot, purse in product(set(permutations(deck, 2)), (3, 14), (9, 60)):
        left = Counter(deck) - Counter((first, second))
        for call, low, high in posts(rules, first, second):
            if not oracle.playable(rules, low, high):
                continue
            found = odds(
                NAMES[first], NAMES[second], ace=call, cards_left=8, rules=rules,
                left={name: left[card] for card, name in NAMES.items()},
                pot=pot * rules.chip, bankroll=purse * rules.chip,
            )  # fmt: skip
            # Every move in chips, with the product of what each card left would leave you.
            after = (
                {} if rules.forced_bet else {0: (purse - oracle.chips(rules, rules.pass_fee)) ** 8}
            )
            for bet in range(min(oracle.smallest(rules), pot), pot + 1):
                paid = oracle.gains(rules, low, high, bet, pot, purse)
                ends = [
                    purse + paid[oracle.result(rules, low, high, found.side, card)]
                    for card in left.elements()
                ]
                if min(ends) >= 0 and bet <= purse and bet * rules.chip <= (rules.max_bet or pot):
                    after[bet] = prod(ends)
                assert (found.objection(bet * rules.chip) is None) == (bet in after)
            # A bet is rounded down to chips, so one chip more may be a little better.
            advised = int(found.bet / rules.chip)
            assert max(after.values()) in (after[advised], after.get(advised + 1))
