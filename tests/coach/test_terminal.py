"""`play`, `practice` and the commands for stored games, driven as a player would."""

import shlex
import subprocess
import sys

import pytest

from cardodds.coach import Coach, NotFoundError


def choice_for(view):
    if view.phase == "count":
        return "4"
    return " ".join(map(str, view.legal[: view.throws if view.phase == "discard" else 1]))


@pytest.fixture
def typing(monkeypatch):
    """Answer each prompt with the next line of a generator, which sees the store as it is then."""

    def start(lines):
        def typed(prompt):
            print(prompt, end="")
            return next(lines, "quit")

        monkeypatch.setattr("builtins.input", typed)

    return start


def whole_game(number, asides=()):
    game = Coach().game(number)
    while (view := game.view()).phase != "over":
        yield from asides if view.deal == 1 and view.phase != "next" else ()
        yield choice_for(view)


def test_a_whole_game_with_hints_slips_and_the_review(cli, typing, club):
    typing(whole_game(1, ["hint", "5 5 5 5 5", "\x1b[2J", "board", "log", "help"]))
    ran = cli("cribbage play greedy --muggins --target 61 --seed 8")
    view = club.game(1).view()
    assert (ran.status, view.phase) == (0, "over")
    for words in (
        *("and keep", "Replies that hurt", "cut scores"),  # a hint in each phase
        *("Throw two cards, not 5", "is not a count", "calls muggins", "O"),
        *(view.log[-1].text, "Luck of the cut", "is best;", "Seed 8"),
    ):
        assert words in ran.out
    assert "\x1b" not in ran.out
    assert max(map(len, ran.out.splitlines())) <= 80


def test_quitting_keeps_the_game_and_it_resumes(cli, club, typing):
    assert "Game 1 is saved" in cli("cribbage play fast --seed 5", "j kd\nquit\n").out
    assert "Game 1 is saved" in cli("cribbage play", "7\n").out  # the end of input
    assert [play.card.face for play in club.game(1).view().plays if play.mine] == ["7♣"]

    def interrupted():
        yield "hint"
        raise KeyboardInterrupt

    typing(interrupted())
    ran = cli("cribbage play --game 1")
    assert (ran.status, club.games().total) == (0, 1)
    assert "You throw JH KD" in ran.out
    assert "Game 1 is saved" in ran.out


def test_a_move_made_in_another_window_is_caught_up_with(cli, club, typing):
    def lines():
        game = club.game(1)
        game.move(game.view().move, "7 8")
        yield "j kd"

    typing(lines())
    assert "You throw 7C 8D" in cli("cribbage play fast --seed 5").out


def test_a_kill_in_the_middle_of_a_game_loses_no_move(cli, club, typing):
    command = [sys.executable, "-m", "cardodds", "cribbage", "play", "fast", "--target", "61"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(9):
            told = b""
            while not told.endswith(b"> "):
                told += (letter := process.stdout.read(1))
                assert letter
            view = club.game(1).view()
            process.stdin.write(f"{choice_for(view)}\n".encode())
            process.stdin.flush()
        process.kill()  # with the last move on its way
    assert club.game(1).view().log[: len(view.log)] == view.log
    assert view.deal == 2
    typing(whole_game(1))
    assert "Luck of the deal" in cli("cribbage play").out
    assert not club.review(1).games[0].notes


def test_a_program_plays_but_its_command_is_not_stored(cli, club, tmp_path, typing):
    script = tmp_path / "lowest.py"
    script.write_text(
        "import json, sys\n"
        "for asked in map(json.loads, sys.stdin):\n"
        "    hand = sorted(asked['hand'], key=lambda card: 'A23456789TJQK'.index(card[0]))\n"
        "    print(json.dumps({'cards': hand[: 1 + (asked['ask'] == 'discard')]}), flush=True)"
    )
    player = shlex.quote(f"cmd:{shlex.join([sys.executable, str(script)])}")
    assert "Game 1 is saved" in cli(f"cribbage play {player} --target 61").out
    assert b"lowest" not in club.path.read_bytes()
    assert "Name it again" in cli("cribbage play --game 1").refusal
    typing(whole_game(1))
    assert "Luck of the deal" in cli(f"cribbage play {player} --game 1").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play nobody", "not a player"),
        ("play --target 30", "from 31 to 121"),
        ("play --dealer --pone", "not both"),
        ("play --name a:b", "can't be a name"),
        ("play --game 4", "no game 4"),
        ("play --game 1 --muggins", "leave out"),
        ("practice juggling", "discard, peg, count"),
        ("practice --drills 0", "drills"),
        ("history --by year", "day, week, month"),
        ("games export 7", "no game 7"),
    ],
)
def test_refusals_store_nothing(cli, club, line, cause):
    assert cause in cli(f"cribbage {line}").refusal
    assert not club.path.exists()


def test_a_whole_session_of_practice(cli, club, typing):
    def lines():
        yield from ("why", "skip")
        for number in range(2, 9):
            position = club.practice().drill(number).position
            yield from ("nonsense", "why")
            yield "4" if position.kind == "count" else choice_for(position)

    def choice_for(position):
        return " ".join(map(str, position.legal[: 2 if position.kind == "discard" else 1]))

    typing(lines())
    shown = cli("cribbage practice --drills 8 --seed 3").out
    history = cli("cribbage history --json").json
    assert {rate["kind"] for rate in history["totals"]} == {"all", "discard", "peg", "count"}
    assert f"{history['errors']} errors in 7 drills. Seed 3." in shown
    assert "Your error rate" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_with_no_mistakes_there_are_none_to_practise(cli):
    assert "no mistakes" in cli("cribbage practice --mistakes").out


def test_games_are_listed_exported_deleted_and_imported(cli, club, tmp_path, play_on):
    *_, last = play_on(club.new_game("fast", name="=1+1", target=61, seed=1))
    file, text = tmp_path / "games.txt", cli("cribbage games export 1").out
    assert f",'=1+1,fast,{last.scores[0]},{last.scores[1]},61," in cli("cribbage games --csv").out
    assert cli(f"cribbage games export --output {file}").status == 0
    assert "no game 2" in cli(f"cribbage games export 1 2 --output {file}").refusal
    assert "Deleted 1 game" in cli("cribbage games delete 1").out
    with pytest.raises(NotFoundError):
        club.game(1)
    assert cli(f"cribbage games import {file} --json").json["added"] == [2]
    assert cli("cribbage games export").out == text
    assert cli("cribbage games review 2 --json").json["games"][0]["winner"] == last.winner


def test_a_throw_a_card_at_a_time_and_why_and_undo(cli, club):
    out = cli("cribbage play fast --seed 5 --pone", "why\nundo\n9\nundo\n7\n8\nwhy\n").out
    assert [str(card) for card in club.game(1).view().thrown] == ["7C", "8D"]
    for words in ("no choice yet", "A move stands", "Throw 9 and", "Throw 7 and", "Blunder: "):
        assert words in out
    assert "is not a card" not in out
