"""The day on which an imported game counts in the history."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from cardodds.cribbage.records.model import at_line
from cardodds.cribbage.records.phrases import MONTH, TIME, WEEKDAY
from cardodds.cribbage.records.record import Record
from cardodds.errors import AmbiguousError, ImpossibleError, UnreadableError, quoted

_FILLER = re.compile(rf"{TIME}|{WEEKDAY}|(?<=\d)(?:st|nd|rd|th)|\b(?:the|of|on|at|night|evening)\b")
_LATER_DAYS = re.compile(r"(?<![-\w])(\d\d?) ?(?:[-\u2013/&]|and|to) ?\d\d?(?![-/\d])")  # 5-6 March
_FORMS = (
    *(f"{day} {year}" for day in ("%d %b", "%b %d", "%d %m", "%m %d") for year in ("%Y", "%y")),
    *("%Y %m %d", "%Y %b %d"),
)


def day_played(record: Record, today: date | None = None) -> date:
    """The day of the record's date, or today if it has none."""
    with at_line(record.lines.get("Date")):
        return _read_day(dict(record.tags).get("Date") or "today", today or date.today())


def _read_day(written: str, today: date) -> date:
    if written.lower() in ("today", "tonight"):
        return today
    latest = today + timedelta(days=1)  # it is already tomorrow somewhere
    words = _words(written.lower())
    if not (days := {*_readings(words)}):
        # Without a year, it is the last such day.
        for years in range(2):
            found = _readings(f"{words} {today.year - years}")
            days |= {day for day in found if latest - timedelta(days=366) < day <= latest}
    if not days:
        raise UnreadableError(f"{quoted(written)} is not a date: write it like 5 January 2027.")
    if weekday := re.search(WEEKDAY, written.lower()):
        days = {day for day in days if f"{day:%a}".lower() == weekday[0][:3]}
    past = sorted(day for day in days if day <= latest)
    if not past:
        cause = "is still to come" if days else "gives the wrong day of the week"
        raise ImpossibleError(f"The date {quoted(written)} {cause}.")
    if len({(day.month, day.day) for day in past}) > 1:
        raise AmbiguousError(
            f"The date {quoted(written)} could be {past[0]:%d %B} or {past[-1]:%d %B}: "
            "write the month's name."
        )
    return min(past[-1], today)


def _words(written: str) -> str:
    """The day, the month and the year alone. An event of several days counts on its first."""
    text = _FILLER.sub("", written)
    if re.search("[a-z]{3}", text):
        text = _LATER_DAYS.sub(r"\1", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    words = re.findall(r"\d+|[^\W\d]+", text)
    return " ".join(word[:3] if re.fullmatch(MONTH, word) else word for word in words)


def _readings(words: str) -> Iterator[date]:
    for form in _FORMS:
        with suppress(ValueError):
            yield datetime.strptime(words, form).date()
