from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.coach import Coach
from cardodds.coach.days import day_played
from cardodds.errors import AmbiguousError, CardOddsError


def dated(written):
    return cribbage.read_records(f"cardodds record 1\nDate: {written}\n40-45*\nMe: 5-5-9-K (J-Q)")[
        0
    ]


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-14", "2025/3/14", "14 March 2025", "Mar 14th, 2025", "14/03/2025", "3/14/25"),
        *("March 14-15, 2025", "14-15 March 2025", "14th & 15th March 2025", "14 Mar 25"),
        *("Fri 14 Mar 2025, 7.30pm", "Friday the 14th of March 2025 at 19:30", "14-Mar-25"),
        *("2025-03-14T19:30:00Z", "20250314", "14.3.2025", "14 Mar '25", "2025-Mar-14"),
    ],
)
def test_dates_as_people_write_them(written):
    assert day_played(dated(written)) == date(2025, 3, 14)


def test_the_year_first_means_the_month_next():
    assert day_played(dated("2025-03-04")) == date(2025, 3, 4)


@pytest.mark.parametrize("days_ago", [0, 1, 200, 360])
def test_a_date_without_its_year_is_the_last_such_day(days_ago):
    day = date.today() - timedelta(days_ago)
    assert day_played(dated(f"{day:%d %b}")) == day


def test_the_day_of_the_week_settles_the_month():
    assert day_played(dated("Thursday 03/04/2025")) == date(2025, 4, 3)


@pytest.mark.parametrize(
    "written",
    [
        *("last night", "Friday", "Christmas 2025", "March 2025", "2025", "1 May 2999"),
        *("31 Feb 2026", "13/13/2025", "Monday 14 March 2025", "14 Marble 2025"),
    ],
)
def test_anything_else_is_refused_with_its_line(written):
    with pytest.raises(CardOddsError, match=r"^Line 2: "):
        day_played(dated(written))


def test_a_date_that_could_be_two_days_imports_nothing(home):
    with pytest.raises(AmbiguousError, match="03 April"):
        Coach().import_games([dated("2025-03-14"), dated("03/04/2025")])
    assert not home.exists()


@given(st.text("0123456789/-.: MarT+Z", max_size=30))
def test_any_date_is_read_or_refused(written):
    try:
        assert day_played(dated(written)) <= date.today()
    except CardOddsError:
        return
