import csv
from decimal import Decimal
from math import log, log1p

import numpy as np
import pytest

from cardodds.acey_deucey import HouseRules, Strategy, odds, simulate
from cardodds.acey_deucey.simulation.evenings import play
from cardodds.acey_deucey.simulation.strategies import Setting
from cardodds.probability import Estimate
from tests.acey_deucey import oracle
from tests.acey_deucey.house import HOUSES

TABLES = [
    ("kelly@all", "spread:8"),
    ("kelly:0.5@aces-twos", "pot@all"),
    ("pot", "kelly:3@aces-twos"),
    ("spread:6", "kelly"),
    ("flat:2@all", "spread:7@all flat:1 kelly:2@all"),
]


def splitmix(state):
    while True:
        state = bits = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


class SameCards(oracle.Deck):
    """Deals what the kernel deals from that seed."""

    def __init__(self, decks, seed):
        super().__init__(decks)
        self.seeds = splitmix(seed)

    def below(self, bound):
        return (next(self.bits) >> 11) * bound >> 53

    def start(self, players):
        self.bits = splitmix(next(self.seeds))
        self.cards, self.dealt = [], [14, *range(2, 14)][::-1] * (len(self.all) // 13)
        return self.below(players)

    def shuffle(self):
        self.cards, self.dealt = self.cards + self.dealt[::-1], []
        self.left = {card: self.cards.count(card) for card in range(2, 15)}

    def draw(self):
        place = self.below(len(self.cards))
        self.cards[place], self.cards[-1] = self.cards[-1], self.cards[place]
        self.dealt.append(super().draw())
        return self.dealt[-1]


@pytest.mark.parametrize("rules", HOUSES, ids=repr)
@pytest.mark.parametrize(("mine", "theirs"), TABLES)
def test_games_match_plain_python_and_conserve_money(rules, mine, theirs):
    mine, theirs = Strategy.read(mine), tuple(map(Strategy.read, theirs.split()))
    setting = Setting(rules, 4, theirs, Decimal(12), evening=8, turn_limit=60)
    ledger, chips = play(setting, mine, np.uint64(7), 2_000), setting.chips(12)
    assert (np.diff(ledger.bankroll, prepend=chips) + ledger.others == 0).all()
    assert ledger.bankroll.min() >= 0
    deck = SameCards(rules.decks, 7)
    for evening in np.moveaxis(ledger, 0, -1)[:15].tolist():
        expected = oracle.evening(rules, deck, [mine, *theirs * 3][:4], chips, 8, 60)
        assert evening == [list(game) for game in expected]


@pytest.mark.parametrize("rules", HOUSES[:7], ids=repr)
def test_a_single_turn_agrees_with_the_exact_odds(rules):
    # Half the time the turn is yours, and the pot is then shared; the ante always comes back.
    # Chips are tiny so that the odd one doesn't matter.
    changes = {"ace_rank": rules.ace_rank.replace("call", "high"), "min_bet": 0, "chip": "0.0001"}
    rules = HouseRules.read(changes, rules)
    pot, gains = 2 * rules.ante, {"kelly": 0.0, "spread:13": 0.0}
    for first in "A23456789TJQK":
        for second in "A23456789TJQK":
            found = odds(first, second, pot=pot, bankroll=50 - rules.ante, rules=rules)
            chance = (rules.copies - (first == second)) / 13 / (rules.cards - 1)
            gains["kelly"] += chance * (float(found.bet) * found.ev + float(found.deal.payment))
            gains["spread:13"] += chance * float(found.deal.payment)
    run = simulate(
        "kelly", opponents="spread:13", players=2, bankroll=50, evening=1, turn_limit=1,
        games=300_000, seed=3, rules=rules,
    )  # fmt: skip
    profit = run.strategies[0].profit
    exact = (gains["kelly"] - gains["spread:13"]) / 4
    assert abs(profit.value - exact) < 1.5 * profit.margin  # three standard errors


def test_estimates_are_those_of_the_evenings_played():
    found = simulate("kelly kelly@all pot@all", games=4_000, bankroll=10, seed=5)
    seed = np.random.SeedSequence(5, spawn_key=(0,)).generate_state(1, np.uint64)[0]
    finals = [
        play(found.setting, Strategy.read(each.strategy), seed, 200).bankroll[:, -1] / 4
        for each in found.strategies
    ]

    def mean(values):
        estimate = Estimate.of_mean(sum(values), sum(value**2 for value in values), len(values))
        return pytest.approx((estimate.value, estimate.low))

    profit, counting, racing = found.strategies[1].profit, found.counting[0], found.racing[0]
    assert (profit.value, profit.low) == mean(finals[1] - 10)
    assert (counting.profit.value, counting.profit.low) == mean(finals[1] - finals[0])
    ratios = [log(max(a, 0.25) / max(b, 0.25)) for a, b in zip(finals[2], finals[1], strict=True)]
    assert (log1p(racing.growth.value), log1p(racing.growth.low)) == mean(ratios)
    assert found.strategies[2].ruin.value == np.mean(finals[2] < 1) > 0


def test_the_seed_alone_decides(cli):
    line = "acey-deucey simulate --games 30000 --strategy kelly,pot --seed 9 --json --jobs"
    assert cli(f"{line} 1").json == cli(f"{line} 2").json


def test_games_cut_short_are_reported(cli):
    line = "acey-deucey simulate --games 40 --strategy kelly --turn-limit 3 --max-bet 1"
    assert cli(f"{line} --json").json["strategies"][0]["cut_short"] == 40
    assert "limit of 3 turns" in cli(line).out


def test_growth_is_one_figure_everywhere(cli):
    line = "acey-deucey simulate --games 20000 --strategy pot --seed 1"
    (row,) = csv.DictReader(cli(f"{line} --csv").out.splitlines())
    growth = cli(f"{line} --json").json["strategies"][0]["growth"]["value"]
    assert float(row["growth"]) == growth
    assert f"{growth:+.1%} ±" in cli(line).out


@pytest.mark.parametrize("games", [1, 20, 40, 60, 400])
def test_few_games_name_no_winner_and_no_infinity(cli, games):
    line = f"acey-deucey simulate --games {games} --seed 1"
    for shown in (cli(line).out, cli(f"{line} --csv").out):
        assert "inf" not in shown
        assert "did best" not in shown


def test_a_winner_is_named_only_when_its_interval_stands_alone():
    def headline(strategies):
        return simulate(strategies, games=20_000, seed=1).report().headline

    assert headline("spread:8 kelly@all").startswith("kelly@all did best")
    assert "kelly and kelly:1.01 are too close" in headline("spread:8 kelly kelly:1.01")


def test_one_game_is_enough_to_report(cli):
    assert "What is counting worth? No clear gain" in cli("acey-deucey simulate --games 1").out


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--strategy martingale", "martingale"),
        ("--strategy kelly@kings", "kings"),
        ("--opponents spread:1", "spread:1"),
        ("--opponents pot,kelly --players 5", "make 3 players, not 5"),
        ("--strategy flat:0.1", "chips of 0.25"),
        ("--pass-fee 0.1", "pass-fee"),
        ("--players 1", "players"),
        ("--games 0", "games"),
        ("--bankroll 0.5", "ante"),
        ("--chip 2", "chips of 2"),
    ],
)
def test_refusals(cli, options, named):
    assert named in cli(f"acey-deucey simulate {options}").refusal
