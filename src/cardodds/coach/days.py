"""The day on which an imported game counts in the history."""

import re
from datetime import date

from dateutil.parser import parse

from cardodds.cribbage.records.model import Record
from cardodds.errors import AmbiguousError, quoted


def day_played(record: Record) -> date:
    """Today, unless the record gives a date with its year."""
    written, today = dict(record.tags).get("Date", ""), date.today()
    if not re.search(r"\d{4}|\d+([-./])\d+\1\d\d", written):
        return today
    # Nobody puts the day between the year and the month.
    orders = [False] if re.match(r"\d{4}", written) else [False, True]
    try:
        days = sorted({parse(written, dayfirst=first, ignoretz=True).date() for first in orders})
    except ValueError, OverflowError:  # words such as "Christmas 2026" stay words
        return today
    if len(days) > 1:
        raise AmbiguousError(
            f"The date {quoted(written)} could be {days[0]:%d %B} or {days[1]:%d %B}: "
            "write the month's name.",
            "file",
        )
    return min(days[0], today)
