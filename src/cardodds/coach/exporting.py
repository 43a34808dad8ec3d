"""Stored games as records that bring their history back with them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from cardodds.coach.entries import Entry
from cardodds.coach.likeness import Sheet, Sheets
from cardodds.coach.shelf import games_near, sheet_of
from cardodds.coach.store import Store
from cardodds.cribbage.records.reading import open_records
from cardodds.cribbage.records.record import Record
from cardodds.errors import CardOddsError


def export(store: Store, ids: Iterable[int]) -> Iterator[str]:
    chosen = {id: sheet_of(store, id) for id in ids}
    near = games_near(store, [sheet.entry.record for sheet in chosen.values()])
    stored = Sheets(chosen.get(id) or sheet_of(store, id) for id in near)
    for sheet in chosen.values():
        entry = sheet.entry
        if unlike := sorted({other.number for other in stored.like(sheet) if other.number}):
            entry = replace(entry, number=sheet.number, unlike=tuple(unlike))
        yield str(entry)


def holds_all_of(new: Path, old: Path) -> bool:
    """Whether an export has every game of an older file, with all that was written of it."""
    try:
        newer, older = (
            [Sheet(Entry.of(record)) for record in open_records(file)] for file in (new, old)
        )
    except CardOddsError:
        return False
    filed, used = Sheets(newer), set()
    for sheet in older:
        fuller = [each for each in filed.like(sheet) if each not in used and _covers(each, sheet)]
        if not fuller:
            return False
        used.add(fuller[0])
    return True


def _covers(new: Sheet, old: Sheet) -> bool:
    return (
        old.facts <= new.facts
        and old.headings.items() <= new.headings.items()
        and _comments(old.entry.record) <= _comments(new.entry.record)
    )


def _comments(record: Record) -> set[str]:
    return {*record.comments, *(comment for deal in record.deals for comment in deal.comments)}
