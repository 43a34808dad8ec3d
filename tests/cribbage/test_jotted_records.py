"""Records as players jot them: each is read right, or refused with its line. `|` ends a line."""

import json
from pathlib import Path

import pytest

from cardodds.cribbage import read_records
from cardodds.errors import CardOddsError

STORED = json.loads((Path(__file__).with_name("fixtures") / "stored-v1.json").read_text("utf-8"))
ANN, BOB = "Ann: 4-5-6-J (K-9)", "Bob: A-2-3-4"


def read(jotted):
    return read_records(jotted.replace("|", "\n"))


def plainly(players, deals):
    """The same game in the manual's own forms."""
    return read(f"cardodds record 1|Players: {players}|{deals}")


def games(records):
    return [(record.players, record.target, record.deals, record.result) for record in records]


@pytest.mark.parametrize(
    "heading",
    [
        "Bob vs Ann, 5 Jan",
        "Bob and Ann",
        "Bob & Ann",
        "Bob/Ann",
        "Club night: Bob vs Ann",
        "Event: Bob v Ann",
        "Tuesday crib league, week 3|Bob v. Ann Jones at the Crown",
        "Round 3|Table 4|Bob against Ann|Deal 1",
        "Game 1 - Bob vs Ann",
        "Bob vs Ann|cardodds record 1",
        "=== Bob vs Ann ===",
    ],
)
def test_a_heading_gives_the_order_of_the_players(heading):
    assert games(read(f"{heading}|50*-80|{ANN}")) == games(plainly("Bob vs Ann", f"50*-80|{ANN}"))


@pytest.mark.parametrize(
    "title", ["Bob vs Ann", "Target 61", "Bob leads 110 to 85", "Bob kept A 5 J K", "5 Jan 2026"]
)
def test_a_title_line_is_only_a_title(title):
    (record,) = read(f"Title: {title}|50*-80|{ANN}")
    assert ([record], record.title) == (plainly("Ann vs Opponent", f"50*-80|{ANN}"), title)


JOTTED = {
    f"Target: 61|50*-40|{ANN}": [
        f"Target 61|50*-40|{ANN}",
        f"Game to 61|50*-40|{ANN}",
        f"61 up|Ann 50* Bob 40|{ANN}",
        f"Ann & Bob, first to 61|Ann deals, 50-40|{ANN}",
    ],
    f"85*-110|{ANN}": [
        f"Ann v Bob|Bob leads 110 to 85|Ann's crib|{ANN}",
        f"Ann trails 85-110|Deal 1|Dealer: Ann|{ANN}",
        f"Ann 85, Bob 110|Ann deals|{ANN}",
        f"Ann (dealer) 85, Bob 110|{ANN}",
        f"Ann 85-110 Bob|Bob is pone|{ANN}",
        f"Ann v Bob|Deal 1: Bob 110, Ann 85, Ann to deal|{ANN}",
        f"Ann (85*) v Bob (110)|{ANN}",
        f"Bob is pone|85*-110|{ANN}",
        f"Ann vs Bob 85*-110|{ANN}",
        f"85*-110|Ann vs Bob|{ANN}",
        f"Ann deals|Players: Ann, Bob|Score 85-110|{ANN}",
    ],
    f"Ann*: 4-5-6-J (K-9)|{BOB}|Cut: J": [
        "Ann kept 4 5 6 J, threw K 9|Bob kept A 2 3 4|Cut: J (2 for heels)|Ann dealt",
        "Ann's deal|Ann: 4 5 6 J|Threw: K 9|Bob: A 2 3 4|Turn up: J",
        "Round 1|Ann has the crib|Ann: 4 5 6 J K 9|Discard: K 9|Bob A234|Cut card: J",
        "Hand 1 (Ann deals)|Ann: 4 5 6 J (K 9) Cut: J|Bob: A 2 3 4",
        "Dealer Ann|Ann 4 5 6 J (K 9), cut J, two for his heels|Bob's hand: A 2 3 4",
        "Crib: Ann|Ann threw K 9, kept 4 5 6 J; Bob held A 2 3 4; starter J",
        "Ann deals|Ann kept 4 5 6 J and threw K 9 to the crib. Cut was the J.|Bob: A 2 3 4",
        "Ann deals|Ann:|Dealt: 4 5 6 J K 9|Kept: 4 5 6 J|Bob: A 2 3 4|Flip: J",
        "=====|- Ann deals|• Ann: 4 5 6 J|* Threw: K 9|-----|- Bob: A 2 3 4|> Cut: J",
        "**Deal 1**|Ann\u2019s crib|**Ann:** 4 5 6 J (K 9)|**Bob:** A 2 3 4|Cut - J",
    ],
    f"0-0*|{ANN}|{BOB}|Play: 4 A 5 2 6 3 J (31-2) 4": [
        f"0-0*|{ANN}|{BOB}|Play: 4 A 5 2|  6 3 J|  (31-2) 4",
        f"0-0*|{ANN}|{BOB}|Pegging:|- 4, A, 5, 2, 6, 3, J (31 for 2)|- 4",
    ],
    f"Ann*: 4-5-6-J (K-9)|Cut: 7|Deal 2: 11-9*|{BOB}|Result: 20-22": [
        f"Ann deals|{ANN}|Cut: 7|Score: 11-9|Deal 2|{BOB}|Score: 20-22",
        f"Ann deals|{ANN}|Cut: 7|Score: 11*-9|Deal 2: 11-9*|{BOB}|20-22",
        f"Ann deals|{ANN}|Cut: 7|Round: 2|11-9|{BOB}|Score: 20-22*",
        f"Ann's crib|{ANN}|Cut: 7|Bob 9, Ann 11|Round 2|Bob's crib|{BOB}|Ann 20, Bob 22",
    ],
    f"110*-100|{ANN}|Result: 121-112": [
        f"Ann v Bob|110*-100|{ANN}|{result}"
        for result in (
            *("Final: Ann 121, Bob 112", "Final: Bob 112, Ann 121", "Won 121-112"),
            *("Ann beat Bob 121 to 112", "Bob lost 121-112", "121-112|Winner: Ann"),
        )
    ],
}


@pytest.mark.parametrize(
    ("jotted", "plain"), [(each, plain) for plain, forms in JOTTED.items() for each in forms]
)
def test_ordinary_forms(jotted, plain):
    ((players, *game),), ((_, *expected),) = games(read(jotted)), games(plainly("Ann, Bob", plain))
    assert game == expected
    assert players == ("Ann", "Bob" if "Bob" in jotted else "Opponent")


@pytest.mark.parametrize(
    "jotted",
    [
        "v Bob|his box|I had 4 5 6 J K 9|threw K 9|Lost 121-99",
        "Me v Bob|Bob dealt|Hand: 4 5 6 J K 9|Discard: K 9|Bob won 121-99",
    ],
)
def test_a_line_that_names_nobody_is_about_the_writer(jotted):
    assert read(jotted) == plainly("Me vs Bob", "Me: 4-5-6-J (K-9)|Bob*: ?|Result: 99-121")


@pytest.mark.parametrize(
    ("first", "later"),
    [("O\u2019Neil", "O'Neil"), ("O'Neil", "O\u2019Neil"), ("José", "Jose\u0301")],
)
@pytest.mark.parametrize("key", ["Players: ", ""])
def test_a_name_is_the_same_with_either_apostrophe_or_accent(key, first, later):
    (record,) = read(f"{key}Bob vs {first}|50*-80|{later}: 5-5-9-K (J-Q)")
    assert [len(hand.kept) for hand in record.deals[0].hands] == [0, 4]


def test_a_night_of_games_shares_its_date_and_players():
    night = read(f"Red Lion, 29 Dec 2026|Bob v Ann|0*-0|{ANN}|Game 2 (to 61)|0-0*|{ANN}|"
                 f"Date: 30 Dec 2026|Cy v Ann|5*-0|{ANN}")  # fmt: skip
    assert [(game.players[0], game.target, dict(game.tags)["Date"]) for game in night] == [
        ("Bob", 121, "29 Dec 2026"),
        ("Bob", 61, "29 Dec 2026"),
        ("Cy", 61, "30 Dec 2026"),
    ]


@pytest.mark.parametrize(
    "words",
    [
        *("Bob needs 11", "Bob 110", "110 all", "Once round the board", "League match, 2-1"),
        *("Bob, Ann", "Bob x Ann", "Bob's and Ann's match", "Ann is on fourth street"),
        *("Crib to Bob", "Bob to lead", "Down by twenty", "Game 61", "Jack up: J"),
        *("Standing: 110 against 85", "I think I kept A K Q", "Winner: Ann"),
        *("Half board", "Bob (home) vs Ann (away)"),
    ],
)
def test_words_that_could_be_a_fact_are_never_a_title(words):
    with pytest.raises(CardOddsError, match=r"^Line 1: "):
        read(f"{words}|0*-0|{ANN}")


@pytest.mark.parametrize(
    ("jotted", "line", "cause"),
    [
        (f"Bob deals|85-110|{ANN}|{BOB}", 2, "whose score is first"),
        ("Bob vs Ann|50*-80|Me: 4 5 6 J", 3, "neither"),
        (f"Bob vs Ann|Ann vs Bob|50*-80|{ANN}", 2, "who plays"),
        (f"Memorable deals|50*-80|{ANN}", 2, "Both players"),
        (f"0*-0|{ANN}|Play: 2 5|10-8", 4, "not part of a deal"),
        (f"my crib|{ANN}", 1, "player's name"),
        (f"0*-0|Ann: 4 5 6 J|{BOB}|Threw: K 9", 4, "whose cards"),
        (f"0*-0|{ANN}|Cards played: 4 5 6 J", 3, "not part of a deal"),
        (f"0*-0|{ANN}|Cut: 5 (2 for heels)", 3, "only a jack"),
        (f"0*-0|{ANN}|Bob deals", 3, "Both players"),
        (f"Ann deals|{ANN}|Score: 88-85", 3, "the score after it"),
        (f"{ANN}|Score: 10*-8|Cut: 5", 3, "among this deal's cards"),
        (f"Ann leads 110 to 85|Deal 1: 0*-0|{ANN}", 2, "two scores"),
        (f"Bob v Ann|110*-100|{ANN}|Won 121-115", 4, "which player"),
        (f"50*-55|{ANN}|Ann won 61-58", 3, "Target: 61"),
        (f"Date: 1 May 2026|Date: 2 May 2026|0*-0|{ANN}", 2, "two dates"),
    ],
)
def test_a_line_with_two_readings_is_refused(jotted, line, cause):
    with pytest.raises(CardOddsError, match=f"^Line {line}: .*{cause}"):
        read(jotted)


@pytest.mark.parametrize("text", STORED)
def test_what_the_first_release_stored_reads_as_it_did(text):
    """Its tags and names could be almost anything, such as `Game to: 61` and `North deals`."""
    (record,) = read_records(text)
    assert str(record) == text
    assert (record.target, len(record.deals), record.deals[0].score) == (121, 1, (50, 40))
    assert [len(hand.kept) for hand in record.deals[0].hands] == [4, 0]


def test_a_heading_that_names_a_game_sets_its_rules():
    assert "Variant: lowball" in str(read_records(f"Lowball rules\n0*-0\n{ANN}")[0])
