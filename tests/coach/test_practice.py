"""Drills, the return of mistakes, and history."""

from dataclasses import replace
from datetime import date
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from cardodds import charts, cribbage
from cardodds.coach import NotFoundError, StaleMoveError, progress
from cardodds.coach.puzzles import positions, puzzle
from cardodds.coach.store import Store
from cardodds.errors import CardOddsError

BLUNDER = cribbage.read_records("cardodds record 1\n0*-0\nYou: 2-5-9-J (5-K)")


def answers(position):
    """The best and the worst."""
    advice = position.advice()
    if position.kind == "count":
        return advice.total, advice.total + 4 if advice.total < 15 else 0
    ends = advice.options[0], advice.options[-1]
    return [option.throw if position.kind == "discard" else option.card for option in ends]


@pytest.mark.parametrize("kind", ["discard", "peg", "count"])
def test_a_drill_is_graded_at_once_and_only_once(club, kind):
    practice = club.practice(1)
    right, wrong = practice.next(kind), practice.next(kind)
    with pytest.raises(CardOddsError):
        practice.answer(right.id, "no idea")
    assert club.practice().answer(right.id, answers(right.position)[0]).decision.label == "best"
    assert practice.answer(wrong.id, answers(wrong.position)[1]).decision.is_error
    with pytest.raises(StaleMoveError):
        practice.answer(wrong.id, answers(wrong.position)[0])
    with pytest.raises(NotFoundError):
        practice.drill(3)
    history = club.history()
    assert [(rate.kind, rate.rate) for rate in history.totals] == [("all", 0.5), (kind, 0.5)]


@pytest.mark.parametrize("kind", ["discard", "peg"])
def test_drills_prefer_choices_that_matter(kind):
    def grabbing_loses(position):
        """The chance thrown away by taking the most points in sight."""
        options = position.advice().options
        if kind == "peg":
            return options[0].win - max(options, key=lambda lay: lay.points).win
        return options[0].win - max(options, key=lambda throw: throw.hand_lowest).win

    rng = Random(1)
    chosen = fmean(grabbing_loses(puzzle(kind, rng)) for _ in range(10))
    assert chosen > 2 * fmean(map(grabbing_loses, islice(positions(kind, rng), 60)))


def test_a_mistake_comes_back_until_it_is_solved_three_times(club):
    practice, comebacks = club.practice(1), []
    missed = practice.next("count")
    practice.answer(missed.id, answers(missed.position)[1])
    for _ in range(60):
        drill = practice.next("count")
        assert drill.again == (drill.position == missed.position)
        comebacks += [drill.id] * drill.again
        practice.answer(drill.id, answers(drill.position)[0])
    assert (comebacks, club.history().mistakes) == ([5, 17, 49], 0)
    with pytest.raises(NotFoundError):
        practice.next(mistakes=True)


def test_a_mistake_in_a_game_comes_back_and_any_review_can_be_retried(club):
    (decision,) = cribbage.review(BLUNDER).games[0].decisions
    club.import_games(BLUNDER)
    practice = club.practice()
    drills = [practice.next(), *practice.retry([decision, decision.position.text])]
    assert {(drill.position, drill.again) for drill in drills} == {(decision.position, True)}
    assert practice.answer(drills[2].id, "2 9").decision.label == "best"


def test_history_by_day_week_and_month(club):
    (blunder,) = cribbage.review(BLUNDER).games[0].decisions
    with Store().writing() as database:
        for day, label in [(3, "blunder"), (4, "best"), (4, "mistake"), (10, "good"), (31, "best")]:
            progress.remember(database, replace(blunder, label=label), None, date(2027, 1, day))

    def rates(by):
        periods = club.history(by).periods
        return [(rate.start, rate.errors, rate.decisions) for rate in periods if rate.kind == "all"]

    assert rates("day")[:2] == [("2027-01-03", 1, 1), ("2027-01-04", 1, 2)]
    assert rates(None) == [("2026-12-28", 1, 1), ("2027-01-04", 1, 3), ("2027-01-25", 0, 1)]
    assert rates("month") == [("2027-01-01", 2, 5)]
    assert "You erred in 40.0% of 5 decisions" in str(club.history())
    assert "Your error rate, by week" in charts.as_svg(club.history())
