"""Bringing records in: new games are added, and those already stored are brought up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cardodds.coach import progress
from cardodds.coach.duplicates import Comparable, GameIndex, hands_dealt
from cardodds.coach.entries import Entry, side_of, written_day
from cardodds.coach.imported import ADDED, CHANGED, SKIPPED, Imported, Outcome
from cardodds.coach.store import Store
from cardodds.coach.stored_entries import games_near, stored_entry
from cardodds.coach.terms import as_json, columns, put_game
from cardodds.cribbage.records.notation import plain_text
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.grading import Decision
from cardodds.errors import ImpossibleError, quoted
from cardodds.probability.options import Progress


def import_games(
    store: Store, records: Sequence[Record], me: str | None, report: Progress | None
) -> Imported:
    entries = [Entry.of(record) for record in records]
    if me := me and plain_text(me):
        entries = [replace(each, you=side_of(each.record, me), told=True) for each in entries]
        if all(each.you is None for each in entries):
            raise ImpossibleError(f"No player in these games is called {quoted(me)}.", "me")
    graded: dict[str, list[Decision]] = {}
    # Grading is slow, so it is done with the database unlocked, and checked for being out of date.
    while True:
        with store.reading() as database:
            seen = _state(database)
        plan = _Plan(store, GameIndex(stored_entry(store, id) for id in games_near(store, records)))
        for entry in entries:
            plan.take(entry)
        for done, game in enumerate(plan.pending, 1):
            if (text := str(game.entry)) not in graded:
                graded[text] = [*game.entry.decisions()]
            if report:
                report(done, len(plan.pending))
        if not plan.pending:
            return Imported(plan.outcomes(), 0, me)
        games = [(game, graded[str(game.entry)]) for game in plan.pending]
        with store.writing() as database:
            if _state(database) == seen:
                learned = _save(database, games)
                break
    return Imported(plan.outcomes(), learned, me)


@dataclass
class _Plan:
    store: Store
    index: GameIndex
    steps: list[tuple[Comparable, str, str]] = field(default_factory=list)  # with action and reason
    pending: dict[Comparable, None] = field(default_factory=dict)  # to be saved, in order

    def take(self, entry: Entry) -> None:
        new = Comparable(replace(entry, unlike=()))
        if found := self.index.like(Comparable(entry)):
            game, (action, reason) = found[0], self._update(found[0], new)
        else:
            game, action, reason = new, ADDED, ""
        if action != SKIPPED:
            self.pending[game] = None
            self.index.file(game)
        game.met = True
        self.steps.append((game, action, reason))

    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(
            Outcome(
                *(game.id or 0, game.entry.record.players[0], game.entry.record.players[1]),
                *(action, reason),
                you=game.entry.name,
                decisions=len([*game.entry.positions()]),
                players=game.entry.record.players,
            )
            for game, action, reason in self.steps
        )

    def _update(self, game: Comparable, new: Comparable) -> tuple[str, str]:
        behind = new.facts < game.facts
        merged = _merged(game.entry, new.entry, behind)
        changes = [*_changes(game, Comparable(merged))]
        if not (changes or game.met or game.played or self._is_whole(game)):
            changes = ["score or history put right"]
        if not changes:
            game.entry = replace(game.entry, number=merged.number)
            return SKIPPED, "more of it is already stored" if behind else "already stored"
        if game.played and game.entry.record.winner is None and new.facts <= game.facts:
            return SKIPPED, "it is still being played here"
        game.hold(merged)
        return CHANGED, ", ".join(changes)

    def _is_whole(self, game: Comparable) -> bool:
        """Whether the score and history that are stored are those that its record gives."""
        with self.store.reading() as database:
            query = (
                "SELECT scores, (SELECT count(*) FROM decisions WHERE game = games.id)"
                " FROM games WHERE id = ?"
            )
            stored = [*map(tuple, database.execute(query, (game.id,)))]
        return stored == [(as_json(game.entry.score), len([*game.entry.positions()]))]


def _merged(old: Entry, new: Entry, behind: bool) -> Entry:
    """The record that goes further, with whatever title, tags and comments only the other has."""
    kept, other = (old.record, new.record) if behind else (new.record, old.record)
    spelt = {name.casefold(): name for name in old.record.players}
    comments = {deal.number: deal.comments for deal in other.deals}
    record = replace(
        kept,
        players=tuple(spelt.get(name.casefold(), name) for name in kept.players),
        deals=tuple(
            replace(deal, comments=deal.comments or comments.get(deal.number, ()))
            for deal in kept.deals
        ),
        title=kept.title or other.title,
        tags=(*kept.tags, *(tag for tag in other.tags if tag[0] not in dict(kept.tags))),
        comments=kept.comments or other.comments,
    )
    name = (new.name or old.name) if new.told else (old.name or new.name)
    redated = dict(record.tags).get("Date") != dict(old.record.tags).get("Date")
    return Entry(
        record,
        side_of(record, name) if name else None,
        new.day if redated else written_day(record) or old.day,
        max(old.resumed, new.resumed, key=len),
        old.number or new.number,
    )


def _changes(old: Comparable, new: Comparable) -> Iterator[str]:
    before, after = old.entry, new.entry
    if old.facts != new.facts:
        yield "more of the game" if old.facts < new.facts else "cards or scores corrected"
    if before.name != after.name:
        yield f"you are {after.name}"
    if before.day != after.day:
        yield f"dated {after.day}"
    elif old.facts == new.facts and str(before.record) != str(after.record):
        yield "notes or wording"


def _state(database: sqlite3.Connection) -> int:
    """Changes when any game is added, deleted or imported again."""
    return hash(tuple(hash(tuple(row)) for row in database.execute("SELECT id, record FROM games")))


def _save(database: sqlite3.Connection, games: Sequence[tuple[Comparable, list[Decision]]]) -> int:
    """Give the number of decisions that are new to the history."""
    learned, touched = 0, set[str]()
    for game, decisions in games:
        entry, record = game.entry, game.entry.record
        row = columns(entry.day, record.players, record.rules, entry.score)
        row |= {"fingerprint": " ".join(hands_dealt(record)), "record": str(entry)}
        game.id = put_game(database, game.id, row)
        had = progress.forget(database, game.id)
        for place, decision in enumerate(decisions, 1):
            progress.add(database, decision, game.id, entry.day_of(place))
        positions = [decision.position.text for decision in decisions]
        learned += sum(position not in had for position in positions)
        touched.update(had, positions)
    progress.recount_mistakes(database, touched)
    return learned
