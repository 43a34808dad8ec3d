import csv
import io
import json
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import pandas as pd
import polars as pl
import pytest

from cardodds import cribbage
from cardodds.cards import Card, read_cards
from cardodds.probability import Distribution, Estimate
from cardodds.results import Fields, Result, exactly, percent, plural, points, signed


@dataclass
class Line(Fields):
    nullable = ("suited",)

    name: str = "plain"
    cards: tuple = read_cards("10S K")
    chance: Fraction = Fraction(2, 8)
    suited: bool | None = None
    simulated: Estimate | None = None


@dataclass
class Answer(Result):
    table = "lines"

    lines: list
    card: Card = Card("AC")  # noqa: RUF009
    count: int = 3
    model: float = 0.5
    money: Decimal = Decimal("1.25")
    absent: None = None
    _private: int = 0


def test_json():
    answer = Answer([Line(simulated=Estimate(0.2, 0.1, float("inf"))), Distribution({1: 1})])
    assert json.loads(answer.to_json()) == {
        "lines": [
            {
                "name": "plain",
                "cards": ["TS", "K"],
                "chance": {"value": 0.25, "exact": "1/4"},
                "suited": None,
                "simulated": {"value": 0.2, "low": 0.1, "high": None},
            },
            {"1": {"value": 1.0, "exact": "1"}},
        ],
        "card": "AC",
        "count": 3,
        "model": {"value": 0.5},
        "money": 1.25,
    }


def test_csv_gives_every_row_every_column():
    answer = Answer([Line(), Line('a "b", c', suited=True, simulated=Estimate(0.2, 0.1, 0.3))])
    assert answer.to_csv().splitlines() == [
        "name,cards,chance,suited,simulated,simulated_low,simulated_high",
        "plain,TS K,0.25,,,,",
        '"a ""b"", c",TS K,0.25,true,0.2,0.1,0.3',
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a"])
def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(name):
    (row,) = csv.DictReader(io.StringIO(Answer([Line(name, chance=Fraction(-1, 2))]).to_csv()))
    assert (row["name"], row["chance"]) == (f"'{name}", "-0.5")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_tables_go_to_data_frames(frame):
    throws = frame(cribbage.discard("AS AH 4S 6D 7D 8C", True, opponent="random").columns())
    assert (len(throws), throws["throw"][0], throws["net"][0]) == (15, "AS 4S", 991 / 66)
    assert frame(cribbage.crib_table().columns())["ways"].sum() == 1326
    assert len(cribbage.crib_table().to_csv().splitlines()) == 1 + 260
    assert len(frame(cribbage.suits().columns())) == 78
    assert frame(cribbage.stats().columns())["hand"].sum() == 12_994_800
    assert frame(cribbage.score("5H 5D 5C JS", "5S").columns())["points"].sum() == 29


def test_figures():
    chances = (0, 1e-9, Fraction(1, 3), 1 - 1e-9, 1)
    assert [*map(percent, chances)] == ["0.0%", "<0.1%", "33.3%", ">99.9%", "100.0%"]
    assert percent(Estimate(0.5, 0.4, 0.6)) == "50.0% (40.0% to 60.0%)"
    assert [points(-0.001), signed(Fraction(1, 4))] == ["0.00", "+0.25"]
    assert points(Estimate(1.0, 0.5, 1.25)) == "1.00 ± 0.50"
    assert [exactly(Fraction(2, 6)), exactly(0.5)] == ["1/3", ""]
    assert [plural(1, "point"), plural(1000, "point")] == ["1 point", "1,000 points"]


@pytest.mark.parametrize(
    ("line", "caveat"),
    [
        ("cribbage score 5 5 J K --cut 2", "no flush is counted"),
        ("best-card K --players 4 --hand-size 3", "2 unnamed cards"),
        ("best-card table", "taken not to beat it"),
        ("acey-deucey table --exceptions", "not equally likely"),
        ("acey-deucey odds 3 Q --sting-pays pot --pot 4", "for a bet of the pot"),
        ("acey-deucey simulate --games 40 --turn-limit 3", "cut short"),
    ],
)
def test_caveats_reach_csv_users(cli, line, caveat):
    ran = cli(f"{line} --csv")
    assert caveat in ran.err
    assert caveat not in ran.out
