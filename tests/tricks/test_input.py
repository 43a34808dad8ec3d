"""Positions as people type them, and those that no deal could produce."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds import tricks
from cardodds.cli import run
from cardodds.errors import CardOddsError

OH_HELL = "AS KH 3H --game oh-hell --turned 2H"
EUCHRE = "JH AH AS 9C TD --game euchre --turned QH"
SPADES = "AQ94.K3.872.JT92 --game spades"


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("bid AS KH --game euchre --seat 1 --turned 9H", "5 cards each, but you give 2"),
        ("bid AS AS --game oh-hell --seat 1 --turned 9H", "AS is given twice"),
        ("bid AS 9H --game oh-hell --seat 1 --turned 9H", "9H is given twice"),
        ("bid A 9H --game oh-hell --seat 1 --turned 2H", "A needs its suit"),
        ("bid wizard --game oh-hell --seat 1 --turned 2H", "no wizard"),
        ("bid wizard wizard wizard wizard --game wizard --seat 1 --turned wizard", "5 times"),
        ("bid AS --game wizard --seat 1 --turned wizard", "--trump"),
        ("bid AS --game wizard --seat 1 --turned jester --trump H", "no trumps"),
        ("bid AS --game oh-hell --seat 1", "--turned"),
        ("bid JH AH AS 9C 2D --game euchre --turned QH --seat 1", "2D"),
        (f"bid {OH_HELL} --seat 1 --trump S", "hearts are trumps"),
        (f"bid {OH_HELL} --seat 5", "seat"),
        (f"bid {OH_HELL} --seat 1 --house no-bags", "no-bags"),
        (f"bid {OH_HELL} --seat 1 --seconds nan", "--seconds"),
        (f"bid {OH_HELL} --seat 2 --bids 1,3", "'3' is out of turn"),
        (f"bid {OH_HELL} --seat 3 --bids 1", "Seat 2 is to bid"),
        (f"bid {OH_HELL} --seat 3 --bids 1,4", "'4'"),
        (f"bid {OH_HELL} --seat 3 --bids 1,,2", "missing"),
        (f"bid {OH_HELL} --seat 2 --bids pass", "'pass'"),
        (f"card {OH_HELL} --seat 1 --bids 1,1,0,1", "add up"),
        (f"card {OH_HELL} --seat 1 --bids 1,1,0,0,2", "'2' is out of turn"),
        (f"card {OH_HELL} --seat 1 --bids 1,1", "Seat 3 has still to bid"),
        (f"card {OH_HELL} --seat 2 --bids 1,1,0,0", "Seat 1 is to play"),
        (f"card {OH_HELL} --seat 2 --bids 1,1,0,0 --played 4S KH", "KH: you must follow suit"),
        (f"card {OH_HELL} --seat 2 --bids 1,1,0,0 --played 4S 5S", "5S"),
        (f"card {OH_HELL} --seat 2 --bids 1,1,0,0 --played AS", "AS: it is in your hand"),
        (f"card {OH_HELL} --seat 2 --bids 1,1,0,0 --played 2H", "2H is given twice"),
        (
            f"card {OH_HELL} --seat 1 --bids 1,1,0,0 --played AS 2C 2S 3S KH 4S",
            "Seat 2 can't play 4S",
        ),
        (f"card {OH_HELL} --seat 1 --bids 1,1,0,0 --thrown AS", "AS"),
        (f"bid {EUCHRE} --seat 2 --bids spades", "'spades'"),
        (f"bid {EUCHRE} --seat 3 --bids order,pass", "'pass' is out of turn"),
        (f"card {EUCHRE} --seat 1 --bids pass,pass,pass,pass,hearts", "turned down"),
        (f"card {EUCHRE} --seat 4 --bids order --thrown QH", "QH"),
        (f"card {EUCHRE} --seat 4 --bids order --played KS", "--thrown"),
        (f"card {EUCHRE} --seat 2 --bids order --played QH", "the dealer picked it up"),
        (f"card {EUCHRE} --seat 3 --bids order-alone", "sit this deal out"),
        (f"card {SPADES} --seat 1 --bids 3,3,3,3 --played AS", "can't be led"),
        (f"bid {SPADES} --seat 1 --players 5", "4 players"),
        (
            f"card {SPADES} --seat 1 --bids 3,3,3,3 --played KH 3C 4C 5C",
            "No deal fits 5C",
        ),
    ],
)
def test_what_no_deal_could_produce_is_refused_by_name(words, named, capsys):
    assert run(["tricks", *words.split()]) == 2
    assert named in capsys.readouterr().err


@pytest.mark.parametrize(
    "bids",
    ["Pass, ORDER ALONE", "pass; order it up alone,", "pass hearts alone", ["pass", "♥ alone"]],
)
def test_bids_as_people_type_them(bids):
    deal = tricks.follow(hand="right left AS 9C 10d", game="Euchre", seat=1, turned="qh", bids=bids)
    assert deal.bids == ("pass", "order alone")
    assert [str(card) for card in deal.hand] == ["JH", "JD", "AS", "9C", "TD"]


def test_the_bowers_are_those_of_the_suit_named():
    position = {"hand": "right left AH 9C TD", "game": "euchre", "seat": 1, "turned": "QH"}
    named = tricks.follow(**position, bids=["pass"] * 4 + ["spades"])
    assert [str(card) for card in named.hand[:2]] == ["JS", "JC"]
    with pytest.raises(CardOddsError, match="once trumps are settled"):
        tricks.follow(**position, bids=["pass"] * 4)


WORDS = st.sampled_from(
    [
        *[
            "AS",
            "KH",
            "3H",
            "2H",
            "JH",
            "QH",
            "9C",
            "TD",
            "wizard",
            "jester",
            "right",
            "0",
            "1",
            "2",
            "nil",
            "pass",
            "order",
            "alone",
            "clubs",
            ",",
            "...",
            "-",
        ],
        "9" * 5000,
    ]
)
TEXT = st.none() | st.text(max_size=8) | st.lists(WORDS, max_size=6).map(" ".join)


@settings(max_examples=300)
@given(
    st.sampled_from(
        [("oh-hell", "AS KH 3H"), ("wizard", "wizard AS"), ("euchre", "JH AH AS 9C TD")]
    ),
    st.integers(0, 5),
    st.fixed_dictionaries(
        {},
        optional=dict.fromkeys(
            ("hand", "turned", "trump", "bids", "played", "thrown", "house"), TEXT
        ),
    ),
)
def test_any_text_gets_a_position_or_our_own_error(deal, seat, typed):
    with suppress(CardOddsError):
        position = tricks.follow(
            **{"game": deal[0], "hand": deal[1], "turned": "QH", "seat": seat} | typed
        )
        assert position.seat == seat
