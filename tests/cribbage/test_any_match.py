"""Matches on the plain game model: the other games, Python players, and rows."""

import json
import shlex
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.cribbage import Question
from cardodds.cribbage.advice.pegging import laying
from cardodds.cribbage.advice.throwing import discarding
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.play.scores import Standing
from cardodds.errors import CardOddsError, PlayerError
from tests.cribbage.test_match import FIRST_FIT, JSON
from tests.cribbage.test_other_advice import GAMES
from tests.cribbage.test_state import refereed


def at_random(asked):
    return asked.random.sample(asked.legal, 1 if asked.cut else asked.rules.thrown)


def play(game, first, others, games, **options):
    rules = GAMES.get(game, {})
    rivals = [others] * (read_rules(**rules).sides - 1)
    return cribbage.match(first, *rivals, games, **{"seed": 1, "jobs": 1} | rules | options)


def questions(game, games=2):
    asked = []
    play(game, lambda question: asked.append(question) or at_random(question), "random", games)
    return asked


@pytest.mark.parametrize("game", [*GAMES, "six-card"])
def test_a_naive_referee_agrees_with_the_match(game):
    states = []
    played = play(game, at_random, "greedy", 30, recorder=states.append)
    for number, state in enumerate(states):
        refereed(state, number % state.rules.sides, None)
    assert played.win.value == pytest.approx(np.mean([state.winner == 0 for state in states]))
    assert played.deals == sum(state.deals for state in states)
    sides = states[0].rules.sides
    assert len({state.moves[0] for state in states}) == 30 // sides
    assert states[0].moves[0] == states[sides - 1].moves[0]


@pytest.mark.parametrize("game", GAMES)
def test_fast_outpegs_greedy_which_outplays_random(game):
    sign = -1 if game == "lowball" else 1
    assert min(sign * np.array(_bounds(play(game, "fast", "greedy", 120).edge.pegging))) > 0.1
    assert play(game, "greedy", "random", 60).win.low > 0.5


def _bounds(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize("game", GAMES)
def test_every_question_survives_the_protocol_and_gets_a_legal_answer_and_advice(game):
    bots = [cribbage.bot(name, seed=1) for name in NAMES]
    for asked in questions(game):
        message = json.loads(asked.to_json())
        assert message["rules"] == asked.rules.options
        assert (message["seat"], message["score"]) == (asked.seat, [*asked.scores])
        read = Question.from_json(asked.to_json())
        assert (read.turns, read.legal, read.rules) == (asked.turns, asked.legal, asked.rules)
        for bot in bots:
            asked.checked(bot.answer(read))
        standing = Standing(*asked.score[:2], asked.dealer, asked.rules.head_start)
        advice = (laying if asked.cut else discarding).advise(asked, standing)
        assert (advice.best.win is not None) == (game == "five-card")
        assert advice.why in advice.report().blocks


@given(st.data())
def test_any_question_in_another_game_is_answered_legally_or_refused(data):
    message = json.loads(data.draw(st.sampled_from(ASKED)))
    rules = st.dictionaries(st.sampled_from(["players", "variant", "target", "lowball", ""]), JSON)
    changes = data.draw(st.dictionaries(st.sampled_from([*message]), JSON | rules, max_size=1))
    try:
        asked = Question.from_json(json.dumps(message | changes))
    except CardOddsError:
        return
    asked.checked(cribbage.bot("fast", seed=1).answer(asked))


ASKED = [
    json.dumps(
        {"ask": "peg", "rules": {"players": 3}, "seat": 1, "dealer": False, "score": [1, 2, 3]}
        | {"hand": ["AH", "6D", "7D", "8C"], "thrown": ["AS"], "cut": "KD", "count": 9}
        | {"played": [{"mine": False, "seat": 0, "card": "9C"}]}
    ),
    json.dumps(
        {"ask": "discard", "rules": {"variant": "five-card"}, "seat": 1, "dealer": True}
        | {"score": [0, 3], "hand": ["AH", "6D", "7D", "8C", "KD"]}
    ),
]


@pytest.mark.parametrize("game", GAMES)
def test_a_program_plays_every_game_and_its_record_reads_back(cli, tmp_path, game):
    rules, file = read_rules(**GAMES[game], target=45), tmp_path / "games.txt"
    words = f"--variant {rules.variant} --players {rules.players} --target 45"
    players = ["cmd:" + shlex.join([sys.executable, str(FIRST_FIT)]), *["fast"] * (rules.sides - 1)]
    words = f"cribbage match {shlex.join(players)} {words}{' --lowball' * rules.lowball}"
    answer = cli(f"{words} --games 6 --seed 1 --record {file} --json").json
    records = cribbage.read_records(file.read_text())
    assert {record.rules for record in records} == {rules}
    assert answer["win"]["value"] == pytest.approx(np.mean([each.winner == 0 for each in records]))


def test_a_python_player_repeats_on_any_number_of_processes():
    bot = cribbage.bot("fast")
    one, two = (
        play(
            "four",
            lambda asked: bot(asked) if asked.cut else asked.hand[0],
            "random",
            130,
            jobs=jobs,
        )
        for jobs in (1, 2)
    )
    assert one == two
    assert play("three", at_random, at_random, 30) == play("three", at_random, at_random, 30)


def test_a_bot_plays_as_its_name_does():
    by_name = cribbage.match("fast", "greedy", 50, seed=1)
    assert cribbage.match(cribbage.bot("fast"), "greedy", 50, seed=1) == by_name


def test_an_answer_may_be_text():
    def in_words(asked):
        return " ".join(str(card).lower() for card in at_random(asked))

    assert (
        play("six-card", in_words, at_random, 10).deals
        == play("six-card", at_random, at_random, 10).deals
    )


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda asked: 1 / 0, "raised ZeroDivisionError"),
        (lambda asked: None, "answered 'None'"),
        (lambda asked: asked.hand[:1], "Throw two cards"),
        (lambda asked: asked.hand[:1] * 2, "don't hold a second"),
        (lambda asked: asked.thrown[:1] or asked.hand[:2], "don't hold"),
    ],
)
def test_a_faulty_player_is_named_with_the_position(player, cause):
    with pytest.raises(PlayerError, match=cause) as raised:
        play("six-card", player, at_random, 2)
    assert '"hand": ["' in str(raised.value)


@pytest.mark.parametrize("game", ["three", "six-card"])
def test_rows_add_up_to_the_match(game):
    whole, games, deals = (
        play(game, "greedy", "random", 130, rows=rows) for rows in (None, "games", "deals")
    )
    games, deals = games.columns(), deals.columns()
    assert games["game"].tolist() == [*range(1, 131)]
    assert np.mean(games["winner"] == 1) == pytest.approx(whole.win.value)
    assert np.bincount(deals["game"])[1:].tolist() == games["deals"].tolist()
    assert deals["crib_2"].mean() == pytest.approx(whole.points[1].crib.value)
    kinds = sum(games[f"{kind}_1"] for kind in ("hand", "crib", "pegging", "heels"))
    assert np.minimum(kinds, 121).tolist() == games["score_1"].tolist()


@pytest.mark.parametrize(("game", "score"), [("three", "120*-3-9"), ("four", "3-120*")])
def test_each_side_takes_each_score(game, score):
    games = play(game, "random", "random", 12, score=score, rows="games").columns()
    assert games["winner"].tolist() == games["first_dealer"].tolist()


def test_any_target_can_be_played():
    games = cribbage.match("greedy", "greedy", 20, target=31, rows="games", seed=1).columns()
    assert {*np.maximum(games["score_1"], games["score_2"])} == {31}
