"""Reading and writing records."""

import codecs
import contextlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds import cribbage, limits
from cardodds.cards import read_cards
from cardodds.cribbage import read_records
from cardodds.cribbage.records.notation import read_names
from cardodds.errors import AmbiguousError, CardOddsError, LimitError

SCRAP = (Path(__file__).with_name("fixtures") / "scrap-v1.txt").read_text("utf-8")
START = "cardodds record 1\n"
ONE_DEAL = START + (
    "Players: North vs South\nDeal 1: 111*-102\nNorth: A-5-J-K (7-9)\nSouth: A-2-6-8 (10-Q)\n"
    "Cut: 7\nPlay: 8 J 6 5 A A (31-4) 2 K (12-1)\n"
)


def one(text):
    (record,) = read_records(text)
    return record


def test_the_version_1_record_reads_whole():
    record = one(SCRAP)
    first, second, last = record.replayed
    assert (record.players, record.title) == (("North", "South"), "Club night, last three deals")
    assert record.tags == (("Date", "5 January 2027"),)
    assert [(deal.number, deal.dealer, deal.score) for deal in record.deals] == [
        (8, 0, (88, 85)),
        (9, 1, (99, 94)),
        (10, 0, (111, 102)),
    ]
    assert (first.pegged, first.counted) == ((85, 93), (99, 94))
    assert second.deal.hands == ((read_cards("2 5 J K"), read_cards("8 9")), (read_cards("4"), ()))
    assert sorted(last.hands[0].kept) == [*read_cards("3 4 6 K")]  # as the play shows
    assert (record.score, record.winner) == ((121, 105), 0)
    assert str(record) == SCRAP + "\n"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: text.replace("\n", ",,\n"),
        lambda text: text.replace("\n", " # so: 5-5 (it) went\n// and on\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: "The final: 2 games to 1\n5/1/27\n" + text,
        lambda text: text.replace("Title: ", ""),
        lambda text: text.replace(START, ""),
        lambda text: text.replace("Deal ", "Round "),
        lambda text: text.replace("\n", "\n- ").replace("- \n", "-----\n"),
        lambda text: text.replace("Players: ", ""),
        lambda text: text.replace("Players: North vs South\n", ""),
        lambda text: text.replace(" vs ", ", "),
        lambda text: text.replace("record 1", "Cribbage Record, version 1"),
        lambda text: text.replace("-", "\u2013"),
        lambda text: text.replace("-", " \u2212 "),
        lambda text: text.replace("-", " "),
        lambda text: text.replace("10-Q", "T-Q").replace("Cut: 10", "Starter: t"),
        lambda text: text.replace("(", "[").replace(")", "]"),
        lambda text: text.replace("Deal ", "Deal #").replace("?-?-?-?", "?"),
        lambda text: text.replace(": 88*-85", " (*88 to 85)").replace(": 99-94*", "\n99:94*"),
        lambda text: text.replace("Cut:", "Cut").replace("Play:", "Play").replace("h: ", "h "),
        lambda text: text.replace("A-5-J-K (7-9)", "A 5 7 9 J K (7 9)").replace("4-?-?-?", "4???"),
        lambda text: text.replace("North: A-5", "Dealer: A-5").replace("South: A-", "Pone: A-"),
        lambda text: text.replace("88*-85\nNorth:", "88-85\nNorth (dealer):"),
        lambda text: text.replace("88*-85", "88-85\nDealer: north").replace("94*", "94"),
        lambda text: text.replace("Deal ", "Hand "),
        lambda text: (
            text.replace("Deal 8:", "8)").replace("Deal 9:", "9.").replace("Deal 10", "10")
        ),
        lambda text: text.replace("Deal 9: 99-94*", "Hand #9\n99 to 94*"),
        lambda text: text.replace("Deal 9: 99-94*", "99/94*"),
        lambda text: text.replace("Players: ", "").replace("h: ", "h "),
        lambda text: text.replace("North: A", "North, A").replace("Play:", "Pegging"),
        lambda text: text.replace("(7-9)", "/ 7 9").replace("(8-9)", "threw 8, 9"),
        lambda text: text.replace("Players: ", "").replace("(7-9)", "/ 7 9").replace("h: ", "h "),
        lambda text: text.replace("(31-4)", "(31 for 4)").replace("Result: 121", "Score: 124"),
    ],
)
def test_the_way_that_it_is_typed_changes_nothing(change):
    assert change(SCRAP) != SCRAP
    assert one(change(SCRAP)) == one(SCRAP)


@pytest.mark.parametrize("case", [str.upper, str.lower, str.swapcase])
def test_any_letter_case(case):
    record = one(case(SCRAP))
    assert (record.deals, record.players) == (one(SCRAP).deals, (case("North"), case("South")))


@pytest.mark.parametrize("date", ["5/1/27", "2027-01-05", "Jan 5th, 2027", "2-5-9-8", "5. 1. 27"])
def test_a_date_is_kept_as_text(date):
    assert one(SCRAP.replace("5 January 2027", date)).tags == (("Date", date),)


def test_a_title_that_names_the_players_gives_their_order():
    record = one(START + "North v South\nDeal 1: 10*-0\nSouth: 2-5-J-Q (8-9)")
    assert (record.players, record.deals[0].hands[0].kept) == (("North", "South"), ())


@given(
    st.text()
    | st.from_regex(r"(?i)(cut|play|fast|pone|5|vs|-|,|#|\*|\(|\)| ){1,4}", fullmatch=True)
)
def test_any_name_that_is_taken_comes_back(name):
    try:
        players = read_names((name, "fast"))
    except CardOddsError:
        return
    record = replace(one(SCRAP), players=players)
    assert one(str(record)) == record


def test_games_follow_each_other_by_version_line_or_game_line():
    marked = "\ufeff" + SCRAP
    joined = read_records(marked + "Another night\n" + marked + "Game 3: the decider\n10*-4")
    assert joined[:2] == [one(SCRAP)] * 2
    assert joined[1].title.startswith("Another night")
    assert (joined[2].players, joined[2].title) == (("North", "South"), "the decider")


def test_a_score_left_out_is_counted_from_the_cards():
    assert one(SCRAP.replace("Deal 9: 99-94*", "Deal 9")).replayed[1].start == (99, 94)


def test_the_crib_shows_what_the_other_player_threw():
    deal = one(ONE_DEAL.replace(" (10-Q)", "") + "Crib: 9 Q 7 10").replayed[0]
    assert deal.hands[0].thrown == read_cards("Q 10")


def test_the_game_stops_the_moment_that_someone_is_home():
    record = one(ONE_DEAL.replace("111*-102", "118*-120"))
    assert (record.score, len(record.replayed[0].lays)) == ((121, 120), 6)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Deal 1:", "First deal", 3, "has a score"),
        ("record 1", "record 3", 1, "version 3"),
        ("North vs South", "North", 2, "not two names"),
        ("North vs South", "North vs north", 2, "Both players"),
        ("North vs South", "North vs Cut", 2, "can't be a name"),
        ("111*-102", "111-102", 3, "who deals"),
        ("111*-102", "111*-102*", 3, "two stars"),
        ("111*-102", "-5*-102", 3, "not -5"),
        ("111*-102", "lots", 3, "not a score"),
        ("111*-102", "121*-102", 3, "starts below 121"),
        ("Deal 1: 111*-102\nNorth:", "Deal 4\nNorth*:", 3, "Write the score"),
        ("A-5-J-K", "A-5-J", 4, "is 3"),
        ("A-5-J-K", "A-5-J-X", 4, "which ten-card"),
        ("A-5-J-K (7-9)", "AS-5-J-K (as-9)", 4, "AS is given twice"),
        ("North: A", "Nroth: A", 4, "'Nroth' is neither"),
        ("North: A", "A", 4, "Say what these cards are"),
        ("(10-Q)", "(10)", 5, "A throw is 2 cards"),
        ("South: A", "North: A", 5, "given twice"),
        ("South:", "South*:", 5, "Both players are marked"),
        ("(10-Q)\nCut: 7", "(A-A)\nCut: A", 6, "only 4"),
        ("Cut: 7", "Cut: 7 8", 6, "1 card"),
        ("Cut: 7", "Cutt: 7", 6, "not part of a deal"),
        ("Cut: 7", "Crib: 2 2 3 3", 6, "doesn't hold"),
        ("Cut: 7", "Show: eight", 6, "not a show"),
        ("Cut: 7", "Result: lots", 6, "not a score"),
        ("8 J 6", "8 Q 6", 7, "doesn't hold Q"),
        ("8 J 6", "8 go 6", 7, "no go on 8"),
        ("8 J 6", "8 ? 6", 7, "was seen"),
        ("(12-1)", "4", 7, "eight cards"),
        ("A-5-J-K (7-9)", "A-5-J-K-7-9", 7, "which cards were thrown"),
        ("(12-1)", "\nDeal 1: 0-0*", 8, "'Game' line"),
    ],
)
def test_an_error_gives_the_line_and_the_cause(old, new, line, cause):
    assert old in ONE_DEAL
    with pytest.raises(CardOddsError, match=f"^Line {line}: ") as refused:
        read_records(ONE_DEAL.replace(old, new))
    assert cause in str(refused.value)


def test_a_play_with_two_readings_is_refused_until_it_is_settled():
    unseen = START + "0*-0\nPlay: 8 J 6 5 A {}A 2 K"
    with pytest.raises(AmbiguousError, match=r"Line 3: .* more than one reading"):
        read_records(unseen.format(""))
    assert one(unseen.format("go ")).replayed[0].pegged == (4, 1)
    assert one(unseen.format("dealer:")).replayed[0].pegged == (0, 5)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it(encoding):
    text = SCRAP.replace("North", "Nörth").replace("\n", "\r\n")
    assert one(text.encode(encoding)) == one(text)


@pytest.mark.parametrize("limit", ["BYTES", "LINES", "GAMES", "DEALS", "LINE"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, f"RECORD_{limit}", 2)
    with pytest.raises(LimitError):
        read_records(SCRAP * 3)


def test_a_recorded_match_reads_back_as_it_was_played(cli, tmp_path):
    file = tmp_path / "match.txt"
    for target in (121, 61):
        played = cli(f"cribbage match random random --games 40 --seed 1 --target {target} "
                     f"--record {file} --json").json  # fmt: skip
        records = cribbage.open_records(file)
        assert "".join(map(str, records)) == file.read_text("utf-8")
        assert sum(record.winner == 0 for record in records) == round(40 * played["win"]["value"])
        deals = [deal for record in records for deal in record.replayed]
        assert len(deals) == played["deals"]
        assert all(deal.counted == deal.end and not deal.notes for deal in deals)


def test_a_refused_match_leaves_the_file_alone(cli, tmp_path):
    file = tmp_path / "match.txt"
    file.write_text("precious")
    assert "nobody" in cli(f"cribbage match fast nobody --record {file}").refusal
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(file, "precious")]
    assert "can't be written" in cli(f"cribbage match fast fast --record {file}/x").refusal


PIECES = st.sampled_from(
    [
        *"A235789TJQKcdhs?-*():,#\n \u2013\x1b\ufeff0",
        *("10", "121", "go", "pone:", "Dealer", "North", "(15-2)", "vs", "9" * 30, "\u0663"),
        *("\nDeal ", "\nGame\n", "\nCrib: 5 5 ? ?", "\nShow: 4, 2 (muggins 2)", "\nTarget: 61"),
        *(" kept ", " threw ", " deals", "'s crib", "\nWon ", "\nRound ", " leads ", " v "),
        *("\nPlayers: ", "\nResult: ", "\nScore: ", "\nNote: ", "\nTitle: ", "\n" + START),
    ]
)
EDITS = st.tuples(st.integers(0, len(SCRAP)), st.integers(0, 12), st.lists(PIECES, max_size=3))


@settings(max_examples=250)
@given(st.lists(EDITS, min_size=1, max_size=3))
def test_a_mangled_record_is_refused_or_else_reviewed_and_written_back(edits):
    text = SCRAP
    for place, length, pieces in edits:
        text = text[:place] + "".join(pieces) + text[place + length :]
    try:
        records = read_records(text)
    except CardOddsError as error:
        refusal = str(error)
    else:
        assert read_records("".join(map(str, records))) == records
        assert cribbage.review(records, jobs=1).to_json()
        return
    assert refusal.startswith("Line ")
    assert refusal.isprintable()


@given(
    st.binary() | st.text().map(START.__add__) | st.lists(PIECES).map("".join).map(START.__add__)
)
def test_nothing_but_a_refusal_comes_of_noise(noise):
    with contextlib.suppress(CardOddsError):
        assert read_records(noise)


def test_a_rank_alone_in_the_play_need_not_be_the_suited_card_of_a_partial_hand():
    deal = "cardodds record 1\n10-10*\nNorth: 5H-?-?-?\nSouth: A-2-6-8 (10-Q)\nPlay: 5 A 5H 2"
    assert len(cribbage.review(cribbage.read_records(deal)).games[0].decisions) == 3


def test_a_crib_and_a_throw_may_give_suits_to_different_cards_of_a_pair():
    (deal,) = one("0*-0\nNorth: 2-3-4-K (5H-5)\nCrib: A-5S-5-J").replayed
    assert sorted(map(str, deal.crib)) == ["5H", "5S", "A", "J"]
