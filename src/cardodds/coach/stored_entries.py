"""Stored games as entries, whether they were played here or imported."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import batched

from cardodds.cards import read_cards
from cardodds.coach.duplicates import Comparable, hands_dealt, pairing, ranks_of
from cardodds.coach.entries import Entry
from cardodds.coach.games import StoredGame
from cardodds.coach.store import Store, row_of
from cardodds.coach.terms import YOU, players_of, rules_of
from cardodds.cribbage.records.reading import read_records
from cardodds.cribbage.records.record import Record
from cardodds.errors import CardOddsError


def stored_entry(store: Store, id: int) -> Comparable:
    with store.reading() as database:
        row = row_of(database, "games", id)
        query = "SELECT day, position FROM decisions WHERE game = ? ORDER BY id"
        made = database.execute(query, (id,)).fetchall()
    played = row["record"] is None
    record = StoredGame(store, id).record() if played else None
    try:
        entry = Entry.of(record or read_records(row["record"])[0], date.fromisoformat(row["day"]))
        days = [entry.day, *(date.fromisoformat(each["day"]) for each in made)]
    except CardOddsError as error:
        raise store.damaged() from error
    resumed = tuple((at, days[at]) for at in range(1, len(days)) if days[at] > days[at - 1])
    you = YOU if played else _side_in_history(entry, made[0]["position"] if made else None)
    return Comparable(replace(entry, you=you, resumed=resumed), id, played)


def games_near(store: Store, records: Sequence[Record]) -> list[int]:
    """Every stored game that could be one of these, found without the slow work of reading it."""
    pairings = {pairing(record.players, record.rules) for record in records}
    dealt = [hands_dealt(record) for record in records]
    hands, sparse = {hand for each in dealt for hand in each}, not all(dealt)
    with store.reading() as database:
        rows = database.execute(
            "SELECT id, players, variant, lowball, target, fingerprint,"
            " iif(record IS NULL, cards, NULL) AS first_deal"
            " FROM games LEFT JOIN moves ON game = id AND number = 1 ORDER BY id"
        ).fetchall()

    def shares_a_hand(row: sqlite3.Row) -> bool:
        mark, first_deal = row["fingerprint"], row["first_deal"]
        if first_deal and "?" not in first_deal:
            first_hands = batched(read_cards(first_deal), rules_of(row).dealt, strict=False)
            return not hands.isdisjoint(map(ranks_of, first_hands))
        # A hash, which the first release kept here, rules nothing out.
        return sparse or not mark or " " not in mark or not hands.isdisjoint(mark.split())

    with store.parsing():
        return [
            row["id"]
            for row in rows
            if pairing(players_of(row), rules_of(row)) in pairings and shares_a_hand(row)
        ]


def _side_in_history(entry: Entry, first_position: str | None) -> int | None:
    """The history says whose decisions it holds, even where the stored record doesn't."""
    if first_position is None:
        return None if any(entry.positions()) else entry.you
    players = range(len(entry.record.players))
    sides = (you for you in players if first_position in replace(entry, you=you).positions())
    return entry.you if entry.told else next(sides, entry.you)
