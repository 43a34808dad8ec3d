"""The one way in to a user's games, drills and history."""

import random
import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from os import PathLike

from cardodds import limits
from cardodds.coach import exporting, importing
from cardodds.coach import progress as learning
from cardodds.coach.drills import Practice
from cardodds.coach.games import StoredGame, add_move, first_deal
from cardodds.coach.imported import Imported
from cardodds.coach.listing import Games, list_games
from cardodds.coach.store import Store, row_of
from cardodds.coach.stored_entries import stored_entry
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play.asking import Player
from cardodds.cribbage.play.game import HOME, TARGETS
from cardodds.cribbage.play.scores import Score, read_standing
from cardodds.cribbage.records.notation import two_names
from cardodds.cribbage.records.played import PROGRAM
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.games import Review, review
from cardodds.errors import one_of, read_flag, within
from cardodds.probability.options import Progress


class Coach:
    """Stored games, practice and history, in `home`, `CARDODDS_HOME` or the user's data folder.

    One `Coach` can serve any number of threads, and several programs can share a folder. An
    unknown number raises `NotFoundError`, and a database that can't be used `StorageError`.
    """

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
        self._store = Store(home)
        self.path = self._store.path

    def new_game(
        self,
        opponent: str | Player = "expert",
        *,
        name: str = "You",
        target: int = HOME,
        muggins: bool = False,
        dealer: bool | None = None,
        score: Score | None = None,
        seed: int | None = None,
    ) -> StoredGame:
        """Start a game against `random`, `greedy`, `fast` or `expert`.

        With `muggins` you count your own hands. `dealer` says whether you deal first; by default
        it is cut for. A `score` such as "117-118*", yours first, starts the game from there. An
        opponent that is an object is stored only as "program", so text never starts one: give it
        again to `game` to resume.
        """
        program = None if isinstance(opponent, str) else opponent
        second = PROGRAM if program else one_of("opponent", str(opponent).lower(), NAMES)
        players, target = two_names((name, second)), one_of("target", target, TARGETS)
        # Far too many seeds to find this one from the cards seen.
        seed = (
            secrets.randbelow(limits.SEED) if seed is None else within("seed", seed, 0, limits.SEED)
        )
        if dealer is None and "*" not in str(score):
            dealer = random.Random(seed).random() < 0.5
        start = read_standing((0, 0) if score is None else score, dealer, target=int(target))
        row = *players, int(target), int(not start.dealer), read_flag("muggins", muggins), seed
        with self._store.writing() as database:
            (number,) = database.execute(
                "INSERT INTO games (day, first, second, target, first_dealer, muggins, seed,"
                " first_score, second_score) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (date.today().isoformat(), *row, *start.on_the_board),
            ).fetchone()
            add_move(database, number, 1, first_deal(seed, start.on_the_board))
        return StoredGame(self._store, number, program)

    def game(self, id: int, program: Player | None = None) -> StoredGame:
        """A game that was started here, to resume or look at."""
        with self._store.reading() as database:
            row_of(database, "games", id)
        return StoredGame(self._store, id, program)

    def games(self, limit: int | None = None, offset: int = 0, unfinished: bool = False) -> Games:
        """Stored games, the newest first. `unfinished` keeps those that can be resumed."""
        return list_games(self._store, limit, offset, unfinished)

    def record(self, id: int) -> Record:
        """Any stored game. One still being played has only what you have seen."""
        return stored_entry(self._store, id).entry.record

    def review(self, id: int, *, match_points: bool = False) -> Review:
        """The review of one stored game, finished or not."""
        return review(self.record(id), match_points=match_points)

    def export(self, ids: Iterable[int] | None = None) -> Iterator[str]:
        """The text of each of these games, or of all. Joined, they are a file of records."""
        every = (game.id for game in reversed(self.games().games)) if ids is None else ids
        return exporting.export(self._store, every)

    def import_games(
        self, records: Sequence[Record], me: str | None = None, progress: Progress | None = None
    ) -> Imported:
        """Add new games and update those already stored: all of them or, on any error, none.

        The decisions of the player called `me` join your history. By default that is whoever an
        export says you were, or else "You" or "Me".
        """
        return importing.import_games(self._store, records, me, progress)

    def delete(self, *ids: int) -> None:
        """Delete games, with their part in your history; all of them or, on any error, none."""
        with self._store.writing() as database:
            positions: set[str] = set()
            for id in dict.fromkeys(ids):
                row_of(database, "games", id)
                positions |= learning.forget(database, id)
                database.execute("DELETE FROM games WHERE id = ?", (id,))
            learning.recount_mistakes(database, positions)

    def practice(self, seed: int | None = None, score: Score | None = None) -> Practice:
        """With a `score` such as "117-118*", every drill is from a deal that starts there."""
        return Practice(self._store, seed, score)

    def history(self, by: str | None = None) -> learning.History:
        """Your error rate by `day`, `week` or `month`; by default, whichever suits its length."""
        return learning.history(self._store, by)
