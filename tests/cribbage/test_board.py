import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import charts, cribbage
from cardodds.cribbage.engine import stakes
from cardodds.cribbage.play.scores import Standing, read_standing
from cardodds.cribbage.training import board as training
from cardodds.errors import CardOddsError
from tests.cribbage import naive


def test_the_first_dealer_wins_as_often_as_experts_do(cli):
    answer = cli("cribbage board 0-0 --dealer --json").json
    assert 0.55 < answer["win"]["value"] < 0.57
    assert answer["skunk"]["value"] > answer["skunked"]["value"] > 0


def test_the_table_is_monotonic_and_within_the_rules():
    win, skunk, skunked = stakes.chances()
    assert (np.diff(win, axis=0) >= 0).all()
    assert (np.diff(win, axis=1) <= 0).all()
    assert (np.diff(skunk, axis=0) >= -1e-9).all()
    assert (np.diff(skunk, axis=1) <= 1e-9).all()
    assert (np.diff(skunked, axis=0) <= 1e-9).all()
    assert (np.diff(skunked, axis=1) >= -1e-9).all()
    assert ((skunk >= 0) & (skunk <= win) & (skunked >= 0) & (skunked <= 1 - win + 1e-9)).all()
    assert not skunk[:, 91:].any()
    assert not skunked[91:].any()
    # The dealer always pegs a point, so on 120 only pone's pegging can beat them.
    assert win[120, :90] == pytest.approx(1)


def test_the_two_seats_add_up():
    mine, theirs = cribbage.board("97*-82"), cribbage.board("82-97*")
    assert mine.win + theirs.win == pytest.approx(1)
    assert (mine.skunk, mine.skunked) == (theirs.skunked, theirs.skunk)


def test_the_backward_pass_agrees_with_brute_force_on_made_up_deals():
    """Rows are heels, pone's pegging, the dealer's, pone's hand and the dealer's show."""
    deals = np.array([[0, 0, 3, 8, 12], [2, 0, 1, 14, 5], [0, 0, 6, 2, 20], [0, 0, 2, 21, 0]])
    chances = np.array([0.4, 0.1, 0.3, 0.2])
    table = training.solve(deals, chances, np.full((8, 8), 0.5), np.zeros((121, 121)), [])

    def brute(dealer, pone):
        total = np.zeros(3)
        for (heels, _, pegs, hand, show), chance in zip(deals, chances, strict=True):
            if dealer + heels + pegs > 120:
                ending = [1, pone <= 90, 0]
            elif pone + hand > 120:
                ending = [0, 0, dealer + heels + pegs <= 90]
            elif dealer + heels + pegs + show > 120:
                ending = [1, pone + hand <= 90, 0]
            else:
                win, skunk, skunked = brute(pone + hand, dealer + heels + pegs + show)
                ending = [1 - win, skunked, skunk]
            total += chance * np.array(ending)
        return total

    for scores in [(115, 110), (100, 104), (70, 99), (105, 72), (80, 80)]:
        assert table[:, *scores] == pytest.approx(brute(*scores))


@pytest.mark.parametrize(("score", "stance"), [("105-90*", "defend"), ("90*-105", "attack")])
def test_whether_to_attack_or_defend(score, stance):
    assert cribbage.board(score).stance == stance


def test_match_points_count_a_skunk_extra():
    board = cribbage.board("110*-70", match_points=True)
    assert board.match_points == pytest.approx(2 * board.win + board.skunk)
    assert cribbage.board("70-110*", match_points=True).match_points == pytest.approx(
        2 * (1 - board.win)
    )


def test_a_player_who_is_behind_plays_to_win_and_not_to_dodge_the_skunk():
    question = {"cards": "2C 2S 3C 5C TC KC", "score": "87*-112"}
    best = cribbage.discard(**question, match_points=True).best
    assert best.win == cribbage.discard(**question).best.win
    assert best.match_points == pytest.approx(2 * best.win, abs=1e-5)


@pytest.mark.parametrize("score", ["120*-120", "119-120*", "97*-102", "0-0*", "110*-85"])
@pytest.mark.parametrize("match_points", [False, True])
def test_a_points_worth_is_the_step_to_the_next_score(score, match_points):
    def worth(mine, theirs):
        if max(mine, theirs) > 120:
            return (mine > 120) * (2 if match_points else 1)
        there = cribbage.board((mine, theirs), board.dealer, match_points=match_points)
        return there.match_points if match_points else there.win

    board = cribbage.board(score, match_points=match_points)
    mine, theirs = board.standing[:2]
    assert board.scoring == pytest.approx(worth(mine + 1, theirs) - worth(mine, theirs))
    assert board.denying == pytest.approx(worth(mine, theirs) - worth(mine, theirs + 1))
    assert ("wins you the game" in str(board).replace("\n", " ")) == (mine == 120)


def test_the_board_says_when_a_skunk_decides_the_advice():
    to_win, to_skunk = (cribbage.board("115*-82", match_points=aim) for aim in (False, True))
    assert to_win.stance != to_skunk.stance == "defend"
    report = to_skunk.report()
    assert "skunk decides" in report.blocks[0]
    grid = report.blocks[-1]
    assert grid.values[grid.rows.index("115")][grid.columns.index("82")] == to_skunk.match_points


def test_the_chart_covers_every_score():
    rows = charts.chart(cribbage.board("97*-102")).to_dict()["datasets"]
    assert sum(row["y2"] - row["y"] for row in max(rows.values(), key=len)) == 121 * 121


def test_near_home_the_throw_for_points_is_the_wrong_one():
    for_points = cribbage.discard("AC 4D 5H 9S 9D KC", pone=True).best
    differing = 0
    for need in range(2, 12):
        advice = cribbage.discard("AC 4D 5H 9S 9D KC", score=(121 - need, 113), pone=True)
        wins = [option.win for option in advice.options]
        assert wins == sorted(wins, reverse=True)
        if advice.best.throw != for_points.throw:
            differing += 1
            assert f"You need {need} and count first" in advice.why
    assert differing


def test_a_throw_wins_at_least_as_often_as_its_hand_gets_there():
    """Pone counts first, and a dealer who needs 14 hardly ever pegs out."""
    luck = random.Random(1)
    for _ in range(10):
        deal, need = luck.sample(range(52), 6), luck.randint(4, 12)
        for option in cribbage.discard(deal, pone=True, score=(121 - need, 105)).options:
            cuts = [cut for cut in range(52) if cut not in deal]
            there = np.mean([sum(naive.parts(option.keep, cut).values()) >= need for cut in cuts])
            assert there - 0.01 <= option.win <= 1


def test_throws_are_still_ranked_in_a_decided_game():
    advice = cribbage.discard("5S 5H JS QD 2D 9C", score="120*-20")
    assert {option.win for option in advice.options} == {1}
    assert advice.best.throw == cribbage.discard("5S 5H JS QD 2D 9C", dealer=True).best.throw


def test_match_points_change_the_throw_at_the_skunk_line():
    luck = random.Random(2)
    deals = [luck.sample(range(52), 6) for _ in range(40)]
    changed = 0
    for deal in deals:
        advice = cribbage.discard(deal, score="114*-83", match_points=True)
        assert advice.best.match_points == max(option.match_points for option in advice.options)
        to_win = cribbage.discard(deal, score="114*-83").best
        if (
            advice.best.match_points
            > next(o for o in advice.options if o.throw == to_win.throw).match_points + 1e-3
        ):
            changed += 1
            assert f"skunks them in {advice.best.skunk:.1%}" in advice.why
    assert 0 < changed < len(deals)


@pytest.mark.parametrize(
    "score", ["111*-102", "*111-102", "111* - 102", "111*\u2013102", "111*:102", "111* to 102"]
)
def test_scores_as_people_write_them(score):
    assert read_standing(score) == Standing(111, 102, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("121-3 --dealer", "0 to 120, not 121"),
        ("-1-3 --dealer", "0 to 120, not -1"),
        ("'97*-102*'", "two stars"),
        ("'97-102*' --dealer", "contradicts --dealer"),
        ("'97*-102' --pone", "contradicts --pone"),
        ("97-102", "--dealer"),
        ("97 --dealer", "not a score"),
    ],
)
def test_a_bad_score_is_refused_with_its_cause(cli, words, cause):
    assert cause in cli(f"cribbage board {words}").refusal
    score, _, seat = words.partition(" ")
    assert cause in cli(f"cribbage discard A 2 3 4 5 6 --score={score} {seat}").refusal


@given(st.text("0129*-: to\u0663\u00b2\n", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_score_or_refused(text):
    try:
        standing = read_standing(text, dealer=True)
    except CardOddsError:
        return
    assert read_standing(str(standing)) == standing
