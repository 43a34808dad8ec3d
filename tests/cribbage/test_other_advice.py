"""Advice for three players, four players, five-card cribbage and lowball."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

from cardodds import cribbage
from cardodds.cards import PACK, Card, read_cards
from cardodds.cribbage.advice.course import AVERAGES
from cardodds.cribbage.engine.holdings import HOLDINGS, RANKS_HELD, holding_of
from cardodds.cribbage.exact.rank_sets import rank_sets, ways
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import FIVE_CARD, read_rules
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.variants import five_card_play, habits, open_play, sampling
from tests.cribbage import naive

GAMES = {
    "three": {"players": 3},
    "four": {"players": 4},
    "five-card": {"variant": "five-card"},
    "lowball": {"lowball": True},
}


def three_card_hand(hand, cut, flushes=True):
    suits = {card % 4 for card in hand}
    flush = (3 + (cut % 4 in suits)) * (len(suits) == 1) * flushes
    ranks = tuple(sorted(card // 4 for card in (*hand, cut)))
    return sum(naive.rank_parts(ranks).values()) + flush + (40 + cut % 4 in hand)


@pytest.mark.parametrize(
    "cards", ["3C 5D 6H 7S KC", "JH 5H 6H 7H JS", "5C 5D 5H 5S JD", "J J 4 5 6", "JH 2H 9H 2 K"]
)
def test_five_card_throws_match_brute_force(cards):
    given = read_cards(cards)
    answer = cribbage.discard(cards, dealer=True, variant="five-card", opponent="random")
    for throw in combinations(range(5), 2):
        keep = [place for place in range(5) if place not in throw]
        flushes = [all(given[place] < 52 for place in part) for part in (keep, throw)]
        nets, hands = Counter(), 0
        for deal, copies in naive.suitings([*map(int, given)]).items():
            *others, cuts = naive.draws(deal, 2)
            held = [deal[place] for place in keep]
            hand = np.array([three_card_hand(held, cut, flushes[0]) for cut in range(52)])[cuts]
            crib = naive.scores(
                [*(deal[place] for place in throw), *others], cuts, True, flushes[1]
            )
            hands += copies * int(hand.sum())
            nets.update(
                {net: copies * int(n) for net, n in enumerate(np.bincount(hand + crib)) if n}
            )
        option = next(o for o in answer.options if o.throw == tuple(given[at] for at in throw))
        cases = nets.total()
        assert option.hand == Fraction(hands, cases)
        assert option.net == Fraction(sum(net * n for net, n in nets.items()), cases)
        assert dict(option.distributions.net) == {
            net: Fraction(n, cases) for net, n in nets.items()
        }


@pytest.mark.parametrize("dealer", [True, False])
def test_the_published_five_card_throw(dealer):
    best = cribbage.discard("3C 5D 6H 7S KC", dealer, variant="five-card", opponent="random").best
    assert (best.throw, best.hand) == (read_cards("3C KC"), Fraction(262, 47))
    assert best.crib == Fraction(64201, 16215)


@pytest.mark.parametrize("dealer", [True, False])
def test_lowball_ranks_the_same_exact_throws_the_other_way(dealer):
    high, low = (
        cribbage.discard("AS AH 4S 6D 7D 8C", dealer, opponent="random", lowball=lowball)
        for lowball in (False, True)
    )
    assert [each.net for each in low.options] == [each.net for each in high.options[::-1]]
    assert [each.cost for each in low.options] == [each.net - low.best.net for each in low.options]


@pytest.mark.parametrize("game", GAMES)
def test_a_skilled_crib_is_the_mean_of_its_distribution(game):
    rules, luck = read_rules(**GAMES[game]), random.Random(1)
    for seat in range(1, rules.players + 1):
        deal = luck.sample(PACK, rules.dealt)
        answer = cribbage.discard(deal, seat=seat, opponent="skilled", **GAMES[game])
        costs = [each.cost for each in answer.options]
        assert costs == pytest.approx(sorted(costs))
        for option in answer.options:
            assert option.crib == pytest.approx(option.distributions.crib.mean, abs=0.01)


def test_a_partner_feeds_the_crib_and_opponents_starve_it():
    def crib(**seat):
        options = cribbage.discard("5H 6S 7D JC KH", players=4, opponent="skilled", **seat).options
        return next(each.crib for each in options if each.throw == (Card("KH"),))

    # Your own crib has one friendly card more; an opponent's has two.
    assert crib(dealer=True) < crib(pone=True)
    assert crib(partner=True) == crib(seat=2) == pytest.approx(crib(dealer=True), abs=0.2)


def random_play(rules, luck):
    pack = luck.sample(PACK, 16)
    hands = [pack[4 * seat :][: rules.kept] for seat in range(rules.players)]
    play = Play(hands, rules=rules)
    while not play.is_over:
        play.lay(play.playable[0]) if play.playable else play.go()
    return hands, play


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_open_play_scores_as_the_game_model_does(players):
    luck = random.Random(players)
    for _ in range(400):
        hands, play = random_play(read_rules(players=players), luck)
        held = [holding_of(card.rank for card in hand) for hand in hands]
        position = open_play.Position(sum(h << 12 * at for at, h in enumerate(held)), 0, 0, 0)
        for laid in laid_cards(play.turns):
            assert position.seat == laid.player
            position, points = open_play.lay(players, position, laid.card.rank)
            assert points == laid.points
        assert position.seat == open_play.OVER


def test_a_single_count_scores_as_the_game_model_does():
    luck = random.Random(1)
    hands, plays = zip(*(random_play(FIVE_CARD, luck) for _ in range(3000)), strict=True)
    expected = [
        [sum(turn.points for turn in play.turns if turn.scorer == seat) for seat in (0, 1)]
        for play in plays
    ]
    assert five_card_play.played(np.array(hands) >> 2)[:, -1].tolist() == expected


def test_the_solved_five_card_play_loses_under_a_hundredth_to_a_best_reply():
    """The best reply is the one that advice uses, which shares no code with the solver."""
    rates, gains = habits.shipped(FIVE_CARD, "keep_rates"), []
    for seat in (0, 1):
        worths, chances = [], rates[seat] * ways(3, np.full(13, 4))
        for number, keep in enumerate(rank_sets(3).tolist()):
            left = 4 - np.bincount(keep, minlength=13)
            plays = five_card_play.plays_from(seat, keep, ([], []), left)
            worths.append(plays.worth(plays.pegged[:, -1, seat] - plays.pegged[:, -1, 1 - seat]))
            chances[number] *= rates[1 - seat] @ ways(3, left)
        assert worths == pytest.approx(habits.shipped(FIVE_CARD, "by_keep")[seat], abs=1e-3)
        gains.append(np.average(worths, weights=chances))
    assert 0 <= np.mean(gains) < 0.01


def test_hands_are_dealt_as_often_as_the_pack_allows():
    left, weights = np.array([2, 1, 3] + [0] * 10), np.zeros((3, HOLDINGS))
    pairs = [holding_of(pair) for pair in combinations([0, 0, 1, 2, 2, 2], 2)]
    np.add.at(weights[0], pairs, 1)
    weights[2] = weights[0]
    hands = np.zeros(40_000, np.int64)
    assert sampling.deal_hands(weights.cumsum(1), left, np.uint64(1), hands) == len(hands)
    counts = Counter(hands.tolist())
    for first, second in product({*pairs}, repeat=2):
        taken = [np.bincount(RANKS_HELD[each, :2], minlength=3) for each in (first, second)]
        cases = prod(
            comb(cards, one) * comb(cards - one, other)
            for cards, one, other in zip(left[:3], *taken, strict=True)
        )
        assert counts[first | second << 24] / len(hands) == pytest.approx(cases / 90, abs=0.006)


@pytest.mark.parametrize(
    ("question", "card"),
    [
        ({"kept": "5 6 9 K", "players": 3, "seat": 3, "played": "4 6"}, "5"),
        ({"kept": "2 7 9 K", "players": 4, "seat": 3, "played": "7 7"}, "7"),
        ({"kept": "4 5 K", "variant": "five-card", "dealer": True, "played": "Q"}, "5"),
    ],
)
def test_plain_points_are_taken(question, card):
    assert cribbage.peg(**question, seed=1).best.card == Card(card)


def test_lowball_takes_no_points():
    answer = cribbage.peg("5 5 10 K", dealer=True, played="10", lowball=True, seed=1)
    assert answer.best.card == Card("K")
    assert "their pegging less yours" in answer.report().headline


def test_sampled_figures_have_intervals_that_hold_and_a_seed_that_repeats(cli):
    words = "cribbage peg 4 5 6 K --players 3 --seat 2 --played 9 --json"
    first = cli(words).json
    assert cli(f"{words} --seed {first['seed']}").json == first
    assert all(each["net"]["low"] < each["net"]["high"] for each in first["options"])
    asked = {"players": 3, "seat": 2, "played": "9"}
    nets = [cribbage.peg("4 5 6 K", **asked, seed=seed).best.estimate for seed in range(60)]
    mean = np.mean([net.value for net in nets])
    assert sum(net.covers(mean) for net in nets) >= 50


def test_a_go_rules_out_the_low_cards():
    answer = cribbage.peg("A 2 9 K", players=3, seat=3, played="K Q 2 go 3", seed=1)
    assert [rank.rank for rank, chance in answer.holds.items() if chance] == [9, 10, 11, 12]


@pytest.mark.parametrize(
    ("played", "assumed"), [("4 J 10", "dealer said go on 24"), ("4 J 10 go", ""), ("4 J", "")]
)
def test_peg_says_when_it_has_assumed_a_go(played, assumed):
    answer = cribbage.peg("A 4 6 10", pone=True, played=played)
    assert assumed in answer.assumed if assumed else answer.assumed is None
    assert ("assumes" in str(answer)) == bool(assumed)


def test_the_five_card_board_predicts_games_between_solved_players():
    for score in "25*-20", "57-58*":
        won = cribbage.match(
            "fast", "fast", 1500, variant="five-card", score=score, duplicate=False, seed=1, jobs=1
        ).first_dealer_wins
        board = cribbage.board(score, variant="five-card")
        assert won.value == pytest.approx(board.win if board.dealer else 1 - board.win, abs=0.03)


@pytest.mark.parametrize("score", ["20-25*", "52*-55"])
def test_five_card_throws_average_to_about_the_board(score):
    """A best reply at the score gains a little on the board's players, who play for points."""
    luck, board = random.Random(1), cribbage.board(score, variant="five-card").win
    deals = [luck.sample(PACK, 5) for _ in range(60)]
    wins = [cribbage.discard(deal, variant="five-card", score=score).best.win for deal in deals]
    assert np.mean(wins) == pytest.approx(board, abs=3 * np.std(wins) / 60**0.5 + 0.01)


def test_a_five_card_game_is_won_by_pegging_out_or_counting_first():
    asked = {"variant": "five-card", "cut": "5S", "thrown": "2C 9D"}
    out = cribbage.peg("5H 6C KD", played="10", score="59*-60", **asked)
    assert (out.best.card, out.best.win, out.why) == (Card("5H"), 1, "Laying 5♥ pegs out.")
    assert cribbage.peg("5H 5C JS", score="50-40*", **asked).best.win == 1


@pytest.mark.parametrize("variant", AVERAGES)
def test_the_average_deal_is_what_skilled_players_score(variant):
    deals = cribbage.match("fast", "fast", 300, variant=variant, rows="deals", seed=1).columns()
    whole = np.maximum(deals["score_1"], deals["score_2"]) < read_rules(variant).target
    dealing, other = whole & (deals["dealer"] == 1), whole & (deals["dealer"] == 2)
    pegs, shows = deals["pegging_1"] + deals["heels_1"], deals["hand_1"] + deals["crib_1"]
    means = pegs[dealing].mean(), pegs[other].mean(), shows[other].mean(), shows[dealing].mean()
    assert means == pytest.approx(AVERAGES[variant], rel=0.05, abs=0.1)


def test_the_board_speaks_of_position():
    # Pone scores 10 and then 16, and counts first in the third deal.
    board = cribbage.board("87-87*")
    assert (board.on_course, board.course.deals, board.course.their_hole) == ("you", 3, 103)
    assert (
        cribbage.board(f"{board.hole}*-103").win
        > 0.5
        > cribbage.board(f"{board.hole - 1}*-103").win
    )
    assert cribbage.board("57-57*", target=91).hole == board.hole - 30
    assert (cribbage.board("85-115*").on_course, cribbage.board("85-115*").hole) == ("they", None)
    assert "107 111 113" in str(cribbage.board("85-115*"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("discard A 2 3 4 5 6 --dealer --variant five-card", "dealt 5 cards, not 6"),
        ("discard A 2 3 4 5 6 --lowball --score 3*-4", "by points"),
        ("discard A 2 3 4 5 --variant five-card --score 61*-4", "0 to 60"),
        ("discard A 2 3 4 5 --players 4 --seat 1 --partner", "an opponent's"),
        ("peg A 2 3 4 --players 3 --pone", "--seat"),
        ("peg A 2 3 4 --players 3 --seat 4", "1 to 3"),
        ("peg A 2 3 4 --players 3 --seat 2", "player 1's turn"),
        ("peg A 2 3 4 --pone --variant five-card", "all 3 cards"),
        ("peg 5 K Q --pone --variant five-card --played 'K K Q A'", "play is over"),
        ("board 70*-3 --variant five-card", "0 to 60"),
    ],
)
def test_a_bad_question_is_refused(cli, words, cause):
    assert cause in cli(f"cribbage {words}").refusal
