"""`cardodds cribbage play`: the terminal drives a stored game."""

from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from cardodds import coach
from cardodds.cards import spell
from cardodds.catalogue.cribbage import LOWBALL, MATCH_POINTS, PLAYERS, TARGET, VARIANT
from cardodds.cli.options import option
from cardodds.cribbage.records.played import PROGRAM
from cardodds.errors import ImpossibleError

if TYPE_CHECKING:
    from cardodds.cli.cribbage.seat import Seat
    from cardodds.coach import Coach, GameView, StoredGame

_HELP = (
    "Type cards like 5 K or 5h ks; a rank is enough unless suits matter. "
    "Also: hint (or ?), why (your last choice), board, log, help, and quit, which keeps the game."
)
_NO_UNDO = (
    "A move stands once it is made, since you have seen what followed. Type why for its grade. "
    "To try an error again after the game: cardodds cribbage practice --mistakes"
)


@click.command()
@click.argument("player", required=False)
@click.option("--opponent", metavar="PLAYER", hidden=True)
@click.option("--new", is_flag=True, help="Start a game, even if one is unfinished.")
@click.option("--game", type=int, metavar="N", help="Resume this stored game.")
@click.option(
    "--muggins",
    "--count",
    is_flag=True,
    default=None,
    help="Count your own hands: what you miss or overclaim goes to your opponent.",
)
@option(replace(VARIANT, default=None))
@option(replace(PLAYERS, default=None))
@option(replace(LOWBALL, default=None))
@option(TARGET)
@option(replace(MATCH_POINTS, default=None))
@click.option(
    "--score",
    metavar="117-118*",
    help="Start from this score: yours first, a star on the dealer's.",
)
@click.option("--dealer", is_flag=True, default=None, help="Deal first.  [default: cut for it]")
@click.option("--pone", is_flag=True, default=None, help="Let your opponent deal first.")
@click.option("--name", help="Yours, for the record.  [default: You]")
@click.option("--seed", type=int, help="Deal the cards of an earlier game.")
def play(
    player: str | None, opponent: str | None, new: bool, game: int | None, **terms: Any
) -> None:
    """Play a game, with hints on request and a review at the end.

    PLAYER is random, greedy, fast, expert (the default) or cmd:PROGRAM ARGS, and takes every
    other seat. Every move is saved. With no player and no terms, your latest unfinished game
    resumes.

    \b
    Examples:
      cardodds cribbage play
      cardodds cribbage play greedy --muggins --target 61
      cardodds cribbage play --score "117-118*"
      cardodds cribbage play --players 4
      cardodds cribbage play --variant five-card
      cardodds cribbage play --game 3
    """
    from cardodds.cli.cribbage.seat import Seat
    from cardodds.cribbage.contest.programs import PREFIX, Program
    from cardodds.cribbage.contest.terms import read_player
    from cardodds.cribbage.questions import read_seat

    terms = {name: value for name, value in terms.items() if value is not None}
    if terms.keys() & {"dealer", "pone"}:
        terms["dealer"] = read_seat(terms.get("dealer"), terms.pop("pone", None))
    named = (player or opponent) and read_player(player or opponent or "")
    outsider = named if named and named.lower().startswith(PREFIX) else None
    if game is not None and (new or terms or named not in (None, outsider)):
        raise click.UsageError("--game resumes a game as it was: leave out the other options.")
    club, seat = coach.Coach(), Seat()
    if game is None and not (new or terms or named):
        unfinished = club.games(unfinished=True).games
        game = next((each.id for each in unfinished if each.opponent not in (PROGRAM, None)), None)
    with ExitStack() as running:
        program = running.enter_context(closing(Program(outsider))) if outsider else None
        if game is None:
            stored = club.new_game(program or named or "expert", **terms)
        else:
            stored = club.game(game, program)
        again = f"cardodds cribbage play --game {stored.id}{' cmd:PROGRAM' * bool(program)}"
        try:
            _Sitting(seat, club, stored).play(resumed=game is not None)
        except EOFError, KeyboardInterrupt:
            seat.gap()
            seat.say(f"Game {stored.id} is saved. To resume: {again}")


class _Sitting:
    def __init__(self, seat: Seat, club: Coach, game: StoredGame) -> None:
        self.seat, self.club, self.game, self.view = seat, club, game, game.view()
        self.told = 0  # events

    def play(self, resumed: bool) -> None:
        seat, view = self.seat, self.view
        if resumed and view.opponent == PROGRAM and not self.game.has_program:
            raise ImpossibleError(
                f"Game {view.id} is against a program. Name it again: "
                f"cardodds cribbage play --game {view.id} cmd:PROGRAM",
                "player",
            )
        start = "Resuming game" if resumed else "Game"
        seat.say(f"{start} {view.id}: {' against '.join(view.sides)}, {view.terms}.", "bold")
        seat.say(_HELP, "dim")
        self.told = sum(event.deal < view.deal for event in view.log)
        if view.phase not in ("next", "over"):
            seat.board(view)
        while self._tell().phase != "over":
            try:
                self.view = self._turn()
            except coach.StaleMoveError:
                seat.say("This game has moved on in another window. Catching up.", "yellow")
                self.view = self.game.view()
        self._finish()

    def _tell(self) -> GameView:
        """Everything that has happened since the last question."""
        from cardodds.cli.cribbage.seat import COLOURS

        seat, view = self.seat, self.view
        for place, event in enumerate(view.log[self.told :], self.told):
            if event.kind == "deal":
                seat.gap()
                seat.console.rule(f"Deal {event.deal}", style="dim", characters="-─"[seat.symbols])
            elif event.kind in ("show", "win") and view.log[place - 1].kind in ("lay", "point"):
                seat.gap()
            weight = "bold " * bool(event.points or event.kind == "win")
            seat.say(event.text, f"{weight}{COLOURS[event.player % len(view.sides)]}")
        self.told = len(view.log)
        return view

    def _turn(self) -> GameView:
        seat, view = self.seat, self.view
        prompt, default = view.prompt.rstrip("."), ""
        if view.phase == "next":
            self._board()
            prompt = "Press Enter for the next deal"
        else:
            seat.gap()
            seat.console.print(seat.score(view))
            if view.phase == "peg":
                seat.pile(view.plays, view.seats)
            thrown = f"you threw {spell(view.thrown)}" * (view.phase == "peg")
            seat.cards(view.hand, view.cut, thrown)
        if view.phase == "peg" and len({card.rank for card in view.legal}) == 1:
            prompt, default = f"{prompt} [Enter: {view.legal[0].face}]", str(view.legal[0])

        def take(line: str) -> GameView:
            if view.phase == "peg" and line.lower() == "go":
                raise ImpossibleError(f"You can lay {spell(view.legal)}. Goes are said for you.")
            return self.game.move(view.move, "" if view.phase == "next" else line or default)

        words = {
            **dict.fromkeys(("hint", "h", "?"), lambda: seat.advise(self.game.hint())),
            **dict.fromkeys(("board", "b", "score"), self._board),
            "why": self._why,
            "undo": lambda: seat.say(_NO_UNDO, "yellow"),
            "log": lambda: seat.show(view.report()),
            "help": lambda: seat.say(_HELP, "dim"),
        }
        pair = view.phase == "discard" and view.throws == 2
        return seat.ask(prompt, take, words, view.hand if pair else ())

    def _why(self) -> None:
        if not (decision := self.game.latest_decision()):
            raise ImpossibleError("You have made no choice yet. For advice on this one, type hint.")
        self.seat.say(decision.verdict, "bold")
        self.seat.say(decision.reason)

    def _board(self) -> None:
        self.seat.board(self.view)
        self.seat.console.print(self.seat.score(self.view))

    def _finish(self) -> None:
        seat, view = self.seat, self.view
        seat.board(view)
        seat.show(self.club.review(view.id).games[0].summary(0))
        seat.gap()
        seat.say(
            f"Seed {view.seed}. Every decision: cardodds cribbage games review {view.id}", "dim"
        )
        seat.say("To retry your errors: cardodds cribbage practice --mistakes", "dim")
