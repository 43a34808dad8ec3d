"""Practice: drills graded at once, among which your own mistakes come back."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from cardodds import limits
from cardodds.cards import Cards
from cardodds.coach import progress
from cardodds.coach.errors import NotFoundError, StaleMoveError
from cardodds.coach.puzzles import Start, puzzle
from cardodds.coach.store import Store, row_of
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play.rules import SIX_CARD, Rules
from cardodds.cribbage.play.scores import Score, read_sides
from cardodds.cribbage.play.seat_view import COUNT, DISCARD, PEG
from cardodds.cribbage.reviewing.grading import Decision, grade, read_choice
from cardodds.cribbage.reviewing.positions import KINDS, Position, text_ending
from cardodds.errors import ImpossibleError, LimitError, named, one_of
from cardodds.probability.runner import choose_seed
from cardodds.results import Report, Result

_MIX = {DISCARD: 2, PEG: 2, COUNT: 1}


@dataclass(frozen=True)
class Drill(Result):
    """A question. `again` says that it is a mistake come back.

    Its `position` has all there is to draw: `question`, `held`, `legal`, `table`, `count`, `cut`.
    """

    id: int
    position: Position
    again: bool

    def report(self) -> Report:
        return Report(self.position.question)


@dataclass(frozen=True)
class Graded(Result):
    """An answer's grade. `advice` ranks every choice, as `discard`, `peg` or `score` does."""

    exported = ("id", "decision")

    id: int
    decision: Decision

    @property
    def advice(self) -> Discard | Peg | Count:
        return self.decision.position.advice()

    def report(self) -> Report:
        return Report(self.decision.verdict, [self.decision.reason])


class Practice:
    """Get one from `Coach.practice`. Drills are stored, so any `Practice` can take the answer."""

    def __init__(
        self,
        store: Store,
        seed: int | None = None,
        score: Score | None = None,
        rules: Rules = SIX_CARD,
    ) -> None:
        self._store, self._rules, self.seed = store, rules, choose_seed(seed)
        self._rng, self._starts = Random(self.seed), list[Start]()
        if score is not None:
            scores, star = read_sides(score, rules)
            dealers = (each for each in range(rules.players) if star in (None, each % rules.sides))
            self._starts = [Start(scores, dealer) for dealer in dealers]

    def next(self, kind: str | None = None, *, mistakes: bool = False) -> Drill:
        """A `discard`, `peg` or `count` drill, or any. Every other one is a mistake, if one is due.

        With `mistakes` it is always one, due or not, and `NotFoundError` says that none is left.
        """
        kinds = KINDS if kind is None else (one_of("kind", kind, KINDS),)
        if self._starts:
            return self._from_the_score(kind, mistakes)
        with self._store.reading() as database:
            now = progress.drills_set(database)
            query = (
                "SELECT due, position FROM mistakes WHERE kind = ? AND position LIKE ?"
                " ORDER BY due LIMIT 1"
            )
            # Asking for one of the other games brings back only its own mistakes.
            game = "%" if self._rules.is_usual else f"%{text_ending(self._rules)}"
            first = [tuple(row) for each in kinds for row in database.execute(query, (each, game))]
        if first and (mistakes or (min(first)[0] <= now and now % 2 == 0)):
            return self._set([self._stored(min(first)[1])], again=True)[0]
        if mistakes:
            raise NotFoundError("You have no mistakes left to practise.", "mistakes")
        (kind,) = self._rng.choices(kinds, [_MIX[each] for each in kinds])
        return self._set([puzzle(kind, self._rng, None, self._rules)], again=False)[0]

    def retry(self, decisions: Iterable[Decision | str]) -> list[Drill]:
        """A drill for each of these decisions of any review, or for each `position.text`."""
        positions = [
            Position.read(each) if isinstance(each, str) else each.position for each in decisions
        ]
        if len(positions) > limits.DRILLS:
            raise LimitError(f"Retry at most {limits.DRILLS:,} decisions at a time.", "game")
        return self._set(positions, again=True)

    def drill(self, id: int) -> Drill:
        """A drill that waits for its answer. One that has had it raises `StaleMoveError`."""
        with self._store.reading() as database:
            row = _waiting(database, id)
        return Drill(id, self._stored(row["position"]), bool(row["again"]))

    def answer(self, id: int, choice: Cards) -> Graded:
        """Grade the cards thrown, one laid or the points counted. A refusal leaves it waiting."""
        position = self.drill(id).position
        decision = grade(position, read_choice(position, choice))
        with self._store.writing() as database:
            _waiting(database, id)
            database.execute("DELETE FROM drills WHERE id = ?", (id,))
            progress.remember(database, decision, None)
        return Graded(id, decision)

    def _from_the_score(self, kind: str | None, mistakes: bool) -> Drill:
        if mistakes or kind == COUNT:
            cause = "mistakes come back at their own" if mistakes else "a count is the same at any"
            raise ImpossibleError(t"Leave out the {named('score')}: {cause} score.", "score")
        kind, start = kind or self._rng.choice((DISCARD, PEG)), self._rng.choice(self._starts)
        return self._set([puzzle(kind, self._rng, start, self._rules)], again=False)[0]

    def _set(self, positions: list[Position], again: bool) -> list[Drill]:
        drills = []
        with self._store.writing() as database:
            for position in positions:
                query = "INSERT INTO drills (position, again) VALUES (?, ?) RETURNING id"
                (id,) = database.execute(query, (position.text, again)).fetchone()
                # A mistake that is passed over goes to the back of the queue.
                database.execute(
                    "UPDATE mistakes SET due = max(due, ?) + 1 WHERE position = ?",
                    (id, position.text),
                )
                database.execute("DELETE FROM drills WHERE id <= ?", (id - limits.DRILLS,))
                drills.append(Drill(id, position, again))
        return drills

    def _stored(self, text: str) -> Position:
        with self._store.parsing():
            return Position.read(text)


def _waiting(database: sqlite3.Connection, id: int) -> sqlite3.Row:
    try:
        return row_of(database, "drills", id)
    except NotFoundError:
        if isinstance(id, int) and 0 < id <= progress.drills_set(database):
            raise StaleMoveError(f"Drill {id} has been answered.", "drill") from None
        raise
