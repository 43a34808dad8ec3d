"""The database: old ones open whole, bad ones are left alone, and nothing is lost."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from cardodds import cribbage
from cardodds.coach import Coach, StaleMoveError, StorageError
from cardodds.coach.store import Store, address_of

FIXTURES = Path(__file__).with_name("fixtures")
V1_TEXT = (FIXTURES / "v1.txt").read_text("utf-8")


@pytest.fixture
def stored(club):
    club.path.parent.mkdir()
    return Path(shutil.copy(FIXTURES / "v1.sqlite", club.path))


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_the_version_1_database_opens_whole(club, stored, play_on):
    assert [game.status for game in club.games().games] == ["imported", "playing", "lost"]
    assert "".join(str(club.record(id)) for id in (1, 2, 3)) == V1_TEXT
    assert "".join(club.export()) == V1_TEXT.replace("South\n\n", "South\n# Your side: North\n\n")
    assert cribbage.open_records(FIXTURES / "v1.txt") == [*map(club.record, (1, 2, 3))]
    history = club.history()
    assert history.decisions == execute(stored, "SELECT count(*) FROM decisions")[0][0] > 0
    assert club.practice().drill(3).position.kind == "peg"
    assert club.practice().next(mistakes=True).again
    assert club.import_games(cribbage.open_records(FIXTURES / "v1.txt")).skipped == (1, 2, 3)
    assert [*play_on(club.game(2))][-1].winner is not None


def test_the_version_1_history_survives_export_delete_and_import(club, stored):
    def history():  # but for the grades, which are those of today's engine
        rows = "SELECT day, kind, position, played FROM decisions ORDER BY 1, 3, 4"
        games = [(each.day, each.first_score, each.second_score) for each in club.games().games]
        return execute(stored, rows), games[1:]

    text, before = "".join(club.export()), history()
    club.delete(1, 2, 3)
    assert history() != before
    club.import_games(cribbage.read_records(text))
    assert history() == before


def test_moves_are_stored_as_cards_and_not_as_a_seed(club, stored):
    before = club.game(2).view().to_json()
    execute(stored, "UPDATE games SET seed = seed + 1")
    assert club.game(2).view().to_json() == before


def overwrite(path, start, data):
    whole = path.read_bytes()
    path.write_bytes(whole[:start] + data + whole[start + len(data) :])


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


def newer(path):
    execute(path, "PRAGMA journal_mode = WAL")
    execute(path, "PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("my notes"), "is damaged"),
        (lambda path: path.write_text("x"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 4096), "is damaged"),
        (lambda path: overwrite(path, path.stat().st_size - 4096, b"\xff" * 4096), "is damaged"),
        (lambda path: overwrite(path, 47, b"\x09"), "is damaged"),  # the schema's format
        (lambda path: execute(path, "DROP TABLE days"), "is damaged"),
        (lambda path: execute(path, "ALTER TABLE games RENAME seed TO weed"), "is damaged"),
        (foreign, "is not a cardodds database"),
        (newer, "is from a newer release"),
    ],
)
def test_a_bad_database_is_left_untouched(stored, cli, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    for command in ("play --new", "play", "practice", "games delete 1", "games", "history"):
        refusal = cli(f"cribbage {command}").refusal
        assert f"{stored} {message}" in refusal
    assert stored.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE moves SET cards = 'AS AS' WHERE number = 2",
        "UPDATE moves SET cards = x'ff00' WHERE number = 1",
        "DELETE FROM moves WHERE number > 5",
        "UPDATE games SET target = 'far'",
    ],
)
def test_damaged_moves_are_refused(club, stored, change):
    execute(stored, change)
    with pytest.raises(StorageError, match="damaged"):
        club.game(1).view()


def test_looking_creates_nothing(club, home):
    assert (club.games().total, club.history().decisions, [*club.export()]) == (0, 0, [])
    assert not home.exists()


def test_a_home_that_is_a_file_is_refused(home, cli):
    home.write_text("")
    for command in ("play", "games", "history"):
        assert "can't be used" in cli(f"cribbage {command}").refusal


@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        (["SELECT no_such_function()"], "no such function"),
        (["SELECT ?"], "number of bindings"),
        (["PRAGMA query_only = ON", "DELETE FROM games"], "read-only"),
        (
            ["PRAGMA max_page_count = 1", "INSERT INTO drills VALUES (99, zeroblob(999999), 0)"],
            "disk is full",
        ),
    ],
)
def test_a_sound_database_is_never_called_damaged(stored, statements, cause):
    with pytest.raises(StorageError, match=cause) as refusal, Store().writing() as database:
        [*map(database.execute, statements)]
    assert not {"damaged", "move"} & {*str(refusal.value).replace(",", "").lower().split()}


def test_a_database_in_use_is_called_so(club, stored, monkeypatch):
    monkeypatch.setattr("cardodds.limits.STORE_SECONDS", 0)
    with Store().writing(), pytest.raises(StorageError, match="another program is holding it"):
        club.delete(1)


def test_a_home_of_nobody_is_refused(cli, monkeypatch):
    monkeypatch.setenv("CARDODDS_HOME", "~no-such-player/games")
    assert "no such home folder" in cli("cribbage games").refusal


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\server\share\my games\x", "file:////server/share/my%20games/x"),
        (r"C:\Zoë #1\x", "file:///C:/Zo%C3%AB%20%231/x"),
    ],
)
def test_windows_paths_name_no_host(path, address):
    assert address_of(PureWindowsPath(path)) == address


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids these names")
def test_a_home_with_two_slashes_and_odd_letters_works(tmp_path):
    Coach(f"/{tmp_path}/50% off?#").new_game("fast")
    assert Coach(tmp_path / "50% off?#").games().total == 1


def test_a_kill_in_the_middle_of_a_write_loses_nothing_before_it(club, stored):
    before = "".join(club.export())
    script = (
        "import os; from cardodds.coach.store import Store\n"
        "with Store().writing() as database:\n"
        "    database.execute('PRAGMA cache_size = 1')\n"  # so that pages reach the file
        "    database.execute('DELETE FROM games')\n"
        "    database.execute('INSERT INTO drills VALUES (99, zeroblob(999999), 0)')\n"
        "    os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script], check=False)
    assert stored.read_bytes() != (FIXTURES / "v1.sqlite").read_bytes()
    assert "".join(Coach().export()) == before


def test_of_threads_that_make_the_same_move_one_succeeds(club):
    game = club.new_game("fast", seed=1)
    view = game.view()

    def throw(place):
        try:
            return game.move(view.move, view.legal[place : place + 2]).thrown
        except StaleMoveError:
            return None

    with ThreadPoolExecutor(5) as pool:
        assert [*filter(None, pool.map(throw, range(5)))] == [game.view().thrown]
    assert club.history().decisions == 1


def test_programs_at_once_lose_nothing_even_while_creating_the_database(club):
    script = (
        "import sys; from cardodds import coach, cribbage\n"
        "print(flush=True); sys.stdin.read()\n"
        "for n in range(15):\n"
        "    text = f'cardodds record 1\\n{n}*-{sys.argv[1]}\\nGame\\n0*-100'\n"
        "    coach.Coach().import_games(cribbage.read_records(text))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    running = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "123"]
    for process in running:
        process.stdout.readline()
        process.stdout.close()
    for process in running:
        process.stdin.close()
    assert [process.wait() for process in running] == [0, 0, 0]
    assert club.games().total == 3 * 15 + 1
