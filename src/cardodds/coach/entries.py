"""A game with its part in your history, which an export carries in comments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from cardodds.coach.days import day_played
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.model import by_player
from cardodds.cribbage.records.players import Players
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.decisions import decisions_in, positions_in
from cardodds.cribbage.reviewing.grading import Decision
from cardodds.errors import CardOddsError, UnreadableError, quoted

MUGGINS = ("Counting", "muggins")

_DAY, _NUMBER = r"\d{4}-\d\d-\d\d", r"\d{1,18}"
_REMARK = re.compile(
    rf"Your side: (?P<side>.+)|Stored on (?P<stored>{_DAY})"
    rf"|Resumed on (?P<resumed>{_DAY}) at your decision (?P<decision>{_NUMBER})"
    rf"|Stored as game (?P<number>{_NUMBER})"
    rf"|Not the same game as (?P<unlike>{_NUMBER}(?:, {_NUMBER})*)"
)
_NUMBERS_A_LINE = 20


@dataclass(frozen=True)
class Entry:
    """`you` is the player whose decisions count: on `day`, then on each day that it was `resumed`.

    Games that read alike, such as two from one seed, are told apart by `number` and `unlike`.
    """

    record: Record
    you: int | None
    day: date
    resumed: tuple[tuple[int, date], ...] = ()  # from which of your decisions, counted from 1
    number: int | None = None
    unlike: tuple[int, ...] = ()
    told: bool = False  # whether `you` was said, and not just taken from the names

    @classmethod
    def of(cls, record: Record, day: date | None = None) -> Entry:
        """What a record says of itself. Only a stored game is given its `day`."""
        others = tuple(each for each in record.comments if not _REMARK.fullmatch(each))
        bare = record if others == record.comments else replace(record, comments=others)
        entry = cls(bare, usual_side(bare), date.today())
        for found in filter(None, map(_REMARK.fullmatch, record.comments)):
            if found["side"]:
                entry = replace(entry, you=side_of(bare, found["side"]), told=True)
            elif found["number"]:
                entry = replace(entry, number=int(found["number"]))
            elif found["unlike"]:
                unlike = *entry.unlike, *map(int, found["unlike"].split(", "))
                entry = replace(entry, unlike=unlike)
            elif found["resumed"]:
                resumed = int(found["decision"]), _read_day(found["resumed"])
                entry = replace(entry, resumed=(*entry.resumed, resumed))
            else:
                day = day or written_day(bare) or _read_day(found["stored"])
        return replace(entry, day=day or day_played(bare))

    def __str__(self) -> str:
        """The record, with a comment for whatever it would not give back by itself."""
        record, remarks = self.record, []
        if self.you != usual_side(record):
            remarks.append(f"Your side: {self.name or 'neither'}")
        if self.day != written_day(record):
            remarks.append(f"Stored on {self.day}")
        remarks += [f"Resumed on {day} at your decision {place}" for place, day in self.resumed]
        if self.number:
            remarks.append(f"Stored as game {self.number}")
        for start in range(0, len(self.unlike), _NUMBERS_A_LINE):
            numbers = ", ".join(map(str, self.unlike[start : start + _NUMBERS_A_LINE]))
            remarks.append(f"Not the same game as {numbers}")
        return str(replace(record, comments=(*record.comments, *remarks)))

    @property
    def name(self) -> str | None:
        return None if self.you is None else self.record.players[self.you]

    @property
    def score(self) -> Scores:
        """Where the pegs stood when the record stopped, even in the middle of a deal."""
        record, last = self.record, self.record.replayed[-1]
        unclaimed = last.shows[len(last.deal.show) :] if MUGGINS in record.tags else []
        if unclaimed and not record.result:
            return by_player(unclaimed[0], last.deal.dealer)
        return last.end or by_player(last.pegged, last.deal.dealer)

    def positions(self) -> Iterator[str]:
        """Those of your decisions, which are quick to find and slow to grade."""
        if self.you is not None:
            muggins = _has_muggins(self.record)
            for deal in self.record.replayed:
                yield from (each.text for each in positions_in(deal, self.you, muggins))

    def decisions(self) -> Iterator[Decision]:
        if self.you is not None:
            muggins = _has_muggins(self.record)
            for deal in self.record.replayed:
                yield from decisions_in(deal, self.record.match_points, [self.you], muggins)

    def day_of(self, decision: int) -> date:
        return max([self.day, *(day for start, day in self.resumed if start <= decision)])


def side_of(record: Record, *names: str) -> int | None:
    """The player with the first of these names that either has."""
    found = map(Players([*record.players]).find, names)
    return next((side for side in found if side is not None), None)


def usual_side(record: Record) -> int | None:
    return side_of(record, "me", "you")


def written_day(record: Record) -> date | None:
    """The day of the record's date, if it would be read the same in years to come."""
    with suppress(CardOddsError):
        if (day := day_played(record)) == day_played(record, date(date.today().year + 2, 1, 1)):
            return day
    return None


def _has_muggins(record: Record) -> bool:
    shows = (shown for deal in record.deals for shown in deal.show)
    return MUGGINS in record.tags or any(each.muggins or each.claimed for each in shows)


def _read_day(text: str) -> date:
    try:
        return min(date.fromisoformat(text), date.today())
    except ValueError:
        raise UnreadableError(f"{quoted(text)} is not a day of the calendar.", "file") from None
