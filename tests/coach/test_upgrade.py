"""From version 1 of the database to version 2, and what version 2 can hold."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cardodds import cribbage
from cardodds.cards import Card
from cardodds.coach import Coach
from cardodds.coach.store import Store
from cardodds.coach.stored_moves import StoredMove, add_move
from cardodds.coach.terms import Terms
from cardodds.cribbage.play.rules import SIX_CARD

FIXTURES = Path(__file__).with_name("fixtures")
V1 = FIXTURES / "v1.sqlite"
V1_TEXT = (FIXTURES / "v1.txt").read_text("utf-8")
BACKUP = "cardodds-version-1-backup.sqlite"


@pytest.fixture
def old(club):
    club.path.parent.mkdir()
    return Path(shutil.copy(V1, club.path))


def rows(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(query).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump()]


def assert_whole(club):
    assert "".join(str(club.record(id)) for id in (1, 2, 3)) == V1_TEXT
    assert rows(club.path, "PRAGMA user_version") == [(2,)]
    assert dump(club.path.with_name(BACKUP)) == dump(V1)
    assert sorted(path.name for path in club.path.parent.iterdir()) == [BACKUP, club.path.name]


def test_history_and_due_drills_are_the_same(club, old):
    assert_whole(club)
    for query in (
        "SELECT * FROM days",
        "SELECT * FROM sqlite_sequence ORDER BY name",
        "SELECT id, day, game, kind, played, label, error, loss, cost FROM decisions",
        "SELECT kind, game, due, solved FROM mistakes ORDER BY rowid",
        "SELECT id, again FROM drills",
    ):
        assert rows(old, query) == rows(V1, query) != []
    for table in ("decisions", "mistakes", "drills"):
        query = f"SELECT position FROM {table} ORDER BY rowid"
        for (before,), (after,) in zip(rows(V1, query), rows(old, query), strict=True):
            assert cribbage.Position.read(before).text == after
            assert json.loads(after)[0] == 2
    assert rows(old, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize(
    "statement",
    ["DROP TABLE moves", "INSERT INTO games", "UPDATE mistakes", "user_version = 2", "COMMIT"],
)
def test_a_kill_part_way_loses_nothing(club, old, statement):
    script = (
        "import os, sys; from cardodds.coach.store import Store\n"
        "class Doomed(Store):\n"
        "    def _connect(self, mode):\n"
        "        database = super()._connect(mode)\n"
        "        database.execute('PRAGMA cache_size = 1')\n"  # so that pages reach the file
        "        database.set_trace_callback(\n"
        "            lambda sql: sys.argv[1] in sql and os.kill(os.getpid(), 9))\n"
        "        return database\n"
        "with Doomed().reading(): pass"
    )
    assert subprocess.run([sys.executable, "-c", script, statement], check=False).returncode
    if statement == "COMMIT":
        assert old.read_bytes() != V1.read_bytes()
    assert_whole(club)


def test_many_at_once_upgrade_it_once(club, old):
    with ThreadPoolExecutor(6) as pool:
        assert {*pool.map(lambda _: Coach().games().total, range(6))} == {3}
    assert_whole(club)


def test_another_backup_is_never_overwritten(club, old):
    old.with_name(BACKUP).write_text("an earlier one")
    club.games()
    assert old.with_name(BACKUP).read_text() == "an earlier one"
    assert dump(old.with_name("cardodds-version-1-2-backup.sqlite")) == dump(V1)


def test_one_that_cannot_be_written_is_still_read(club, old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "".join(str(club.record(id)) for id in (1, 2, 3)) == V1_TEXT
    assert old.read_bytes() == V1.read_bytes()


def test_a_deleted_games_number_is_not_used_again(club, old):
    rows(old, "DELETE FROM games WHERE id = 3")
    assert club.new_game("fast").id == 4


def test_an_old_muggins_game_goes_on_under_its_own_rule(club, old, play_on):
    rows(old, "UPDATE games SET muggins = 1 WHERE id = 2")
    rows(old, "DELETE FROM moves WHERE game = 2 AND number > 1")
    rows(old, "UPDATE games SET first_score = 0, second_score = 0 WHERE id = 2")
    for game, takes in ((club.game(2), False), (club.new_game("fast", muggins=True), True)):
        view = next(view for view in play_on(game) if view.phase == "count")
        (shown,) = [each for each in game.move(view.move, 29).shows if each.claimed == 29]
        assert shown.muggins == (29 - shown.points) * takes
        assert game.record().version == 1 + takes
        assert cribbage.read_records(str(game.record())) == [game.record()]


def test_the_version_2_database_opens_whole(club):
    club.path.parent.mkdir()
    shutil.copy(FIXTURES / "v2.sqlite", club.path)
    numbers = sorted(game.id for game in club.games().games)
    text = (FIXTURES / "v2.txt").read_text("utf-8")
    assert "".join(str(club.record(id)) for id in numbers) == text
    assert cribbage.read_records(text) == [*map(club.record, numbers)]


def test_a_game_with_real_cards_is_held(club):
    def move(kind, cards="", points=None, scores=()):
        seen = tuple(None if word == "?" else Card(word) for word in cards.split())
        return StoredMove(kind, seen, points, scores)

    made = [
        *(move("deal", "A 5 JH K 7 9 ? ? ? ? ? ? ?"), move("discard", "7 9")),
        *(move("discard", "? ?"), move("cut", "7"), move("peg", "K"), move("peg", "Q")),
        *(move("peg", "5"), move("undo"), move("peg", "JH"), move("go")),
        *(move("peg", "A"), move("correct", scores=(14, 11)), move("peg", "8")),
    ]
    terms = Terms(("Ann", "Bob"), SIX_CARD, 1, (10, 10), real_cards=True, advice=False)
    with Store().writing() as database:
        id = terms.add_to(database)
        for number, each in enumerate(made, 1):
            add_move(database, id, number, each)
        database.execute("UPDATE games SET scores = '[14,11]'")
    record = club.record(id)
    assert str(record).partition("\nAdvice")[2].splitlines() == [
        *(": off", "Players: Ann vs Bob", "", "Deal 1: 10-10*", "Ann: A-5-JH-K (7-9)"),
        *("Bob: 8-Q-?-?", "Cut: 7", "Play: K Q JH (30-3) A (31-2) 8"),
        *("Corrected: 14-11 after card 4", ""),
    ]
    assert cribbage.read_records(str(record)) == [record]
    assert (record.version, record.replayed[0].pegged) == (2, (14, 11))
