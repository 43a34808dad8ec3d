"""Following a game that is played with real cards. Every move is stored as it is tapped."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cardodds.cards import Cards, read_card, read_cards
from cardodds.coach import progress
from cardodds.coach.errors import StaleMoveError
from cardodds.coach.games import load
from cardodds.coach.real_game import RealGame
from cardodds.coach.real_table import RealTable
from cardodds.coach.store import Store
from cardodds.coach.stored_moves import (
    CORRECT,
    GO,
    UNDO,
    StoredMove,
    add_moves,
    moves_of,
    standing,
)
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.exact.show import MOST_POINTS
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.play.seat_view import COUNT, CUT, DISCARD, PEG
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.reviewing.grading import Decision, grade
from cardodds.errors import ImpossibleError, within


class Companion:
    """Get one from `Coach.new_companion` or `Coach.companion`. It holds no state of its own.

    Each change takes the table that it was meant for, and gives the next. If the game has moved
    on since, it raises `StaleMoveError`. A refusal changes nothing.
    """

    def __init__(self, store: Store, id: int) -> None:
        self.id, self._store = id, store

    def table(self, move: int | None = None, picked: Cards = "") -> RealTable:
        """The game as it stands, with the cards that were `picked` for the move of that number."""
        _, _, terms, game = load(self._store, self.id)
        if not terms.real_cards:
            raise ImpossibleError(f"Game {self.id} isn't played with real cards.", "game")
        table = RealTable(self.id, terms, game)
        if move not in (None, table.move):
            raise self._stale()
        for card in read_cards(picked):
            table = table.picking(card)
            if table.completed():
                raise ImpossibleError("Too many cards are picked.", "cards")
        return table

    def tap(self, table: RealTable, card: str) -> RealTable:
        """The next card, with or without its suit, or `go`."""
        if card == GO:
            return self._add(table, [table.go()])
        picked = table.picking(read_card(card))
        if not (moves := picked.completed()):
            return picked
        return self._add(table, moves, _graded(picked))

    def show(self, table: RealTable, points: int) -> RealTable:
        """Peg the hand or crib that waits. What was pegged at the table stands."""
        if table.phase != COUNT:
            raise ImpossibleError(f"Nothing is being counted. {table.prompt}", "points")
        turned_up = table.showing if table.picked and table.count else ()
        points = within("points", points, 0, MOST_POINTS)
        return self._add(table, [StoredMove(COUNT, turned_up, points)])

    def correct(self, table: RealTable, scores: Scores) -> RealTable:
        """Put the pegs right."""
        unplayed = table.phase in (DISCARD, CUT) or not table.state.deals
        if unplayed and table.terms.rules.target in scores:
            raise ImpossibleError("Nobody can go out between the deal and the cut.", "score")
        if scores == table.state.scores:
            return table
        after = self._add(table, [StoredMove(CORRECT, scores=scores)])
        return replace(after, picked=table.picked) if after.phase == table.phase else after

    def undo(self, table: RealTable) -> RealTable:
        """Take back the latest tap."""
        if table.picked:
            return replace(table, picked=table.picked[:-1])
        with self._store.reading() as database:
            made = moves_of(database, self.id)[: table.game.moves]
        kept = [move for _, move in standing(made)]
        # The throws that you didn't see were made for you, and go with the tap before them.
        tapped = [place for place, move in enumerate(kept) if move.kind != DISCARD or move.seen]
        if not tapped:
            raise ImpossibleError("There is nothing to undo.", "move")
        undone, undoing = kept[tapped[-1]], [StoredMove(UNDO)] * (len(kept) - tapped[-1])
        terms = table.terms
        before = RealTable(
            self.id, terms, RealGame.after(terms.players, terms.opening(), made + undoing)
        )
        with self._store.writing() as database:
            self._write(database, undoing, before)
            if undone.kind in (DISCARD, PEG) and before.position:
                progress.take_back(database, self.id, before.position.text)
        turned_up = undone.seen[len(before.showing) :] if undone.kind == COUNT else None
        return replace(before, picked=undone.seen[:-1] if turned_up is None else turned_up)

    def advice(self, table: RealTable) -> Discard | Peg | Count | None:
        """For your throw or your card, unless advice is off."""
        if table.terms.advice and table.position:
            with suppress(ImpossibleError):  # a go that no unseen cards can explain
                return table.position.advice(table.terms.match_points)
        return None

    def set_advice(self, table: RealTable, on: bool) -> RealTable:
        with self._store.writing() as database:
            database.execute("UPDATE games SET advice = ? WHERE id = ?", (on, self.id))
        return replace(table, terms=replace(table.terms, advice=on))

    def _add(
        self, table: RealTable, moves: Sequence[StoredMove], decision: Decision | None = None
    ) -> RealTable:
        after = self.table(table.move)  # its own copy, for the moves to change
        for move in moves:
            after.game.make(move)
        with self._store.writing() as database:
            self._write(database, moves, after)
            if decision:
                progress.remember(database, decision, self.id)
        return after

    def _write(
        self, database: sqlite3.Connection, moves: Sequence[StoredMove], after: RealTable
    ) -> None:
        if not add_moves(database, self.id, moves, after.game.moves, after.state.scores):
            raise self._stale()

    def _stale(self) -> StaleMoveError:
        return StaleMoveError(f"Game {self.id} has moved on.", "move")


def _graded(table: RealTable) -> Decision | None:
    position = table.position
    if position and (position.kind == DISCARD or position.view.has_choice):
        with suppress(ImpossibleError):
            return grade(position, in_order(table.picked), table.terms.match_points)
    return None
