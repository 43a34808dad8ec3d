import json
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.cribbage import Question
from cardodds.cribbage.play.asking import answer_from_json
from cardodds.errors import CardOddsError
from tests.cribbage.compiled_moves import question_in

DISCARD = {
    "ask": "discard",
    "dealer": True,
    "score": [97, 102],
    "hand": ["AS", "AH", "4S", "6D", "7D", "8C"],
}
PEG = {
    **DISCARD,
    "ask": "peg",
    "hand": ["AH", "6D", "7D", "8C"],
    "thrown": ["AS", "4S"],
    "cut": "KD",
    "count": 9,
    "played": [{"mine": False, "card": "9C"}],
}
FIRST_FIT = Path(__file__).parents[2] / "examples/first_fit.py"


def program(source):
    return "cmd:" + shlex.join([sys.executable, "-c", source])


def test_a_seed_gives_one_result_on_any_number_of_cores():
    one, two = (cribbage.match("fast", "greedy", 5000, seed=3, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one != cribbage.match("fast", "greedy", 5000, seed=4)


def test_both_games_of_a_pair_have_the_same_cards():
    games = []
    cribbage.match("random", "greedy", 4, seed=1, recorder=games.append)
    cards = [[sorted(hand) for hand in game[0].hands.tolist()] for game in games]
    assert cards[0] == cards[1] != cards[2] == cards[3]
    assert [game[0].dealer for game in games] == [0, 1, 0, 1]


def test_fast_outpegs_greedy_by_half_a_point_a_deal():
    played = cribbage.match("fast", "greedy", 5000, seed=1)
    assert played.deals > 40_000
    assert played.edge.pegging.low > 0.5
    assert played.win.low > 0.55


def test_skilled_deals_average_what_experts_score():
    """Published records give 16.2 to the dealer and 10.2 to pone, with 3.5 and 2.1 pegged."""
    deals = []
    cribbage.match(
        "fast", "fast", 4000, seed=1, duplicate=False, recorder=lambda game: deals.append(game[0])
    )
    for seat, total, pegged in [(0, 16.2, 3.5), (1, 10.2, 2.1)]:
        points = sum(deal.points[deal.dealer ^ seat] for deal in deals) / len(deals)
        assert points.sum() == pytest.approx(total, abs=0.35)
        assert points[0] == pytest.approx(pegged, abs=0.25)


def test_intervals_cover_an_even_match_about_as_often_as_they_say():
    matches = [cribbage.match("random", "random", 200, seed=seed) for seed in range(300)]
    assert 0.91 < sum(played.win.covers(0.5) for played in matches) / 300 < 0.99
    assert 0.91 < sum(played.edge.total.covers(0) for played in matches) / 300 < 0.99


def test_the_command(cli):
    answer = cli("cribbage match GREEDY random --games 101 --seed 1 --json").json
    assert (answer["games"], answer["seed"]) == (101, 1)
    assert 0.85 < answer["win"]["low"] <= answer["win"]["value"] <= answer["win"]["high"]


@pytest.mark.parametrize("player", ["greedy", "fast", "expert"])
def test_the_bot_answers_the_protocol(cli, player):
    ran = cli(f"cribbage bot {player} --seed 1", f"{json.dumps(DISCARD)}\r\n\n{json.dumps(PEG)}\n")
    throw, card = map(json.loads, ran.out.splitlines())
    assert (ran.status, ran.err) == (0, "seed 1\n")
    assert len({*throw["cards"]} & {*DISCARD["hand"]}) == 2
    assert card["cards"] in [["6D"], ["7D"], ["8C"]]


def test_questions_are_written_as_they_are_read():
    for message in (DISCARD, PEG):
        assert json.loads(Question.from_json(json.dumps(message)).to_json()) == message


def test_another_program_plays_a_match():
    played = cribbage.match("greedy", program(FIRST_FIT.read_text()), 20, seed=1)
    assert played.win.value > 0.7


def test_the_bot_plays_as_it_does_in_a_match():
    """`expert` searches its last cards without chance, so the two routes must meet there."""
    from cardodds.cribbage.play import game as rules
    from tests.cribbage.test_game import dealt, play_deal

    bot = cribbage.bot("expert", seed=1)

    def answer(game):
        asked = Question.from_json(question_in(game).to_json())
        direct = rules.view_from(game, int(rules.seat_to_move(game)))
        assert (asked.view().position, asked.view().moves) == (direct.position, direct.moves)
        return bot.answer(asked)

    for start in range(39):
        play_deal(dealt([(start + 19 * place) % 52 for place in range(13)], 90, 95), answer)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("input(); print('hello')", "'hello' is not JSON"),
        ("input(); print('{\"cards\": 3}')", '"cards" as a list'),
        ("input(); print('{\"cards\": []}')", "illegal move: Throw two cards"),
        ('input(); print(\'{"cards": ["5S", "5S"]}\')', "illegal move"),
        ("input(); print('x' * 10**6)", "at most 4,096 bytes"),
        ("import sys; input(); sys.stdout.buffer.write(bytes([255, 10]))", "is not JSON"),
        ("pass", "exited"),
    ],
)
def test_a_faulty_program_ends_the_match_with_its_fault(source, cause):
    with pytest.raises(CardOddsError, match=cause):
        cribbage.match("random", program(source), 2, seed=1)


def test_silence_ends_the_match():
    with pytest.raises(CardOddsError, match=r"no answer within 0\.2 s"):
        cribbage.match("random", program("input(); input()"), 2, time_limit=0.2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fast champion", "'champion' is not a player"),
        ("fast cmd:", "names no program"),
        ("fast cmd:./no-such-player", "can't be started"),
        ("fast fast --games 0", "games"),
        ("fast fast --target 30", "31"),
        ("fast fast fast", "--players 3"),
        ("fast fast --players 3", "each of the 3 sides"),
        ("fast fast --time-limit nan", "time-limit"),
    ],
)
def test_a_bad_match_is_refused(cli, words, cause):
    assert cause in cli(f"cribbage match {words}").refusal


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 130) | st.sampled_from(["AS", "9C", "KH", "5", ""]),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(["mine", "card", "cards"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from([DISCARD, PEG]), st.dictionaries(st.sampled_from([*PEG]), JSON, max_size=2))
def test_any_question_is_answered_legally_or_refused(message, changes):
    try:
        asked = Question.from_json(json.dumps(message | changes))
        cards = cribbage.bot("fast", seed=1).answer(asked)
    except CardOddsError:
        return
    assert {*cards} <= {*asked.hand}


@given(st.binary(max_size=30) | JSON.map(json.dumps))
def test_any_line_is_an_answer_or_refused(line):
    try:
        cards = answer_from_json(line)
    except CardOddsError:
        return
    assert all(card.suit is not None for card in cards)


@pytest.mark.parametrize("player", ["random", "greedy", "fast", "expert"])
@pytest.mark.parametrize(("laid", "held"), [("7C", "7D"), ("7D", "7C")])
def test_the_bot_never_lays_the_half_of_a_pair_that_is_gone(player, laid, held):
    played = [(False, "KC"), (True, laid), (False, "7H")]
    message = PEG | {"hand": [held, "QS", "KS"], "count": 24}
    message["played"] = [{"mine": mine, "card": card} for mine, card in played]
    assert [*map(str, cribbage.bot(player).answer(Question.from_json(json.dumps(message))))] == [
        held
    ]
