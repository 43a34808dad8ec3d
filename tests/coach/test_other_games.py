"""Five-card, lowball, and three and four players: played, stored, reviewed and practised."""

import pytest

from cardodds import cribbage
from cardodds.coach import Coach

GAMES = {
    "five-card": {"variant": "five-card"},
    "three-player": {"players": 3},
    "four-player": {"players": 4},
    "lowball": {"lowball": True},
}
each_game = pytest.mark.parametrize("name", GAMES)


@each_game
def test_a_game_is_played_resumed_exported_and_reviewed(club, play_on, tmp_path, name):
    game = club.new_game("fast", **GAMES[name], target=41, muggins=name != "lowball", seed=6)
    for view in play_on(game):
        if view.deal == 1:
            assert Coach().game(1).view().to_json() == view.to_json()
            assert cribbage.read_records(str(game.record())) == [game.record()]
    sides = len(view.scores)
    for side, score in enumerate(view.scores):
        pegged = sum(event.points for event in view.log if event.player % sides == side)
        assert min(pegged, 41) == score
    assert (view.game, view.scores[view.winner] == 41) == (name, name != "lowball")
    assert club.games().games[0].status == ("lost" if view.winner else "won")

    (text,) = club.export()
    elsewhere = Coach(tmp_path / "elsewhere")
    elsewhere.import_games(cribbage.read_records(text))
    assert [*elsewhere.export()] == [text]
    assert elsewhere.history().to_json() == club.history().to_json()
    assert club.import_games(cribbage.read_records(text)).skipped == (1,)

    (review,) = elsewhere.review(1).games
    assert (review.score, review.winner, review.notes) == (view.scores, view.winner, ())
    assert review.sides[0].errors == club.history().errors > 0
    throws = [each for each in review.decisions if each.kind == "discard"]
    assert {each.loss is None for each in throws} == {name != "five-card"}
    practice = elsewhere.practice()
    for decision in review.by(0):
        (drill,) = practice.retry([decision.position.text])
        assert practice.answer(drill.id, decision.best).decision.label == "best"


@each_game
@pytest.mark.parametrize("kind", ["discard", "peg", "count"])
def test_drills_are_from_the_game_asked_for(club, name, kind):
    practice = club.practice(1, **GAMES[name])
    drill = practice.next(kind)
    position = practice.drill(drill.id).position
    assert (position.game, position.text) == (name, drill.position.text)
    size = position.rules.thrown if kind == "discard" else 1
    decision = practice.answer(drill.id, 1 if kind == "count" else position.legal[:size]).decision
    assert decision.kind == kind
    assert decision.verdict.startswith((decision.label.capitalize(), "Right"))


def test_lowball_is_graded_on_taking_the_fewest_points():
    (throw,) = (
        cribbage.review(cribbage.read_records("Lowball\n0-0*\nMe: 5-5-5-J (2-9)"))
        .games[0]
        .decisions
    )
    assert (throw.label, throw.cost > 8) == ("blunder", True)


def test_the_terminal_draws_a_track_for_each_side(cli):
    out = cli("cribbage play fast --players 3 --target 31 --score 5-6*-7", "board\n").out
    assert {
        line.split()[0] for line in out.splitlines() if line.count(" ") > 6 and line[-1] in ".·"
    } >= {"You", "West", "East"}
    assert "You 5  West 6*  East 7" in out
