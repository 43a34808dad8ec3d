"""The one way in to a user's games, drills and history."""

import random
import secrets
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from cardodds import limits
from cardodds.coach import exporting, importing
from cardodds.coach import progress as learning
from cardodds.coach.companion import Companion
from cardodds.coach.drills import Practice
from cardodds.coach.games import StoredGame
from cardodds.coach.imported import Imported
from cardodds.coach.listing import Games, list_games
from cardodds.coach.store import Store, row_of
from cardodds.coach.stored_entries import stored_entry
from cardodds.coach.stored_moves import StoredMove, add_move, shuffled
from cardodds.coach.terms import OTHER_SEATS, YOU, Terms
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play.asking import Player
from cardodds.cribbage.play.rules import Rules, Scores, read_rules
from cardodds.cribbage.play.scores import Score, read_sides
from cardodds.cribbage.play.seat_view import DEAL
from cardodds.cribbage.records.notation import read_names
from cardodds.cribbage.records.played import PROGRAM
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.games import Review, review
from cardodds.cribbage.reviewing.grading import read_aim
from cardodds.errors import ImpossibleError, as_text, named, one_of, quoted, read_flag, within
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
        variant: str | None = None,
        players: int = 2,
        lowball: bool = False,
        target: int | None = None,
        muggins: bool = False,
        match_points: bool = False,
        dealer: bool | None = None,
        score: Score | None = None,
        seed: int | None = None,
    ) -> StoredGame:
        """Start a game against `random`, `greedy`, `fast` or `expert`, who takes every other seat.

        With `muggins` you count your own hands. `dealer` says whether you deal first; by default
        it is cut for. A `score` such as "117-118*", yours first, starts the game from there. An
        opponent that is an object is stored only as "program", so text never starts one: give it
        again to `game` to resume.
        """
        program = (
            opponent if not isinstance(opponent, str) and hasattr(opponent, "answer") else None
        )
        other = PROGRAM if program else one_of("opponent", as_text(opponent).lower(), NAMES)
        rules = read_rules(variant, players, lowball, target)
        rules = rules.with_muggins() if read_flag("muggins", muggins) else rules
        names = read_names((name, *OTHER_SEATS.get(rules.players, [other])))
        # Far too many seeds to find this one from the cards seen.
        seed = (
            secrets.randbelow(limits.SEED) if seed is None else within("seed", seed, 0, limits.SEED)
        )
        start, first_dealer = _opening(rules, score, dealer, seed)
        terms = Terms(names, rules, first_dealer, start, read_aim(match_points, rules), other, seed)
        with self._store.writing() as database:
            number = terms.add_to(database)
            add_move(database, number, 1, StoredMove(DEAL, shuffled(seed, 1, rules)))
        return StoredGame(self._store, number, program)

    def game(self, id: int, program: Player | None = None) -> StoredGame:
        """A game that was started here, to resume or look at."""
        with self._store.reading() as database:
            row_of(database, "games", id)
        return StoredGame(self._store, id, program)

    def new_companion(
        self,
        names: Sequence[str] = ("You", "Opponent"),
        *,
        dealer: int = YOU,
        variant: str | None = None,
        players: int = 2,
        lowball: bool = False,
        target: int | None = None,
        score: Score | None = None,
        advice: bool = True,
    ) -> Companion:
        """Follow a game with real cards. `names` go round to the left from yours.

        `dealer` is the place among them of the first to deal.
        """
        rules = read_rules(variant, players, lowball, target)
        if len(names) != rules.players:
            raise ImpossibleError(f"Name {rules.players} players, not {len(names)}.", "name")
        dealer = within("dealer", dealer, 0, rules.players - 1)
        scores, star = ((), None) if score is None else read_sides(score, rules)
        if star not in (None, dealer % rules.sides):
            raise ImpossibleError(f"The star in {quoted(score)} isn't on the dealer.", "score")
        start, advice = scores if any(scores) else None, read_flag("advice", advice)
        terms = Terms(read_names(names), rules, dealer, start, real_cards=True, advice=advice)
        with self._store.writing() as database:
            return Companion(self._store, terms.add_to(database))

    def companion(self, id: int) -> Companion:
        """A game with real cards, to carry on with."""
        with self._store.reading() as database:
            row_of(database, "games", id)
        return Companion(self._store, id)

    def games(self, limit: int | None = None, offset: int = 0, unfinished: bool = False) -> Games:
        """Stored games, the newest first. `unfinished` keeps those that can be resumed."""
        return list_games(self._store, limit, offset, unfinished)

    def record(self, id: int) -> Record:
        """Any stored game. One still being played has only what you have seen."""
        return stored_entry(self._store, id).entry.record

    def your_place(self, id: int) -> int | None:
        """Which of a stored game's players you are, from 0, if you are one."""
        return stored_entry(self._store, id).entry.you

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

    def practice(
        self,
        seed: int | None = None,
        score: Score | None = None,
        *,
        variant: str | None = None,
        players: int = 2,
        lowball: bool = False,
    ) -> Practice:
        """With a `score` such as "117-118*", every drill is from a deal that starts there."""
        return Practice(self._store, seed, score, read_rules(variant, players, lowball))

    def history(self, by: str | None = None) -> learning.History:
        """Your error rate by `day`, `week` or `month`; by default, whichever suits its length."""
        return learning.history(self._store, by)


def _opening(
    rules: Rules, score: Score | None, dealer: bool | None, seed: int
) -> tuple[Scores | None, int]:
    """The score to start from, unless the game starts at the beginning, and the first dealer."""
    scores, star = ((), None) if score is None else read_sides(score, rules)
    start, on_your_right = scores if any(scores) else None, rules.players - 1
    starred = None if star is None else on_your_right if star == rules.sides - 1 else star
    if dealer is None:
        cut_for = int(random.Random(seed).random() * rules.players)
        return start, cut_for if starred is None else starred
    asked = YOU if read_flag("dealer", dealer) else on_your_right
    if starred not in (None, asked):
        option = named("dealer" if dealer else "pone")
        raise ImpossibleError(t"The star in {quoted(score)} contradicts {option}.", "score")
    return start, asked
