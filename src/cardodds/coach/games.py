"""A stored game against a built-in player or another program. Every move is saved as it is made."""

import random
import sqlite3

from cardodds.cards import PACK, Card, Cards, read_cards
from cardodds.coach import progress
from cardodds.coach.entries import MUGGINS
from cardodds.coach.errors import StaleMoveError
from cardodds.coach.store import Store, row_of
from cardodds.coach.table import DEAL, OPPONENT, YOU, Move, Table, Terms
from cardodds.coach.views import GameView
from cardodds.cribbage.advice.cards import Peg
from cardodds.cribbage.advice.discarding import Discard
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.contest.players import NAMES, Bot
from cardodds.cribbage.contest.programs import PlayerError
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.asking import Player, Question
from cardodds.cribbage.records.model import Record
from cardodds.cribbage.records.played import scores_of
from cardodds.cribbage.reviewing.grading import Decision, grade, read_choice
from cardodds.cribbage.reviewing.positions import COUNT, DISCARD, PEG, on_the_table
from cardodds.errors import ImpossibleError, quoted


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
        row, table = self._load()
        if number != table.moves + 1 or table.mover != YOU or not table.wanted:
            raise self._stale(number, table)
        decision = None
        if table.wanted == DEAL:
            if choice != "":
                raise ImpossibleError("This deal is over: deal the next first.", "cards")
            move = Move(DEAL, shuffled(row["seed"], table.deal + 1))
        else:
            position = table.position()
            made = read_choice(position, choice)
            move = Move(COUNT, points=made) if isinstance(made, int) else Move(position.kind, made)
            if position.kind != PEG or len({card.rank for card in position.legal}) > 1:
                decision = grade(position, made)
        if not self._save(table, move, decision):
            raise self._stale(number, self._load()[1])
        return self.view()

    def hint(self) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers now, from what you know."""
        table = self._caught_up()[1]
        if table.wanted in (DEAL, None) or table.mover != YOU:
            raise ImpossibleError("There is nothing for you to choose now.", "hint")
        return table.position().advice()

    def record(self) -> Record:
        """Until the game is over, without the seed and the cards that you haven't seen."""
        return _record(*self._load())

    def _load(self) -> tuple[sqlite3.Row, Table]:
        with self._store.reading() as database:
            row = row_of(database, "games", self.id)
            query = "SELECT kind, cards, points FROM moves WHERE game = ? ORDER BY number"
            moves = database.execute(query, (self.id,)).fetchall()
        if row["record"] is not None:
            raise ImpossibleError(
                f"Game {self.id} was imported: it can be reviewed, but not played.", "game"
            )
        try:
            players = row["first"], row["second"]
            table = Table(Terms(players, row["target"], row["first_dealer"], bool(row["muggins"])))
            for kind, cards, points in moves:
                table.make(Move(kind, read_cards(cards), points))
        except (ValueError, TypeError) as error:
            raise self._store.damaged() from error
        if not moves or scores_of(table.game) != (row["first_score"], row["second_score"]):
            raise self._store.damaged()
        return row, table

    def _caught_up(self) -> tuple[sqlite3.Row, Table]:
        row, table = self._load()
        while table.wanted and table.mover == OPPONENT:
            # The same seed and moves give the same game, wherever it was left and resumed.
            luck = random.Random(f"{row['seed']} move {table.moves}").getrandbits(48)
            opponent = Bot(row["second"], luck) if row["second"] in NAMES else self._program
            if opponent is None:
                break
            move = Move(table.wanted, tuple(opponent.answer(Question.from_game(table.game))))
            try:
                saved = self._save(table, move)
            except ImpossibleError as error:
                raise PlayerError(f"The opponent's move is illegal: {error}", "opponent") from None
            if not saved:
                row, table = self._load()
        return row, table

    def _save(self, table: Table, move: Move, decision: Decision | None = None) -> bool:
        """False if someone else made the move of that number first."""
        table.make(move)
        with self._store.writing() as database:
            row_of(database, "games", self.id)
            if not add_move(database, self.id, table.moves, move):
                return False
            database.execute(
                "UPDATE games SET first_score = ?, second_score = ? WHERE id = ?",
                (*scores_of(table.game), self.id),
            )
            if decision:
                progress.remember(database, decision, self.id)
        return True

    def _stale(self, number: int, table: Table) -> StaleMoveError:
        if not table.wanted:
            return StaleMoveError(f"Game {self.id} is over.", "move")
        if number == table.moves + 1:
            return StaleMoveError(f"Move {number} is your opponent's.", "move")
        return StaleMoveError(
            f"Move {number if isinstance(number, int) else quoted(number)} wasn't made: "
            f"game {self.id} is at move {table.moves + 1}.",
            "move",
        )


def add_move(database: sqlite3.Connection, game: int, number: int, move: Move) -> bool:
    row = game, number, move.kind, " ".join(map(str, move.cards)), move.points
    query = "INSERT INTO moves VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return database.execute(query, row).rowcount == 1


def shuffled(seed: int, deal: int) -> tuple[Card, ...]:
    """The thirteen cards of a deal."""
    return tuple(random.Random(f"{seed} deal {deal}").sample(PACK, 13))


def _record(row: sqlite3.Row, table: Table) -> Record:
    terms, tags = table.terms, [("Date", row["day"])]
    tags += [MUGGINS] * terms.muggins
    tags += [("Seed", str(row["seed"]))] * (table.wanted is None)
    result = scores_of(table.game) if table.wanted in (DEAL, None) else None
    return Record(terms.players, table.deals(), result, terms.target, tags=tuple(tags))


def _view(row: sqlite3.Row, table: Table) -> GameView:
    game, terms, wanted, play = table.game, table.terms, table.wanted, table.play
    phase = "waiting" if table.mover != YOU else {DEAL: "next", None: "over"}.get(wanted, wanted)
    assert phase
    seat, (kept, thrown) = table.player_in(YOU), table.hand_of(YOU)
    position = table.position() if phase in (DISCARD, PEG, COUNT) else None
    hand = (
        position.held if position else tuple(card for card in kept if card not in play.laid(seat))
    )
    theirs, count = table.hand_of(OPPONENT), pegging.count(play.position)
    crib = bool(position and position.crib)
    prompts = {
        DISCARD: f"Throw two cards to {'your' if seat else 'their'} crib.",
        PEG: f"Lay a card on {count}." if count else "Lead a card.",
        COUNT: f"Count your {'crib' if crib else 'hand'}.",
        "next": "The deal is over.",
        "waiting": "Your opponent is a program: resume with it from the terminal.",
        "over": table.log[-1].text,
    }
    return GameView(
        id=row["id"],
        move=table.moves + 1,
        phase=phase,
        prompt=prompts[phase],
        players=terms.players,
        target=terms.target,
        muggins=terms.muggins,
        deal=table.deal,
        dealer=int(game.dealer),
        scores=scores_of(game),
        back_pegs=(table.back_pegs[YOU], table.back_pegs[OPPONENT]),
        hand=hand,
        legal=position.legal if position else (),
        thrown=thrown,
        counting_crib=crib,
        opponent_holds=len(theirs.kept) - len(play.laid(1 - seat)),
        crib_holds=len(thrown) + len(theirs.thrown),
        cut=table.cut,
        count=count,
        plays=on_the_table(play, seat),
        shows=tuple(table.shows),
        log=tuple(table.log),
        winner=None if wanted else int(game.winner),
        skunks=0 if wanted else rules.skunks(min(scores_of(game)), terms.target),
        seed=None if wanted else row["seed"],
    )
