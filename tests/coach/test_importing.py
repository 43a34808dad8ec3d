"""Import updates what it has, and export, delete and import give back the same history."""

import sqlite3
from contextlib import closing
from datetime import date
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.coach import Coach
from cardodds.coach.entries import Entry
from cardodds.errors import CardOddsError

HEAD = "cardodds record 1\nDate: 3 March 2025\nPlayers: North vs South\n"
GAME = f"""{HEAD}Deal 8: 88*-85
North: A-5-J-K (7-9)
South: A-2-6-8 (10-Q)
Cut: 7
Play: 8 J 6 5 A A (31-4) 2 K (12-1)
"""
MORE = "Deal 9: 99-94*\nNorth: 2-8-J-K (5-5)\n"
SPARSE = f"{HEAD}0*-0\nResult: 121-99\n"
BLUNDER = "cardodds record 1\nPlayers: You vs {}\n40-45*\nYou: 2-5-9-J (5-K)\n"


def bring(club, text, me=None):
    return club.import_games(cribbage.read_records(text), me)


def query(club, statement):
    with closing(sqlite3.connect(club.path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def everything(club):
    """All of the history but the games' numbers, straight from the database."""
    tables = {
        "decisions": "day, kind, position, played, label, error, loss, cost",
        "mistakes": "position, kind, solved",
        "games": "day, players, target, scores",
    }
    rows = [sorted(query(club, f"SELECT {each} FROM {name}")) for name, each in tables.items()]
    return rows, [(rate.start, rate.kind, rate.rate) for rate in club.history().periods]


def round_trip(club, *ids):
    ids = ids or [game.id for game in club.games().games]
    before, text = everything(club), "".join(club.export(ids))
    assert len(bring(club, text).skipped) == len(ids)
    club.delete(*ids)
    assert len(bring(club, text).added) == len(ids)
    assert everything(club) == before
    assert len(bring(club, text).skipped) == len(ids)
    return text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (GAME.replace("3 March", "4 March"), "dated 2025-03-04"),
        (GAME + "# A close one.\n", "notes or wording"),
        (GAME.replace("South", "Söuth"), "notes or wording"),
        (GAME + MORE, "more of the game"),
        (GAME.replace("Cut: 7", "Cut: 7H"), "more of the game"),
        (GAME.replace("Cut: 7", "Cut: 8"), "cards or scores corrected"),
        (GAME.replace("88*-85", "88*-86"), "cards or scores corrected"),
        (GAME.replace("North vs South", "South vs North").replace("88*-85", "85-88*"), "notes"),
    ],
)
def test_a_game_brought_in_again_is_as_if_it_had_been_right_at_first(club, tmp_path, text, reason):
    bring(club, GAME, "North")
    again, fresh = bring(club, text), Coach(tmp_path / "fresh")
    bring(fresh, text, "North")
    assert (again.added, again.changed, again.skipped) == ((), (1,), ())
    assert again.games[0].reason.startswith(reason)
    assert (everything(club), [*club.export()]) == (everything(fresh), [*fresh.export()])
    assert bring(club, text).skipped == (1,)


def test_saying_who_you_are_fills_the_history_and_can_be_put_right(club, tmp_path):
    assert (bring(club, GAME).decisions, club.history().decisions) == (0, 0)
    review = cribbage.review(cribbage.read_records(GAME)).games[0]
    for player, name in enumerate(("north", "SOUTH")):
        assert bring(club, GAME, name).decisions == len(review.by(player)) > 0
        positions = [(each.position.text,) for each in review.by(player)]
        assert query(club, "SELECT position FROM decisions") == positions
        assert club.history().mistakes == review.sides[player].errors


def test_a_sparse_record_is_filled_in(club):
    sparse = f"{HEAD}Deal 8: 88*-85\nNorth: A-5-J-K\n"
    done = [bring(club, text).games[0] for text in (sparse, GAME, sparse)]
    assert [each.action for each in done] == ["added", "changed", "skipped"]


def test_a_bare_result_is_part_of_a_game_only_on_its_day(club):
    whole = f"{HEAD}0*-0\nNorth: 5-5-J-K (2-9)\nDeal 9: 110*-95\nResult: 121-99\n"
    undated = SPARSE.replace("Date: 3 March 2025\n", "")
    done = [bring(club, text).games[0] for text in (SPARSE, whole, undated)]
    assert [each.action for each in done] == ["added", "changed", "added"]


def test_a_stored_date_that_cannot_be_read_keeps_its_day(club):
    bring(club, GAME, "North")
    query(club, "UPDATE games SET record = replace(record, '3 March 2025', 'last Christmas')")
    assert "Date: last Christmas\n" in round_trip(club)


@pytest.mark.parametrize(
    ("name", "again"), [("O'Neil", "O\u2019Neil"), ("Zo\u00eb", "Zoe\u0308"), ("Zo\u00eb", "Zoe")]
)
@pytest.mark.parametrize("player", ["North", "South"])
def test_another_spelling_of_a_name_is_the_same_player(club, player, name, again):
    bring(club, GAME.replace(player, name), "North".replace(player, name))
    decisions = club.history().decisions
    bring(club, GAME.replace(player, again))
    assert (club.games().total, club.history().decisions) == (1, decisions)
    assert decisions


def test_an_older_record_takes_nothing_away(club):
    bring(club, f"{GAME}# A close one.\n{MORE}", "North")
    before = [*club.export()]
    for older in (GAME, GAME + MORE, (GAME + MORE).replace("Date: 3 March 2025\n", "")):
        assert bring(club, older).skipped == (1,)
    assert [*club.export()] == before


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SPARSE, SPARSE.replace("3 March", "10 March")),
        (SPARSE, SPARSE.replace("99", "98")),
        (f"Title: First game\n{SPARSE}", f"Title: Second game\n{SPARSE}"),
        (f"{HEAD}0*-0\nNorth: 5-5-J-K\n", f"{HEAD}0*-0\nNorth: 5-5-J-K\n".replace("3 M", "4 M")),
        (f"{HEAD}0*-0\nNorth: 5-5-J-K (2-9)\n", f"{HEAD}0*-0\nNorth: 2-5-5-9 (J-K)\n"),
        (GAME, GAME.replace("South", "East")),
    ],
)
def test_different_games_stay_apart(club, first, second, together):
    for _ in range(2):
        for text in [first + second] if together else [first, second]:
            bring(club, text)
        assert club.games().total == 2
    round_trip(club)


def test_one_file_with_a_hand_on_two_dates_holds_two_games(club):
    hand = f"{HEAD}0*-0\nNorth: 5-5-J-K (2-9)\n"
    both = hand + hand.replace("3 March", "4 March")
    assert (bring(club, both).added, bring(club, both).skipped) == ((1, 2), (1, 2))


@pytest.mark.parametrize(("muggins", "seed"), [(True, 1), (True, 2), (False, 3)])
def test_a_game_exported_at_every_move_is_counted_once(club, play_on, tmp_path, muggins, seed):
    game = club.new_game("fast", name="Zoë", muggins=muggins, target=61, seed=seed)
    elsewhere, texts = Coach(tmp_path / "elsewhere"), []
    for view in play_on(game, seed):
        texts += club.export()
        bring(elsewhere, texts[-1])
        (listed,) = elsewhere.games().games
        assert (listed.first_score, listed.second_score) == view.scores
        assert everything(elsewhere) == everything(club)
    assert bring(club, "".join(texts)).skipped == (1,) * len(texts)
    at_once = Coach(tmp_path / "at once")
    assert bring(at_once, "".join(texts)).added == (1,)
    assert everything(at_once) == everything(club)
    round_trip(club)


def test_a_muggins_game_keeps_its_right_counts(club):
    shows = "Show: 7 (muggins 2), 4, 2\n"
    bring(club, GAME + shows.replace("7 (muggins 2), 4, 2", "7, 4, 2 (muggins 2)"), "North")
    assert query(club, "SELECT played, error FROM decisions WHERE kind = 'count'") == [
        ("4", 0),
        ("2", 1),
    ]


def test_games_from_one_seed_stay_apart(club, play_on):
    for moves in (2, 8, 8):
        [*islice(play_on(club.new_game("fast", seed=5)), moves)]
    for ids in ([1], [2], [], []):
        round_trip(club, *ids)


def test_each_decision_keeps_its_day(club, play_on):
    [*islice(play_on(club.new_game("fast", seed=5)), 9)]
    bring(club, BLUNDER.format("North"))
    query(club, "UPDATE games SET day = '2025-03-03'")
    # As if played over three days; the triggers keep the sums by day.
    query(club, "CREATE TABLE made AS SELECT * FROM decisions")
    query(club, "UPDATE made SET day = iif(game = 2 OR id < 3, '2025-03-03', '2025-03-0' || id)")
    query(club, "DELETE FROM decisions")
    query(club, "INSERT INTO decisions SELECT * FROM made")
    text = round_trip(club)
    assert "# Resumed on 2025-03-04 at your decision 4\n" in text
    assert "# Stored on 2025-03-03\n" in text


def test_a_game_that_was_not_yours_stays_so(club):
    bring(club, GAME + BLUNDER.format("East"), "North")
    assert "# Your side: neither" in round_trip(club)


def test_a_comment_reaches_a_finished_game_that_was_played_here(club, play_on):
    game = club.new_game("fast", target=61, seed=1)
    noted = "".join(club.export()).replace("\nDeal 1", "# Lucky.\nDeal 1")
    assert bring(club, noted).games[0].reason == "it is still being played here"
    [*play_on(game)]
    before, listed = everything(club), club.games()
    assert bring(club, "".join(club.export()) + "# Lucky.").changed == (1,)
    assert (everything(club), club.games()) == (before, listed)
    assert "# Lucky." in str(club.record(1))


def test_an_import_mends_what_an_earlier_one_left_out(club):
    bring(club, GAME + MORE, "North")
    before = everything(club)
    query(club, "UPDATE games SET scores = '[0,0]'")
    query(club, "DELETE FROM decisions WHERE id = 2")
    assert bring(club, GAME + MORE).changed == (1,)
    assert everything(club) == before


@pytest.mark.parametrize("deleted", [1, 2])
def test_a_mistake_stays_while_any_game_has_it(club, deleted):
    bring(club, BLUNDER.format("North") + BLUNDER.format("South"))
    club.delete(deleted)
    assert club.history().mistakes == 1
    club.delete(3 - deleted)
    assert club.history().mistakes == 0


def test_a_mistake_stays_if_a_drill_repeated_it(club):
    bring(club, BLUNDER.format("North"))
    practice = club.practice()
    practice.answer(practice.next(mistakes=True).id, "5 K")
    before = query(club, "SELECT position, due, solved FROM mistakes")
    club.delete(1)
    assert query(club, "SELECT position, due, solved FROM mistakes") == before != []


def test_what_practice_has_solved_stays_solved(club):
    bring(club, BLUNDER.format("North"))
    practice = club.practice()
    for left in (1, 1, 0):
        assert not practice.answer(practice.next(mistakes=True).id, "2 9").decision.is_error
        round_trip(club)
        assert club.history().mistakes == left


def test_the_terminal_says_what_was_done_and_why_nothing_joined(cli):
    def said(text, options=""):
        return " ".join(cli(f"cribbage games import - {options}", text).out.split())

    added = said(GAME)
    assert added.startswith("Added 1 game, changed 0 and skipped 0. Nothing joined your history.")
    assert "such as North or South, import again with --me" in added
    assert "Changed: you are North" in said(GAME, "--me North")
    assert "Nothing new joined your history" in said(GAME)
    assert "Too few of your cards are written in game 2" in said(SPARSE, "--me North")


def test_a_pattern_that_the_shell_left_alone_is_matched(cli, tmp_path, monkeypatch):
    folder = tmp_path / "club [2025]"
    folder.mkdir()
    for name, text in {"a.txt": GAME, "b.txt": SPARSE, "c.png": "?"}.items():
        (folder / name).write_text(text)
    assert cli(f"cribbage games import '{folder}/*.txt' --json").json["added"] == [1, 2]
    monkeypatch.chdir(folder)
    assert cli("cribbage games import ?.txt --json").json["skipped"] == [1, 2]
    assert "*.doc" in cli("cribbage games import *.doc").refusal


def test_an_empty_store_leaves_a_backup_alone(cli, club, tmp_path):
    backup = tmp_path / "backup.txt"
    backup.write_text(GAME)
    assert (
        f"No games are stored in {club.path}" in cli(f"cribbage games export -o {backup}").refusal
    )
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(backup, GAME)]


def test_a_backup_is_set_aside_only_when_it_has_something_more(cli, club, tmp_path):
    backup, aside = tmp_path / "backup.txt", tmp_path / "backup.old-1.txt"
    for text in (GAME, GAME + MORE, SPARSE):
        bring(club, text, "North")
        assert (cli(f"cribbage games export -o {backup}").status, aside.exists()) == (0, False)
    both = backup.read_text()
    assert cli(f"cribbage games export 2 -o {backup}").status == 0
    assert aside.read_text() == both
    backup.write_text(noted := f"{backup.read_text()}# My own note.")
    assert cli(f"cribbage games export -o {backup}").status == 0
    assert (tmp_path / "backup.old-2.txt").read_text() == noted


@given(
    st.sampled_from(
        ["Your side: {}", "Stored on {}", "Stored as game {}", "Resumed on {0} at your decision 2"]
    ),
    st.text("0123456789-, North", max_size=12)
    | st.from_regex(r"\A[0-9]{4}-[01][0-9]-[0-3][0-9]\Z"),
)
def test_any_remark_is_read_or_refused(remark, value):
    (record,) = cribbage.read_records(f"cardodds record 1\n# {remark.format(value)}\n0*-0")
    try:
        entry = Entry.of(record)
    except CardOddsError:
        return
    assert entry.day_of(2) <= date.today()
    assert str(Entry.of(*cribbage.read_records(str(entry)))) == str(entry)
