"""A stored game against a built-in player or another program. Every move is saved as it is made."""

import random
from dataclasses import replace
from typing import NamedTuple

from cardodds.cards import Cards
from cardodds.coach import progress
from cardodds.coach.entries import MUGGINS
from cardodds.coach.errors import StaleMoveError
from cardodds.coach.logged_game import LoggedGame
from cardodds.coach.real_game import RealGame
from cardodds.coach.store import Store, row_of
from cardodds.coach.stored_moves import StoredMove, add_moves, moves_of, shuffled
from cardodds.coach.terms import YOU, Terms, scores_of
from cardodds.coach.views import GameView
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.contest.players import NAMES, Bot
from cardodds.cribbage.contest.programs import PlayerError
from cardodds.cribbage.play.asking import Player, Question
from cardodds.cribbage.play.seat_view import COUNT, DEAL, DISCARD, PEG
from cardodds.cribbage.records.record import MATCH_POINTS, Record
from cardodds.cribbage.reviewing.decisions import decisions_in
from cardodds.cribbage.reviewing.grading import Decision, grade, read_choice
from cardodds.cribbage.reviewing.positions import on_the_table
from cardodds.errors import ImpossibleError, as_text, quoted


class Loaded(NamedTuple):
    id: int
    day: str
    terms: Terms
    logged: LoggedGame


def load(store: Store, id: int) -> Loaded:
    with store.reading() as database:
        row = row_of(database, "games", id)
        if row["record"] is not None:
            raise ImpossibleError(
                f"Game {id} was imported: it can be reviewed, but not played.", "game"
            )
        with store.parsing():
            terms = Terms.of(row)
            kind = RealGame if terms.real_cards else LoggedGame
            logged = kind.after(terms.players, terms.opening(), moves_of(database, id))
            if logged.state.scores != scores_of(row) or not (logged.moves or terms.real_cards):
                raise store.damaged()
    return Loaded(id, row["day"], terms, logged)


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
        return _view(self._caught_up())

    def move(self, number: int, choice: Cards = "") -> GameView:
        """Make the move that `view().move` numbers, and give the view after the replies.

        `choice` is the cards to throw, one to lay, or the points claimed; nothing to deal again.
        Any other `number` raises `StaleMoveError`. A refused move changes nothing.
        """
        _, _, terms, logged = self._load()
        if number != logged.moves + 1 or logged.mover != YOU or not logged.wanted:
            raise self._stale(number, logged)
        decision = None
        if logged.wanted == DEAL:
            if choice != "":
                raise ImpossibleError("This deal is over: deal the next first.", "cards")
            assert terms.seed is not None
            move = StoredMove(DEAL, shuffled(terms.seed, logged.state.deals + 1, terms.rules))
        else:
            position = logged.position()
            made = read_choice(position, choice)
            move = (
                StoredMove(COUNT, points=made)
                if isinstance(made, int)
                else StoredMove(position.kind, made)
            )
            if position.kind != PEG or position.view.has_choice:
                decision = grade(position, made, terms.match_points)
        if not self._save(logged, move, decision):
            raise self._stale(number, self._load().logged)
        return self.view()

    def hint(self) -> Discard | Peg | Count:
        """What `discard`, `peg` or `score` answers now, from what you know."""
        _, _, terms, logged = self._caught_up()
        if logged.wanted in (DEAL, None) or logged.mover != YOU:
            raise ImpossibleError("There is nothing for you to choose now.", "hint")
        return logged.position().advice(terms.match_points)

    def latest_decision(self) -> Decision | None:
        """The grade of the latest choice that you made, if you have made one."""
        record = self.record()
        for deal in reversed(record.replayed):
            if made := [*decisions_in(deal, record.match_points, [YOU], right_counts=True)]:
                return made[-1]
        return None

    def record(self) -> Record:
        """Until the game is over, without the seed and the cards that you haven't seen."""
        return _record(load(self._store, self.id))

    def _load(self) -> Loaded:
        game = load(self._store, self.id)
        if game.terms.real_cards:
            raise ImpossibleError(
                f"Game {self.id} is played with real cards: follow it in the web app.", "game"
            )
        return game

    def _caught_up(self) -> Loaded:
        game = self._load()
        terms = game.terms
        while (logged := game.logged).wanted and logged.mover != YOU:
            # The same seed and moves give the same game, wherever it was left and resumed.
            seed = random.Random(f"{terms.seed} move {logged.moves}").getrandbits(48)
            opponent = self._program
            if terms.opponent in NAMES:
                opponent = Bot(terms.opponent, seed, match_points=terms.match_points)
            if opponent is None:
                break
            question = Question.from_state(logged.state)
            cards = opponent.answer(question)
            try:
                saved = self._save(logged, StoredMove(logged.wanted, question.checked(cards)))
            except ImpossibleError as error:
                raise PlayerError(f"The opponent's move is illegal: {error}", "opponent") from None
            if not saved:
                game = self._load()
        return game

    def _save(self, logged: LoggedGame, move: StoredMove, decision: Decision | None = None) -> bool:
        """False if someone else made the move of that number first."""
        logged.make(move)
        with self._store.writing() as database:
            if not add_moves(database, self.id, [move], logged.moves, logged.state.scores):
                return False
            if decision:
                progress.remember(database, decision, self.id)
        return True

    def _stale(self, number: int, logged: LoggedGame) -> StaleMoveError:
        if not logged.wanted:
            return StaleMoveError(f"Game {self.id} is over.", "move")
        if number == logged.moves + 1:
            return StaleMoveError(f"Move {number} is your opponent's.", "move")
        return StaleMoveError(
            f"Move {as_text(number) if isinstance(number, int) else quoted(number)} wasn't made: "
            f"game {self.id} is at move {logged.moves + 1}.",
            "move",
        )


def _record(game: Loaded) -> Record:
    _, day, terms, logged = game
    tags = [("Date", day), *[MUGGINS] * terms.rules.muggins, *[MATCH_POINTS] * terms.match_points]
    tags += [("Advice", "off")] * (not terms.advice)
    tags += [("Seed", str(terms.seed))] * (logged.wanted is None and not terms.real_cards)
    result = logged.state.scores if logged.wanted in (DEAL, None) else None
    rules = replace(terms.rules, muggins=False, overclaims=False)
    return Record(logged.players, logged.deals(), result, rules, tags=tuple(tags))


def _view(game: Loaded) -> GameView:
    _, _, terms, logged = game
    state, wanted, view = logged.state, logged.wanted, logged.state.view(YOU)
    rules, count = state.rules, view.count
    holds = tuple(len(state.view(player).hand) for player in range(rules.players))
    phase = "waiting" if logged.mover != YOU else {DEAL: "next", None: "over"}.get(wanted, wanted)
    assert phase
    position = logged.position() if phase in (DISCARD, PEG, COUNT) else None
    crib = bool(position and position.crib)
    theirs = "their" if rules.players == 2 else f"{logged.players[state.dealer]}'s"
    throw = "a card" if rules.thrown == 1 else "two cards"
    prompts = {
        DISCARD: f"Throw {throw} to {'your' if view.dealer else theirs} crib.",
        PEG: f"Lay a card on {count}." if count else "Lead a card.",
        COUNT: f"Count your {'crib' if crib else 'hand'}.",
        "next": "The deal is over.",
        "waiting": "Your opponent is a program: resume with it from the terminal.",
        "over": logged.log[-1].text,
    }
    return GameView(
        id=game.id,
        move=logged.moves + 1,
        phase=phase,
        prompt=prompts[phase],
        players=logged.players,
        sides=rules.side_names(logged.players),
        opponent=terms.opponent,
        game=rules.name,
        target=rules.target,
        muggins=rules.muggins,
        match_points=terms.match_points,
        throws=rules.thrown,
        deal=state.deals,
        dealer=state.dealer,
        scores=state.scores,
        back_pegs=tuple(logged.back_pegs),
        hand=position.held if position else tuple(sorted(view.hand)),
        legal=position.legal if position else (),
        thrown=tuple(sorted(view.thrown)),
        counting_crib=crib,
        opponent_holds=holds[1],
        holds=holds,
        crib_holds=len(state.crib),
        cut=view.cut,
        count=count,
        plays=on_the_table(view),
        shows=tuple(logged.shows),
        log=tuple(logged.log),
        winner=state.winner,
        skunks=rules.skunks(state.scores),
        seed=None if wanted else terms.seed,
    )
