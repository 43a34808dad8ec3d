"""Games and drills that start from a score."""

import pytest

from cardodds import cribbage
from cardodds.coach import Coach


@pytest.mark.parametrize(
    ("score", "terms", "start", "dealer"),
    [
        ("117-118*", {}, (117, 118), 1),
        ("0*-120", {"muggins": True}, (0, 120), 0),
        ((50, 0), {"target": 61, "dealer": True}, (50, 0), 0),
        ("100 to 95", {"dealer": False}, (100, 95), 1),
    ],
)
def test_a_game_is_resumed_exported_and_reviewed(
    club, play_on, tmp_path, score, terms, start, dealer
):
    club.new_game("greedy", score=score, seed=3, **terms)
    first, *_, last = play_on(Coach().game(1))
    assert (first.scores, first.back_pegs, first.dealer) == (start, start, dealer)
    for side in (0, 1):
        pegged = sum(event.points for event in last.log if event.player == side)
        assert last.scores[side] == min(start[side] + pegged, last.target)

    (text,) = club.export()
    assert text.startswith("cardodds record 1\n")
    elsewhere = Coach(tmp_path / "elsewhere")
    elsewhere.import_games(cribbage.read_records(text))
    (review,) = elsewhere.review(1).games
    assert (review.deals[0].score, review.score, review.notes) == (start, last.scores, ())
    in_121 = [points + 121 - last.target for points in start]
    assert review.split.start == pytest.approx(cribbage.board(in_121, dealer == 0).win)
    assert elsewhere.history().decisions == club.history().decisions
    assert club.import_games(cribbage.read_records(text)).added == ()


def test_with_no_star_the_deal_is_cut_for(club):
    assert {club.new_game("random", score="9-8", seed=n).view().dealer for n in range(6)} == {0, 1}


def test_the_command_starts_there_and_resumes(cli):
    for line in ("cribbage play fast --score 117-118*", "cribbage play"):
        assert "You 117  fast 118*" in cli(line).out


@pytest.mark.parametrize("score", ["117-118*", "120*-120"])
def test_drills_are_yours_and_from_that_score(club, score):
    practice, dealer = club.practice(1, score), score.endswith("*-120")
    start = tuple(map(int, score.replace("*", "").split("-")))
    throw, lay = (practice.next(kind).position for kind in ("discard", "peg"))
    assert (throw.score, throw.dealer, lay.dealer) == (start, dealer, dealer)
    assert lay.score[0] == start[0] + sum(card.points for card in lay.table if card.mine)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --score 121-3*", "from 0 to 120"),
        ("play --score 70-3* --target 61", "from 0 to 60"),
        ("play --score 7-3* --dealer", "contradicts --dealer"),
        ("play --score 7*-3 --pone", "contradicts --pone"),
        ("play --score ''", "is not a score"),
        ("play --score 7-3* --game 1", "leave out the other options"),
        ("practice --score 7*-3*", "two stars"),
        ("practice count --score 7-3*", "the same at any score"),
        ("practice --mistakes --score 7-3*", "their own score"),
    ],
)
def test_a_score_that_cannot_be_used_is_refused(cli, club, words, cause):
    assert cause in cli(f"cribbage {words}").refusal
    assert not club.games().total
