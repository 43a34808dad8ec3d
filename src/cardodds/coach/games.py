"""A stored game against a built-in player or another program. Every move is saved as it is made."""

import random
import sqlite3

from cardodds.cards import PACK, Card, Cards, read_cards
from cardodds.coach import progress
from cardodds.coach.entries import MUGGINS
from cardodds.coach.errors import StaleMoveError
from cardodds.coach.logged_game import OPPONENT, YOU, LoggedGame, StoredMove
from cardodds.coach.store import Store, row_of
from cardodds.coach.views import GameView
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.contest.players import NAMES, Bot
from cardodds.cribbage.contest.programs import PlayerError
from cardodds.cribbage.play.asking import Player, Question
from cardodds.cribbage.play.game import skunks
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.play.seat_view import COUNT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.grading import Decision, grade, read_choice
from cardodds.cribbage.reviewing.positions import on_the_table
from cardodds.errors import ImpossibleError, quoted

_SCORES_APART = 1000  # a start at 117-118 is stored as 117118


class StoredGame:
    """Holds no state of its own, so any number of threads and programs can have one game open.

    Get one from `Coach.new_game` or `Coach.game`.
    """

    def __init__(self, store: Store, id: int, program: Player | None = None) -> None:
        self.id, self._store, self._program = id, store, program

    @property
    def has_program(self) -> bool:
        return self._program is not None

    def view(self) -> GameView:
        """The game as it stands, once the opponent has made any moves that are theirs."""
        return _view(*self._caught_up())

    def move(self, number: int, choice: Cards = "") -> GameView:
        """Make the move that `view().move` numbers, and give the view after the replies.

        `choice` is two cards to throw, one to lay, or the points claimed; nothing to deal again.
        Any other `number` raises `StaleMoveError`. A refused move changes nothing.
        """
        row, logged = self._load()
        if number != logged.moves + 1 or logged.mover != YOU or not logged.wanted:
            raise self._stale(number, logged)
        decision = None
        if logged.wanted == DEAL:
            if choice != "":
                raise ImpossibleError("This deal is over: deal the next first.", "cards")
            move = StoredMove(DEAL, shuffled(row["seed"], logged.state.deals + 1))
        else:
            position = logged.position()
            made = read_choice(position, choice)
            move = (
                StoredMove(COUNT, points=made)
                if isinstance(made, int)
                else StoredMove(position.kind, made)
            )
            if position.kind != PEG or position.view.has_choice:
                decision = grade(position, made)
        if not self._save(logged, move, decision):
            raise self._stale(number, self._load()[1])
        return self.view()

    def hint(self) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers now, from what you know."""
        logged = self._caught_up()[1]
        if logged.wanted in (DEAL, None) or logged.mover != YOU:
            raise ImpossibleError("There is nothing for you to choose now.", "hint")
        return logged.position().advice()

    def record(self) -> Record:
        """Until the game is over, without the seed and the cards that you haven't seen."""
        return _record(*self._load())

    def _load(self) -> tuple[sqlite3.Row, LoggedGame]:
        with self._store.reading() as database:
            row = row_of(database, "games", self.id)
            query = "SELECT kind, cards, points FROM moves WHERE game = ? ORDER BY number"
            moves = database.execute(query, (self.id,)).fetchall()
        if row["record"] is not None:
            raise ImpossibleError(
                f"Game {self.id} was imported: it can be reviewed, but not played.", "game"
            )
        try:
            start = divmod(moves[0]["points"] or 0, _SCORES_APART)
            rules = Rules(target=row["target"], muggins=bool(row["muggins"]))
            logged = LoggedGame(
                (row["first"], row["second"]), State(rules, row["first_dealer"], start)
            )
            for kind, cards, points in moves:
                logged.make(StoredMove(kind, read_cards(cards), points))
        except (ValueError, TypeError, IndexError) as error:
            raise self._store.damaged() from error
        if logged.state.scores != (row["first_score"], row["second_score"]):
            raise self._store.damaged()
        return row, logged

    def _caught_up(self) -> tuple[sqlite3.Row, LoggedGame]:
        row, logged = self._load()
        while logged.wanted and logged.mover == OPPONENT:
            # The same seed and moves give the same game, wherever it was left and resumed.
            seed = random.Random(f"{row['seed']} move {logged.moves}").getrandbits(48)
            opponent = Bot(row["second"], seed) if row["second"] in NAMES else self._program
            if opponent is None:
                break
            question = Question.from_state(logged.state)
            cards = opponent.answer(question)
            try:
                saved = self._save(logged, StoredMove(logged.wanted, question.checked(cards)))
            except ImpossibleError as error:
                raise PlayerError(f"The opponent's move is illegal: {error}", "opponent") from None
            if not saved:
                row, logged = self._load()
        return row, logged

    def _save(self, logged: LoggedGame, move: StoredMove, decision: Decision | None = None) -> bool:
        """False if someone else made the move of that number first."""
        logged.make(move)
        with self._store.writing() as database:
            row_of(database, "games", self.id)
            if not add_move(database, self.id, logged.moves, move):
                return False
            database.execute(
                "UPDATE games SET first_score = ?, second_score = ? WHERE id = ?",
                (*logged.state.scores, self.id),
            )
            if decision:
                progress.remember(database, decision, self.id)
        return True

    def _stale(self, number: int, logged: LoggedGame) -> StaleMoveError:
        if not logged.wanted:
            return StaleMoveError(f"Game {self.id} is over.", "move")
        if number == logged.moves + 1:
            return StaleMoveError(f"Move {number} is your opponent's.", "move")
        return StaleMoveError(
            f"Move {number if isinstance(number, int) else quoted(number)} wasn't made: "
            f"game {self.id} is at move {logged.moves + 1}.",
            "move",
        )


def add_move(database: sqlite3.Connection, game: int, number: int, move: StoredMove) -> bool:
    row = game, number, move.kind, " ".join(map(str, move.cards)), move.points
    query = "INSERT INTO moves VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return database.execute(query, row).rowcount == 1


def first_deal(seed: int, start: Scores) -> StoredMove:
    """Its `points` hold the score that the game starts from, unless that is 0-0."""
    return StoredMove(DEAL, shuffled(seed, 1), start[0] * _SCORES_APART + start[1] or None)


def shuffled(seed: int, deal: int) -> tuple[Card, ...]:
    """The thirteen cards of a deal."""
    return tuple(random.Random(f"{seed} deal {deal}").sample(PACK, 13))


def _record(row: sqlite3.Row, logged: LoggedGame) -> Record:
    rules, tags = logged.state.rules, [("Date", row["day"])]
    tags += [MUGGINS] * rules.muggins
    tags += [("Seed", str(row["seed"]))] * (logged.wanted is None)
    result = logged.state.scores if logged.wanted in (DEAL, None) else None
    return Record(logged.players, logged.deals(), result, rules.target, tags=tuple(tags))


def _view(row: sqlite3.Row, logged: LoggedGame) -> GameView:
    state, wanted, view = logged.state, logged.wanted, logged.state.view(YOU)
    rules, count, theirs = state.rules, view.count, state.view(OPPONENT)
    phase = "waiting" if logged.mover != YOU else {DEAL: "next", None: "over"}.get(wanted, wanted)
    assert phase
    position = logged.position() if phase in (DISCARD, PEG, COUNT) else None
    crib = bool(position and position.crib)
    prompts = {
        DISCARD: f"Throw two cards to {'your' if view.dealer else 'their'} crib.",
        PEG: f"Lay a card on {count}." if count else "Lead a card.",
        COUNT: f"Count your {'crib' if crib else 'hand'}.",
        "next": "The deal is over.",
        "waiting": "Your opponent is a program: resume with it from the terminal.",
        "over": logged.log[-1].text,
    }
    return GameView(
        id=row["id"],
        move=logged.moves + 1,
        phase=phase,
        prompt=prompts[phase],
        players=logged.players,
        target=rules.target,
        muggins=rules.muggins,
        deal=state.deals,
        dealer=state.dealer,
        scores=state.scores,
        back_pegs=(logged.back_pegs[YOU], logged.back_pegs[OPPONENT]),
        hand=position.held if position else tuple(sorted(view.hand)),
        legal=position.legal if position else (),
        thrown=tuple(sorted(view.thrown)),
        counting_crib=crib,
        opponent_holds=len(theirs.hand),
        crib_holds=len(state.crib),
        cut=view.cut,
        count=count,
        plays=on_the_table(view),
        shows=tuple(logged.shows),
        log=tuple(logged.log),
        winner=state.winner,
        skunks=0 if wanted else skunks(min(state.scores), rules.target),
        seed=None if wanted else row["seed"],
    )
