"""Stored games as records that bring their history back with them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from cardodds.coach.duplicates import Comparable, GameIndex
from cardodds.coach.entries import Entry
from cardodds.coach.store import Store
from cardodds.coach.stored_entries import games_near, stored_entry
from cardodds.cribbage.records.reading import open_records
from cardodds.cribbage.records.record import Record
from cardodds.errors import CardOddsError


def export(store: Store, ids: Iterable[int]) -> Iterator[str]:
    chosen = {id: stored_entry(store, id) for id in ids}
    near = games_near(store, [game.entry.record for game in chosen.values()])
    stored = GameIndex(chosen.get(id) or stored_entry(store, id) for id in near)
    for game in chosen.values():
        entry = game.entry
        if unlike := sorted({other.number for other in stored.like(game) if other.number}):
            entry = replace(entry, number=game.number, unlike=tuple(unlike))
        yield str(entry)


def holds_all_of(new: Path, old: Path) -> bool:
    """Whether an export has every game of an older file, with all that was written of it."""
    try:
        newer, older = (
            [Comparable(Entry.of(record)) for record in open_records(file)] for file in (new, old)
        )
    except CardOddsError:
        return False
    filed, used = GameIndex(newer), set()
    for game in older:
        fuller = [each for each in filed.like(game) if each not in used and _covers(each, game)]
        if not fuller:
            return False
        used.add(fuller[0])
    return True


def _covers(new: Comparable, old: Comparable) -> bool:
    return (
        old.facts <= new.facts
        and old.headings.items() <= new.headings.items()
        and _comments(old.entry.record) <= _comments(new.entry.record)
    )


def _comments(record: Record) -> set[str]:
    return {*record.comments, *(comment for deal in record.deals for comment in deal.comments)}
